"""Replays the schedule. Any that works is right, so the jury's answer is not needed."""

from checkers import Reader, checker

BLOCK = 200
"""Steps read at once. Replaying them a player at a time is faster than a step at a time."""


@checker
def check(inp: Reader, out: Reader, ans: Reader) -> None:
    n = inp.int()
    hands = [tally(inp.ints(n), n) for _ in range(n)]
    steps = out.int(0, n * n - n, "the number of steps")

    passed: list[int] = []
    for done in range(0, steps, BLOCK):
        passed = out.ints(n * min(BLOCK, steps - done), 1, n, "card")
        columns = [passed[seat::n] for seat in range(n)]
        step, seat = min(
            (replay(hand, columns[seat], columns[seat - 1]), seat)
            for seat, hand in enumerate(hands)
        )
        if step < len(columns[seat]):
            card, arriving = columns[seat][step], columns[seat - 1][step]
            hint = " (the one on its way cannot leave yet)" if card == arriving else ""
            message = f"in step {done + step + 1}, player {seat + 1} holds no {card}{hint}"
            out.reject(message, step * n + seat)

    last_step = max(len(passed) - n, 0)
    for player, hand in enumerate(hands, 1):
        if hand[player] != n:
            stray = next(card for card, copies in enumerate(hand) if copies and card != player)
            message = f"at the end, player {player} is not ready: a card still shows {stray}"
            out.reject(message, last_step)


def replay(hand: list[int], leaving: list[int], arriving: list[int]) -> int:
    """Plays one hand until it lacks the card to pass. Returns the number of steps played."""
    steps = zip(leaving, arriving, strict=True)
    for leaves, arrives in steps:
        # Tested before the arrival is counted: that card cannot leave in this step.
        if hand[leaves] == 0:
            return len(leaving) - len(list(steps)) - 1
        hand[leaves] -= 1
        hand[arrives] += 1
    return len(leaving)


def tally(cards: list[int], n: int) -> list[int]:
    """Copies by value. A list, since a Counter is too slow for 990,000 passes."""
    copies = [0] * (n + 1)
    for card in cards:
        copies[card] += 1
    return copies
