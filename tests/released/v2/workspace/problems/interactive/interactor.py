from checkers import Dialogue, Reader, interactor

MOST_GUESSES = 10


@interactor
def interact(inp: Reader, sol: Dialogue, ans: Reader) -> None:
    n, x = inp.int(), inp.int()
    sol.send(n)
    for _ in range(MOST_GUESSES):
        guess = sol.int(1, n, "the guess")
        if guess == x:
            sol.send("right")
            return
        sol.send("higher" if x > guess else "lower")
    sol.reject(f"no right guess among the first {MOST_GUESSES}")
