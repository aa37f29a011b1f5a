"""The rules of a contest: its spec, its clock, its scoring and its people. None needs a server."""
