"""Finds and reads a problem's statement, in our own layout or in a package's."""
