"""Builds the tests of a problem, and judges and scores solutions on them."""
