"""Guesses a problem's input format from its samples and its statement, and writes a validator.

`statement` finds the names, formulas and sentences in a statement. `candidates` takes each layout
that fits the samples, has `naming` match its fields with those names, and has `bounds`, `graphs`,
`words`, `promises` and `defaults` fill in the rules. `trials` lets the solutions choose among them,
and `writing` turns the choice into a validator. The audit asks `disagreements` about a real one.

A rule is adopted only if every sample keeps it. A guess that is too narrow misses some bugs, but
one that is too wide yields an illegal input, so every doubt is settled on the narrow side. What
the statement demands and no rule covers becomes one of the guess's `doubts`.
"""
