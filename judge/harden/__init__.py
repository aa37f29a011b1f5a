"""Builds a strong set of tests from a problem's validator and its right solutions.

`exploring` gathers candidates, `goals` says what each is good for, and `cover` chooses the fewest
that meet all goals. `hardening` spends the time on these and the other steps, for one group.
"""
