"""Spread the cards until each hand holds every value, then send them home by distance.

Each phase takes at most n(n - 1)/2 steps.
"""

from __future__ import annotations

from collections.abc import Iterator


def spread(hands: list[list[str]]) -> Iterator[list[str]]:
    """Passes duplicates on. Each stops at the first hand that lacks its value.

    So the copies of one value travel at most 0 + 1 + ... + (n - 1) seats in all, and every
    step does n seats of that travel.
    """
    kept = [set(hand) for hand in hands]
    spares = [list(hand) for hand in hands]
    for spare in spares:
        for card in set(spare):
            spare.remove(card)

    while any(spares):
        # Whoever has no spare holds every value, and passes the same one that arrives.
        # What reaches player 1 thus comes from the last player who has a spare.
        card = next(spare[-1] for spare in reversed(spares) if spare)
        passed = []
        for seat, spare in enumerate(spares):
            if spare:
                arrived, card = card, spare.pop()
                if arrived in kept[seat]:
                    spare.append(arrived)
                else:
                    kept[seat].add(arrived)
            passed.append(card)
        yield passed


def send_home(n: int) -> Iterator[list[str]]:
    """Everyone holds one card at each distance from home. Those at one distance go together."""
    values = [str(value) for value in range(1, n + 1)]
    for distance in range(1, n):
        for remaining in range(distance, 0, -1):
            yield values[remaining:] + values[:remaining]


def main() -> None:
    n = int(input())
    hands = [input().split() for _ in range(n)]
    steps = [" ".join(passed) for phase in (spread(hands), send_home(n)) for passed in phase]
    print(len(steps))
    print("\n".join(steps))


main()
