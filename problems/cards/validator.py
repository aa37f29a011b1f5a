"""n hands of n cards, with n cards of each value among them."""

from collections import Counter

from checkers import Reader, validator


@validator
def validate(inp: Reader) -> None:
    n = inp.line().int(2, 100, "n")
    copies: Counter[int] = Counter()
    for _ in range(n):
        copies.update(inp.line().ints(n, 1, n, "card"))
    for value in range(1, n + 1):
        if copies[value] != n:
            inp.reject(f"the number of cards that show {value} is {copies[value]}, not {n}")
