"""Adds to a statement's tree what the spec says: limits, subtasks and samples."""
