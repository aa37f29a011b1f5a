"""Trees and graphs in the shapes that break solutions."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from random import Random

from checkers.structures import GraphRules

Edge = tuple[int, int]

_PARENTS: dict[str, Callable[[Random, int, int], int]] = {
    "path": lambda rng, child, n: child - 1,
    "star": lambda rng, child, n: 0,
    "bushy": lambda rng, child, n: rng.randrange(child),
    "deep": lambda rng, child, n: rng.randrange(max(0, child - 3), child),
    "binary": lambda rng, child, n: (child - 1) // 2,
    "broom": lambda rng, child, n: min(child - 1, n // 2),
}
TREE_SHAPES = tuple(_PARENTS)
_FEW_VERTICES = 700
"""Up to here all pairs are listed, since a graph may have nearly all of them."""


def generate_parent(rng: Random, shape: str, child: int, n: int) -> int:
    """Vertices count from 0, and each hangs from an earlier one."""
    return _PARENTS[shape](rng, child, n)


def generate_edges(
    rng: Random, n: int, shape: str, rules: GraphRules, has_tree: bool, is_ordered: bool
) -> Iterator[Edge]:
    """Yields edges for as long as the rules allow more.

    With `has_tree`, the first n - 1 make a tree of that shape. With `is_ordered`, the smaller end
    comes first, and a path runs from the first vertex to the last.
    """
    labels = list(range(rules.first, rules.first + n))
    if not is_ordered:
        # The first vertex is often a root or a start, and the last a goal, so they mostly stay.
        moved = slice(1, -1) if shape == "path" or rng.random() < 0.5 else slice(None)
        labels[moved] = rng.sample(labels[moved], len(labels[moved]))
    may_turn = not is_ordered and not (rules.directed and (rules.acyclic or rng.random() < 0.5))
    tree = []
    if has_tree:
        tree = [(generate_parent(rng, shape, child, n), child) for child in range(1, n)]
    if not is_ordered:
        rng.shuffle(tree)
    seen: set[Edge] = set()
    for u, v in _list_pairs(rng, n, tree, rules, may_turn):
        pair = (u, v) if rules.directed or u < v else (v, u)
        if rules.repeats or pair not in seen:
            seen.add(pair)
            yield labels[u], labels[v]


def _list_pairs(
    rng: Random, n: int, tree: list[Edge], rules: GraphRules, may_turn: bool
) -> Iterator[Edge]:
    for u, v in tree:
        yield (v, u) if may_turn and rng.random() < 0.5 else (u, v)
    goes_both_ways = may_turn or (rules.directed and not rules.acyclic)
    if n <= _FEW_VERTICES and not rules.repeats:
        pairs = list((permutations if goes_both_ways else combinations)(range(n), 2))
        if rules.loops:
            pairs += [(vertex, vertex) for vertex in range(n)]
        yield from rng.sample(pairs, len(pairs))
        return
    while n > 1 or rules.loops:
        u, v = rng.randrange(n), rng.randrange(n)
        if u != v or rules.loops:
            yield (u, v) if goes_both_ways or u < v else (v, u)
