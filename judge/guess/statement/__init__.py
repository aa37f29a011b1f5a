"""Reads what a statement says about the input, in English or Russian.

`markup` makes plain text of it, `sections` cuts that into sentences, `formulas` parses each, and
`reading` gathers the `names` and what is said of them.
"""
