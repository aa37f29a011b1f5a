"""Prepares a problem, judges solutions on its tests, and scores and ranks them."""
