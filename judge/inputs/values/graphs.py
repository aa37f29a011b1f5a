"""Trees and graphs in the shapes that break solutions."""

import operator
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations, repeat
from random import Random

from checkers.structures import GraphRules
from judge.inputs.values.drawing import draw_below, sample_all, shuffle

Edge = tuple[int, int]

_PARENTS: dict[str, Callable[[Random, int], Iterable[int]]] = {
    "path": lambda rng, n: range(n - 1),
    "star": lambda rng, n: [0] * (n - 1),
    "bushy": lambda rng, n: draw_below(rng, range(1, n)),
    "deep": lambda rng, n: _generate_near_parents(rng, n),
    "binary": lambda rng, n: [(child - 1) // 2 for child in range(1, n)],
    "broom": lambda rng, n: [*range(n // 2), *[n // 2] * (n - 1 - n // 2)],
}
TREE_SHAPES = tuple(_PARENTS)
_REACH = 3
_FEW_VERTICES = 700
"""Up to here all pairs are listed, since a graph may have nearly all of them."""


def generate_parents(rng: Random, shape: str, n: int) -> Iterable[int]:
    """Returns those of the vertices from 1 to n - 1. Each hangs from an earlier one."""
    return _PARENTS[shape](rng, n)


def _generate_near_parents(rng: Random, n: int) -> list[int]:
    choices = [child if child < _REACH else _REACH for child in range(1, n)]
    earliest = map(operator.sub, range(1, n), choices)
    return list(map(operator.add, earliest, draw_below(rng, choices)))


def generate_edges(
    rng: Random, n: int, shape: str, rules: GraphRules, has_tree: bool, is_ordered: bool
) -> Iterator[Edge]:
    """Yields edges for as long as the rules allow more.

    With `has_tree`, the first n - 1 make a tree of that shape. With `is_ordered`, the smaller end
    comes first, and a path runs from the first vertex to the last.
    """
    labels = array("i", range(n))  # a list would not fit the cache
    if not is_ordered:
        # The first vertex is often a root or a start, and the last a goal, so they mostly stay.
        moved = slice(1, -1) if shape == "path" or rng.random() < 0.5 else slice(None)
        labels[moved] = sample_all(rng, labels[moved])
    may_turn = not is_ordered and not (rules.directed and (rules.acyclic or rng.random() < 0.5))
    children = array("i", range(1, n if has_tree else 0))
    parents = array("i", [0, *generate_parents(rng, shape, len(children) + 1)])
    if not is_ordered:
        shuffle(rng, children)
    first, tree = rules.first, []
    for child in children:
        u, v = first + labels[parents[child]], first + labels[child]
        edge = (v, u) if may_turn and rng.random() < 0.5 else (u, v)
        tree.append(edge)
        yield edge
    others = (
        (first + labels[u], first + labels[v]) for u, v in _list_pairs(rng, n, rules, may_turn)
    )
    yield from others if rules.repeats else _drop_repeats(others, set(tree), rules.directed)


def _drop_repeats(edges: Iterable[Edge], seen: set[Edge], is_directed: bool) -> Iterator[Edge]:
    for edge in edges:
        if edge not in seen and (is_directed or edge[::-1] not in seen):
            seen.add(edge)
            yield edge


def _list_pairs(rng: Random, n: int, rules: GraphRules, may_turn: bool) -> Iterator[Edge]:
    goes_both_ways = may_turn or (rules.directed and not rules.acyclic)
    if n <= _FEW_VERTICES and not rules.repeats:
        pairs = list((permutations if goes_both_ways else combinations)(range(n), 2))
        if rules.loops:
            pairs += [(vertex, vertex) for vertex in range(n)]
        yield from sample_all(rng, pairs)
        return
    vertices = draw_below(rng, repeat(n))
    while n > 1 or rules.loops:
        u, v = next(vertices), next(vertices)
        if u != v or rules.loops:
            yield (u, v) if goes_both_ways or u < v else (v, u)
