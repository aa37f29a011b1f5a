"""Makes random choices that are the same everywhere, and can be recorded and replayed."""

from __future__ import annotations

import hashlib
import operator
import random
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, repeat
from string import ascii_lowercase
from typing import TypeVar

T = TypeVar("T")
Int = int
Float = float
Edge = tuple[int, int]

_FLOAT_STEPS = 1 << 53
_MIN_BULK = 5
"""Fewer draws than this are made faster one by one."""


def seed_of(words: Iterable[str]) -> int:
    """Returns a seed that fits the signed 32-bit integer that generators parse it into."""
    digest = hashlib.sha256("\0".join(words).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1


class Rng:
    """Every choice is made of `_draw_below` draws, where a smaller draw is a simpler choice.

    Only the Mersenne Twister's raw bits are used: Python's own `randint`, `shuffle` and
    `sample` have changed between versions.
    """

    def __init__(self, seed: Int, replay: Sequence[Int] = ()) -> None:
        self.draws: list[Int] = []
        self._bits = random.Random(seed).getrandbits
        self._replay = list(reversed(replay))

    def _draw_below(self, count: Int) -> Int:
        if self._replay:
            draw = min(self._replay.pop(), count - 1)
        else:
            width = (count - 1).bit_length()
            while (draw := self._bits(width)) >= count:
                pass
        self.draws.append(draw)
        return draw

    def _draw_many(self, times: Int, count: Int) -> list[Int]:
        """Makes the same draws as so many calls of `_draw_below`, with no loop in Python."""
        if self._replay:
            return [self._draw_below(count) for _ in range(times)]
        tries = map(self._bits, repeat((count - 1).bit_length()))
        draws = list(islice(filter(partial(operator.gt, count), tries), operator.index(times)))
        self.draws += draws
        return draws

    def int(self, low: Int, high: Int) -> Int:
        """Returns an integer from `low` to `high`, both included."""
        if low > high:
            raise ValueError(f"no integer lies from {low} to {high}")
        return low + self._draw_below(high - low + 1)

    def ints(self, count: Int, low: Int, high: Int) -> list[Int]:
        if count < _MIN_BULK or low > high:
            return [self.int(low, high) for _ in range(count)]
        return [low + draw for draw in self._draw_many(count, high - low + 1)]

    def float(self, low: Float = 0.0, high: Float = 1.0) -> Float:
        return low + (high - low) * (self._draw_below(_FLOAT_STEPS) / _FLOAT_STEPS)

    def chance(self, probability: Float = 0.5) -> bool:
        return self._draw_below(_FLOAT_STEPS) >= (1 - probability) * _FLOAT_STEPS

    def choice(self, items: Sequence[T]) -> T:
        if not items:
            raise ValueError("there is nothing to choose from")
        return items[self._draw_below(len(items))]

    def sample(self, items: Sequence[T], count: Int) -> list[T]:
        """Returns `count` items from different places. `items` may be a huge range."""
        total = len(items)
        if not 0 <= count <= total:
            raise ValueError(f"cannot take {count} of {total} items")
        moved: dict[Int, Int] = {}
        taken = []
        for front in range(count):
            pick = front + self._draw_below(total - front)
            taken.append(items[moved.get(pick, pick)])
            moved[pick] = moved.pop(front, front)
        return taken

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))

    def permutation(self, n: Int) -> list[Int]:
        """Returns the numbers 1 to n in a random order."""
        return self.sample(range(1, n + 1), n)

    def partition(self, total: Int, parts: Int, least: Int = 1) -> list[Int]:
        """Returns `parts` integers, each at least `least`, that add up to `total`."""
        spare = total - parts * least
        if spare < 0 or parts < 1:
            raise ValueError(f"cannot split {total} into {parts} parts of at least {least}")
        cuts = sorted(self.sample(range(spare + parts - 1), parts - 1))
        ends = zip([-1, *cuts], [*cuts, spare + parts - 1], strict=True)
        return [least + right - left - 1 for left, right in ends]

    def string(self, length: Int, alphabet: str = ascii_lowercase) -> str:
        if length < _MIN_BULK or not alphabet:
            return "".join([self.choice(alphabet) for _ in range(length)])
        return "".join([alphabet[draw] for draw in self._draw_many(length, len(alphabet))])

    def tree(self, n: Int, reach: Int | None = None) -> list[Edge]:
        """Returns the edges of a tree on 1 to n.

        Each vertex hangs from one of the `reach` made before it: 1 gives a path, a small
        number a deep tree, and the default a shallow one.
        """
        return self._shuffle_graph(n, self._rooted_tree(n, reach or n))

    def graph(self, n: Int, m: Int, *, connected: bool = False) -> list[Edge]:
        """Returns `m` edges on 1 to n, with no loop and no pair joined twice."""
        edges = dict.fromkeys(self._rooted_tree(n, n) if connected else [])
        pairs = n * (n - 1) // 2
        if not len(edges) <= m <= pairs:
            raise ValueError(
                f"such a graph on {n} vertices has {len(edges)} to {pairs} edges, not {m}"
            )
        for index in self.sample(range(pairs), m):
            if len(edges) < m:
                step, start = divmod(index, n)
                end = (start + step + 1) % n
                edges[min(start, end), max(start, end)] = None
        return self._shuffle_graph(n, list(edges))

    def _rooted_tree(self, n: Int, reach: Int) -> list[Edge]:
        return [(self.int(max(0, child - reach), child - 1), child) for child in range(1, n)]

    def _shuffle_graph(self, n: Int, edges: list[Edge]) -> list[Edge]:
        """Shuffles labels and order, so that neither gives away how the edges were made."""
        label = self.permutation(n)
        return [
            (label[end], label[start]) if self.chance() else (label[start], label[end])
            for start, end in self.shuffled(edges)
        ]
