"""Tests a problem itself. Each check is a module that yields findings."""
