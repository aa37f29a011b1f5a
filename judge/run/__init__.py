"""Judges a problem's solutions, or a contestant's files on pasted samples: `judge run`."""
