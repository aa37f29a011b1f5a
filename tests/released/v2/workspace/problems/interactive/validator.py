from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    line = inp.line()
    n = line.int(1, 1000, "n")
    line.int(1, n, "x")
