"""Deals. Players and values wrap round the ring, so every argument suits every n."""

from collections.abc import Iterator

from judge.generators import Rng, between, generator, one_of, size

Hands = list[list[int]]
Lines = Iterator[object]


@generator
def shifted(rng: Rng, n: int = size(2, 100), by: int = between(0, 99)) -> Lines:
    """Every card belongs `by` seats to the right.

    A step moves n cards one seat each, so no schedule is shorter than n * by steps.
    With by = n - 1, or -1, that is every step allowed.
    """
    yield n
    yield from shifted_hands(n, by)


@generator
def shuffled(rng: Rng, n: int = size(2, 100)) -> Lines:
    """A fair deal."""
    deck = rng.shuffled(value for value in range(1, n + 1) for _ in range(n))
    yield n
    yield from (deck[start : start + n] for start in range(0, n * n, n))


@generator
def permuted(rng: Rng, n: int = size(2, 100)) -> Lines:
    """Hands of one value each, in any order: the most duplicates there can be."""
    yield n
    yield from ([value] * n for value in rng.permutation(n))


@generator
def disturbed(
    rng: Rng, n: int = size(2, 100), by: int = one_of(0, -1, 1), swaps: int = between(1, 4)
) -> Lines:
    """`shifted`, after a few swaps between players."""
    hands = shifted_hands(n, by)
    for _ in range(swaps):
        first, second = rng.sample(hands, 2)
        i, j = rng.ints(2, 0, n - 1)
        first[i], second[j] = second[j], first[i]
    yield n
    yield from hands


@generator
def distinct(rng: Rng, n: int = size(2, 100)) -> Lines:
    """Nobody holds a duplicate."""
    yield n
    yield from distinct_hands(rng, n)


@generator
def one_trade(
    rng: Rng, n: int = size(2, 100), player: int = between(1, 100), value: int = between(1, 100)
) -> Lines:
    """The only duplicates are `player`'s second `value`, and the next player's next value."""
    hands = distinct_hands(rng, n)
    trade(hands[(player - 1) % n], wrap(value + 1, n), hands[player % n], wrap(value, n))
    yield n
    yield from hands


@generator
def balanced(rng: Rng, n: int = size(4, 100)) -> Lines:
    """Two hands have duplicates, yet the sum of 1 to n, and from n = 5 its xor as well."""
    hands = distinct_hands(rng, n)
    first, second = rng.sample(hands, 2)
    low = 2 * rng.int(1, (n - 3) // 2) if n > 4 else 1
    trade(first, low, second, low + 1)
    trade(first, low + 3, second, low + 2)
    yield n
    yield from hands


def wrap(value: int, n: int) -> int:
    return (value - 1) % n + 1


def shifted_hands(n: int, by: int) -> Hands:
    return [[wrap(player + by, n)] * n for player in range(1, n + 1)]


def distinct_hands(rng: Rng, n: int) -> Hands:
    return [rng.permutation(n) for _ in range(n)]


def trade(first: list[int], gives: int, second: list[int], gets: int) -> None:
    first[first.index(gives)] = gets
    second[second.index(gets)] = gives
