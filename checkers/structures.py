"""The reader's calls for whole structures: permutations, sorted lists, trees and graphs."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import compress
from typing import NoReturn

Edge = tuple[int, ...]
"""Its two ends, and its weight if it has one."""


@dataclass(frozen=True)
class GraphRules:
    first: int = 1
    """The number of the first vertex."""
    directed: bool = False
    connected: bool = False
    """The directions of edges play no part in this."""
    acyclic: bool = False
    loops: bool = False
    repeats: bool = False

    @property
    def is_forest(self) -> bool:
        return self.acyclic and not self.directed


class StructureReader(ABC):
    @abstractmethod
    def ints(
        self, count: int, low: int | None = None, high: int | None = None, name: str = ""
    ) -> list[int]: ...

    @abstractmethod
    def line(self) -> StructureReader: ...

    @abstractmethod
    def reject(self, message: str, index: int = 0) -> NoReturn: ...

    def permutation(self, n: int, name: str = "", *, first: int = 1) -> list[int]:
        """Reads the n numbers from `first` up, in any order."""
        return self.distinct(n, first, first + n - 1, name)

    def distinct(
        self, count: int, low: int | None = None, high: int | None = None, name: str = ""
    ) -> list[int]:
        """Reads integers of which no two are equal."""
        values = self.ints(count, low, high, name)
        # A test may make integers collide in a set, but not their texts.
        if (index := _find_repeat(list(map(str, values)))) is not None:
            self.reject(f"{name or 'the number'} is {values[index]} for the second time", index)
        return values

    def sorted(
        self,
        count: int,
        low: int | None = None,
        high: int | None = None,
        name: str = "",
        *,
        distinct: bool = False,
        reverse: bool = False,
    ) -> list[int]:
        """Reads integers in rising order, or with `reverse` in falling order."""
        values = self.ints(count, low, high, name)
        if distinct:
            is_out_of_order = operator.le if reverse else operator.ge
        else:
            is_out_of_order = operator.lt if reverse else operator.gt
        for index in compress(range(1, count), map(is_out_of_order, values, values[1:])):
            before, value = values[index - 1], values[index]
            self.reject(f"{name or 'the number'} is {value}, out of order after {before}", index)
        return values

    def tree(self, n: int, *, weights: tuple[int, int] | None = None, first: int = 1) -> list[Edge]:
        """Reads n - 1 lines, each with the ends of an edge and, given its bounds, a weight."""
        return self._read_graph(n, n - 1, weights, GraphRules(first, acyclic=True))

    def graph(
        self,
        n: int,
        m: int,
        *,
        weights: tuple[int, int] | None = None,
        first: int = 1,
        directed: bool = False,
        connected: bool = False,
        acyclic: bool = False,
        loops: bool = False,
        repeats: bool = False,
    ) -> list[Edge]:
        """Reads m lines as `tree` does. `loops` and `repeats` allow edges of those kinds."""
        rules = GraphRules(first, directed, connected, acyclic, loops, repeats)
        return self._read_graph(n, m, weights, rules)

    def _read_graph(
        self, n: int, m: int, weights: tuple[int, int] | None, rules: GraphRules
    ) -> list[Edge]:
        edges = self._read_edges(m, (rules.first, rules.first + n - 1), weights)
        needs_components = rules.connected or rules.is_forest
        closers = _list_cycle_closers(edges, rules.first, n) if needs_components else []
        if fault := _find_edge_fault(edges, rules, closers):
            index, reason = fault
            u, v, *_ = edges[index]
            self.reject(f"edge {index + 1}, from {u} to {v}, {reason}")
        if rules.connected and len(edges) - len(closers) < n - 1:
            self.reject("the graph is not connected")
        if rules.acyclic and rules.directed and _has_directed_cycle(edges):
            self.reject("the graph has a cycle")
        return edges

    def _read_edges(
        self, m: int, vertices: tuple[int, int], weights: tuple[int, int] | None
    ) -> list[Edge]:
        edges = []
        for _ in range(m):
            line = self.line()
            ends = line.ints(2, *vertices, "vertex")
            edges.append((*ends, *line.ints(1, *weights, "weight")) if weights else (*ends,))
        return edges


class Components:
    """The connected components of a graph on 0 to `size` - 1, as its edges are added."""

    def __init__(self, size: int) -> None:
        self._parents = array("i", [-1]) * size
        """For a root, it holds minus the size of its component. A list would not fit the cache."""

    def join(self, edges: Iterable[Edge]) -> list[int]:
        """Returns the indexes of the edges whose ends were joined already."""
        parents, closers = self._parents, []
        for index, edge in enumerate(edges):
            u, v = edge[0], edge[1]
            # These are the loops of `find_root`. To call it would double the time.
            while (above_u := parents[u]) >= 0:
                u = above_u
            while (above_v := parents[v]) >= 0:
                v = above_v
            if u == v:
                closers.append(index)
            elif above_u < above_v:
                parents[u], parents[v] = above_u + above_v, u
            else:
                parents[v], parents[u] = above_u + above_v, v
        return closers

    def find_root(self, vertex: int) -> int:
        while (above := self._parents[vertex]) >= 0:
            vertex = above
        return vertex


def _list_cycle_closers(edges: list[Edge], first: int, n: int) -> list[int]:
    size = first + n
    if first < 0 or size > 4 * len(edges):  # the vertices that are used get numbers from 0
        numbers: dict[int, int] = {}
        edges = [tuple(numbers.setdefault(end, len(numbers)) for end in edge[:2]) for edge in edges]
        size = len(numbers)
    return Components(size).join(edges)


def _find_edge_fault(
    edges: list[Edge], rules: GraphRules, closers: list[int]
) -> tuple[int, str] | None:
    """Returns the index of the first edge that breaks a rule, and how it does.

    `closers` are the indexes of the edges that close a cycle.
    """
    if rules.is_forest and not closers:
        return None
    if rules.is_forest:  # a loop and a repeat close a cycle too, so no later edge can be the first
        edges = edges[: closers[0] + 1]
    starts, ends = (list(map(operator.itemgetter(column), edges)) for column in (0, 1))
    faults = []
    if not rules.repeats:
        pairs = [
            (u, v) if rules.directed or u < v else (v, u) for u, v in zip(starts, ends, strict=True)
        ]
        faults.append((_find_repeat(pairs), "comes for the second time"))
    if not rules.loops:
        loops = compress(range(len(edges)), map(operator.eq, starts, ends))
        faults.append((next(loops, None), "is a loop"))
    if rules.is_forest:
        faults.append((closers[0], "closes a cycle"))
    found = [(index, reason) for index, reason in faults if index is not None]
    return min(found, key=operator.itemgetter(0), default=None)


def _find_repeat(items: Sequence[Hashable]) -> int | None:
    """Returns the index of the first item that has come before."""
    if len(set(items)) == len(items):
        return None
    first_indexes: dict[Hashable, int] = {}
    return next(
        index for index, item in enumerate(items) if first_indexes.setdefault(item, index) != index
    )


def _has_directed_cycle(edges: list[Edge]) -> bool:
    predecessors = defaultdict(list)
    for u, v, *_ in edges:
        predecessors[v].append(u)
    try:
        TopologicalSorter(predecessors).prepare()
    except CycleError:
        return True
    return False
