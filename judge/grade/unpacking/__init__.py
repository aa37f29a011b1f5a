"""Lists every file that was handed in, from folders, archives and notebooks."""
