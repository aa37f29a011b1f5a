"""Too slow: counts every card of every hand afresh in each step, which is O(n^5) in all."""

from __future__ import annotations


def duplicate(hand: list[int]) -> int:
    """The highest value held twice, or 0."""
    return max((card for card in hand if hand.count(card) > 1), default=0)


def main() -> None:
    n = int(input())
    hands = [[int(card) for card in input().split()] for _ in range(n)]
    steps = []
    while any(map(duplicate, hands)):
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
