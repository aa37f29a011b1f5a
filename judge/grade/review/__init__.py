"""Finds what a teacher should look at before the marks go out. It changes no mark."""
