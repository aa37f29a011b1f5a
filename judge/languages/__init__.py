"""Turns source files into programs and solutions."""
