from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    n = inp.line().int(1, 12, "n")
    inp.line().ints(n, 1, 1000, "weight")
