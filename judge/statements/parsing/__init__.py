"""Turns the text of a statement into a tree of pandoc's that is safe to write."""
