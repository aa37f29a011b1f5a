"""Tests a problem itself. Each check is a module that reports to the `context`."""
