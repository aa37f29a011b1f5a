"""Judges: prepares problems, queues jobs, runs them in sandboxes, and scores the outcomes."""
