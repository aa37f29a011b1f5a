"""What contestants are given: statements, samples, graders and attachments."""
