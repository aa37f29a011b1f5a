"""Makes inputs from a validator, and smaller ones from an input.

This runs inside the sandbox, beside the validator, and uses only the standard library.
"""
