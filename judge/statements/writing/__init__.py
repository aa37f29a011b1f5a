"""Writes chapters as one HTML page, or as a PDF."""
