"""The class list: who is on it, whose work is whose, and where the marks go."""
