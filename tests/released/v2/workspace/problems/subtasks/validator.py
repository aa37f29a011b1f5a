from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    n = inp.line().int(1, 100_000, "n")
    inp.line().ints(n, 0, 10**9, "a")
