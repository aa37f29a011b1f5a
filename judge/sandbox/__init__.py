"""Runs a command under limits and isolation. Knows nothing of problems or verdicts."""
