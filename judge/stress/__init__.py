"""Searches random inputs for one that breaks a solution, and shrinks it."""
