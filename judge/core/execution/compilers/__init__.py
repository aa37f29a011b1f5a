"""Finds toolchains, and compiles programs with them."""
