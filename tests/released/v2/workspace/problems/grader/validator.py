from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    n = inp.line().int(1, 99_999, "n")
    if n % 2 == 0:
        inp.reject("n is even")
    inp.line().ints(n, 0, 10**9, "a")
