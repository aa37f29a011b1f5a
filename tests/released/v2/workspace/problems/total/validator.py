from checkers import validator


@validator
def validate(inp):
    n = inp.line().int(1, 20, "n")
    inp.line().ints(n, 0, 1000, "value")
