"""A square board with exactly two ends."""

from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    n = inp.line().int(3, 1000, "n")
    ends = 0
    for _ in range(n):
        row = inp.line().word(r"[.+*]+", "the row")
        inp.within(len(row), n, n, "the row's length")
        ends += row.count("*")
    inp.within(ends, 2, 2, "the number of ends")
