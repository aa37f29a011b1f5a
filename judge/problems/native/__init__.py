"""Reads and extends problems in our own format: a folder with a problem.yaml."""

SPEC_NAMES = ("problem.yaml", "problem.yml", "problem.yaml.txt")
