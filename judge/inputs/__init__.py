"""One model of an input's structure, and all that works on it.

An input is a `Reading`: a sequence of typed values, each with its bounds and its `Field`. A
`Format` is a program that asks a reader for those values, one after another. Given a reader of an
existing text, it records that text's reading. Given a reader that makes values up, it generates
an input. A format is one of our validators, or else a grammar that was inferred.

`mutate` and `shrink` turn one reading into others, whatever it came from. `infer` and `probe`
question a validator that can only be run, which they are given as a plain function.

This runs inside the sandbox too, and so uses only the standard library and `checkers`.
"""
