"""Wrong: the players pass in turn, not at once, so a card may leave in the step it arrives."""

from __future__ import annotations


def farthest(hand: list[int], seat: int, n: int) -> int:
    return max(hand, key=lambda card: (card - 1 - seat) % n)


def main() -> None:
    n = int(input())
    hands = [[int(card) for card in input().split()] for _ in range(n)]
    goal = [[player] * n for player in range(1, n + 1)]
    steps = []
    while hands != goal and len(steps) < n * n - n:
        passed = []
        for seat, hand in enumerate(hands):
            card = farthest(hand, seat, n)
            hand.remove(card)
            hands[(seat + 1) % n].append(card)
            passed.append(card)
        steps.append(passed)

    print(len(steps))
    for passed in steps:
        print(*passed)


main()
