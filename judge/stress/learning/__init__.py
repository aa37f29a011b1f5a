"""Lets a search learn: it observes what each input does, and varies those that do something new."""
