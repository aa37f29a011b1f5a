"""Trees and graphs in the shapes that break solutions."""

import operator
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice, permutations, repeat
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
_LATTICE_WIDTH, _LAYER_WIDTH = 10, 2
_PARENTS |= {
    "lattice": lambda rng, n: [
        v - 1 if v % _LATTICE_WIDTH else v - _LATTICE_WIDTH for v in range(1, n)
    ],
    "layers": lambda rng, n: [max(0, v - v % _LAYER_WIDTH - _LAYER_WIDTH) for v in range(1, n)],
}
_REACH = 3
_TINY = 20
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
    labels = array("q", range(rules.first, rules.first + n))  # a list would not fit the cache
    if not is_ordered:
        # The first vertex is often a root or a start, and the last a goal, so they mostly stay.
        is_long = shape in ("path", "lattice", "layers")
        moved = slice(1, -1) if is_long or rng.random() < 0.5 else slice(None)
        labels[moved] = sample_all(rng, labels[moved])
    may_turn = not is_ordered and not (rules.directed and (rules.acyclic or rng.random() < 0.5))
    children = array("i", range(1, n if has_tree else 0))
    parents = array("i", chain([-1], generate_parents(rng, shape, len(children) + 1)))
    if not is_ordered:
        shuffle(rng, children)
    is_turned = bytearray(len(parents))
    for child in children:
        if may_turn and rng.random() < 0.5:
            is_turned[child] = True
            yield labels[child], labels[parents[child]]
        else:
            yield labels[parents[child]], labels[child]
    seen: set[Edge] = set()
    for u, v in chain(_list_near_pairs(n, shape), _list_pairs(rng, n, rules, may_turn)):
        parent, child = (u, v) if u < v else (v, u)
        pair = (u, v) if rules.directed else (parent, child)
        is_in_tree = has_tree and parents[child] == parent
        is_in_tree = is_in_tree and (not rules.directed or is_turned[child] == (u > v))
        if rules.repeats or not (is_in_tree or pair in seen):
            seen.add(pair)
            yield labels[u], labels[v]


def _list_near_pairs(n: int, shape: str) -> Iterator[Edge]:
    """Completes a long, thin lattice or layers, and then adds edges that hardly shorten them.

    The lattice slows a queue-based Bellman-Ford. The layers have countless shortest paths.
    """
    if shape == "lattice":
        yield from ((v - _LATTICE_WIDTH, v) for v in range(_LATTICE_WIDTH, n) if v % _LATTICE_WIDTH)
    if shape == "layers":
        yield from ((v - v % _LAYER_WIDTH - 1, v) for v in range(_LAYER_WIDTH, n))
    if shape in ("lattice", "layers"):
        yield from ((v - step, v) for step in range(1, n) for v in range(step, n))


def _list_pairs(rng: Random, n: int, rules: GraphRules, may_turn: bool) -> Iterator[Edge]:
    goes_both_ways = may_turn or (rules.directed and not rules.acyclic)
    drawn = _draw_pairs(rng, n, rules, goes_both_ways)
    if n > _FEW_VERTICES or rules.repeats:
        yield from drawn
        return
    if n > _TINY:  # most graphs are sparse, and to list all pairs for each would take too long
        yield from islice(drawn, n * n // 4)
    pairs = list((permutations if goes_both_ways else combinations)(range(n), 2))
    if rules.loops:
        pairs += [(vertex, vertex) for vertex in range(n)]
    yield from sample_all(rng, pairs)


def _draw_pairs(rng: Random, n: int, rules: GraphRules, goes_both_ways: bool) -> Iterator[Edge]:
    vertices = draw_below(rng, repeat(n))
    while n > 1 or rules.loops:
        u, v = next(vertices), next(vertices)
        if u != v or rules.loops:
            yield (u, v) if goes_both_ways or u < v else (v, u)
