"""Shows results. Reports see only the model."""
