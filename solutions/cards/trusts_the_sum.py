"""Wrong: takes a hand with the sum of 1 to n to hold each value once. 1 1 4 4 does not."""

from __future__ import annotations


def duplicate(hand: list[int]) -> int:
    """The first value seen twice, or 0."""
    seen = set()
    for card in hand:
        if card in seen:
            return card
        seen.add(card)
    return 0


def main() -> None:
    n = int(input())
    hands = [[int(card) for card in input().split()] for _ in range(n)]
    steps = []
    while any(sum(hand) != n * (n + 1) // 2 for hand in hands):
        passed = [duplicate(hand) for hand in hands]
        for seat in [*range(n)] * 2:
            passed[seat] = passed[seat] or passed[seat - 1]
        for seat, card in enumerate(passed):
            hands[seat].remove(card)
            hands[(seat + 1) % n].append(card)
        steps.append(passed)

    for distance in range(1, n):
        for remaining in range(distance, 0, -1):
            steps.append([(seat + remaining) % n + 1 for seat in range(n)])

    print(len(steps))
    for passed in steps:
        print(" ".join(map(str, passed)))


main()
