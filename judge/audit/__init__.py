"""Tests a problem itself: one module for each check, yielding findings."""
