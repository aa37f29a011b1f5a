"""Reads and extends problems in our own format: a folder with a problem.yaml."""
