"""Compiles programs, and explains why one does not compile."""
