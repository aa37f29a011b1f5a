"""Writes a guess out: as the source of a validator, and as a summary for the terminal."""
