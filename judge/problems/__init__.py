"""Reads every kind of problem into one `Problem`. Nothing above knows where it came from."""
