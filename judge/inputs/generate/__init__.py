"""Generates valid inputs of a format, in a given size and shape."""
