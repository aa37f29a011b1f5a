"""An online-judge style grading harness."""
