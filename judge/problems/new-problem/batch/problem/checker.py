from checkers import Reader, checker


@checker
def check(inp: Reader, out: Reader, ans: Reader) -> None:
    n = inp.int()
    a, b = out.ints(2, 1, n, "term")
    if a + b != n:
        out.reject(f"{a} + {b} is not {n}")
