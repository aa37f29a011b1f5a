from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    inp.line().int(2, 10**9, "n")
