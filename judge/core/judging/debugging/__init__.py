"""Explains a failure: reruns it in a checked build, and finds the line in the user's own file."""
