"""Judges a solution on one test. Each kind of task has a module that runs the solution."""
