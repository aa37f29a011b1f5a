"""The pages. They are rendered here, and work without the script that keeps them up to date."""
