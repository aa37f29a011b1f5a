"""What a running contest does, whether a page or the API asks for it."""
