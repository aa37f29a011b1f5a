"""Programs that are copied into a package, and run on the system that receives it."""
