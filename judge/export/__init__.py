"""Turns one of our problems into a package that another system judges as we do."""
