"""Finds the rules of arrays and graphs: those that known inputs keep and cannot break."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise

from checkers.reader import Reader, Rejected
from checkers.structures import GraphRules
from judge.inputs.grammar import INDEX, GrammarField, Graph, Repeat, Term, list_fields
from judge.inputs.infer.oracle import Oracle
from judge.inputs.infer.parsing import Token, join_lines, rewrite, split_lines, split_runs
from judge.inputs.infer.selection import GrammarFit
from judge.inputs.probe.limits import DOWN, UP


def find_array_rules(field: GrammarField, tokens: Sequence[Token], oracle: Oracle) -> None:
    arrays = split_runs(tokens)
    pairs = [pair for array in arrays for pair in pairwise(array)]
    unequal = [(first, second) for first, second in pairs if first.text != second.text]
    if not unequal:
        return
    first, second = unequal[-1]
    are_distinct = all(len({token.text for token in array}) == len(array) for array in arrays)
    field.is_distinct = are_distinct and bool(oracle.ask_edited({second: first.text}))
    directions = {UP if first.value < second.value else DOWN for first, second in unequal}
    if len(directions) == 1 and oracle.ask_edited({first: second.text, second: first.text}):
        field.order = directions.pop()


def find_graph(fit: GrammarFit, repeat: Repeat, oracle: Oracle) -> Graph | None:
    """Returns the graph whose edges these rows are, if they look like edges."""
    count = repeat.count
    if not repeat.row or not isinstance(count, Term) or count.formula != "{0}":
        return None
    if not (graph := _match_edge(fit, repeat.row.fields)):
        return None
    (edge_count,) = count.fields
    trial = _GraphTrial(graph, fit.list_tokens(repeat.row.fields[0]), oracle)
    if edge_count is graph.vertices:
        tree = graph._replace(rules=GraphRules(graph.rules.first, acyclic=True))
        return tree if count.offset == -1 and trial.is_tree() else None
    trial.find_edge_rules(edge_count)
    trial.find_whether_connected(fit.lengths)
    graph = graph._replace(rules=trial.rules)
    fields = list_fields(fit.grammar)
    if not count.offset and fields.index(graph.vertices) < fields.index(edge_count):
        _bound_edge_count(graph, edge_count)
    return graph


class _GraphTrial:
    def __init__(self, graph: Graph, starts: Sequence[Token], oracle: Oracle) -> None:
        """`starts` holds the first token of each known edge."""
        self._vertices, self.rules = graph
        self._oracle = oracle
        self._known = split_runs(starts)
        chosen = max(self._known, key=lambda run: min(len(run), 6))
        self._start, self._rows = chosen[0], _read_rows(chosen)

    def is_tree(self) -> bool:
        loop = {self._start: self._rows[0][1]}
        is_kept = self._is_kept(directed=False, acyclic=True, loops=False, repeats=False)
        return is_kept and bool(self._oracle.ask_edited(loop))

    def find_whether_connected(self, lengths: Mapping[GrammarField, Term]) -> None:
        size = self._start.find_earlier(self._vertices)
        lone_vertex = {size: str(int(size.text) + 1)}
        if self._is_kept(connected=True) and self._oracle.ask_resized(lone_vertex, lengths):
            self.rules = replace(self.rules, connected=True)

    def find_edge_rules(self, count: GrammarField) -> None:
        def try_rule(breaking_edge: tuple[str, str] | None, **rule: bool) -> bool:
            """Adopts the rule if the known graphs keep it, and the breaking edge is refused."""
            if (
                breaking_edge
                and self._is_kept(**rule)
                and self._refuses_edge(count, *breaking_edge)
            ):
                self.rules = replace(self.rules, **rule)
                return True
            return False

        u, v = self._rows[0][:2]
        try_rule((u, u), loops=False)
        if not try_rule((u, v), repeats=False):
            try_rule((v, u), acyclic=True)
        elif not try_rule(_close_triangle(self._rows), acyclic=True):
            try_rule((v, u), directed=False)

    def _refuses_edge(self, count: GrammarField, start: str, end: str) -> bool:
        size = self._start.find_earlier(count)
        lines = split_lines(rewrite({size: str(int(size.text) + 1)}, {}))
        edge, place = [start, end, *self._rows[0][2:]], self._start.line
        return bool(self._oracle.ask(join_lines([*lines[:place], edge, *lines[place:]])))

    def _is_kept(self, **rule: bool) -> bool:
        """Tells whether every known graph keeps this rule, along with those found so far."""
        rules = asdict(self.rules) | rule
        for starts in self._known:
            edges = join_lines([row[:2] for row in _read_rows(starts)])
            try:
                reader = Reader(edges.encode(), "input")
                reader.graph(starts[0].scope[self._vertices], len(starts), weights=None, **rules)
            except Rejected:
                return False
        return True


def _bound_edge_count(graph: Graph, count: GrammarField) -> None:
    """States what the rules imply, so that no count is generated that no graph can have."""
    vertices, rules = graph
    if rules.connected and not count.low.term:
        count.low = count.low._replace(term=Term("{0}", (vertices,), -1))
    has_two_ways = rules.directed and not rules.acyclic
    if not (count.high.term or rules.repeats or rules.loops or has_two_ways):
        count.high = count.high._replace(term=Term("{0} * ({0} - 1) // 2", (vertices,)))


def _match_edge(fit: GrammarFit, fields: Sequence[GrammarField]) -> Graph | None:
    """An edge is two numbers from 1 to n, or from 0 to n - 1, and perhaps a weight."""
    if len(fields) not in (2, 3):
        return None
    if any(field.count or field.pattern or field.places or field.low.term for field in fields):
        return None
    ends, weights = fields[:2], fields[2:]
    if any(weight.high.term for weight in weights):
        return None
    # The rules of a graph can hide the true bounds of one end, so the other may speak for it.
    terms = [end.high.term for end in ends if end.high.term]
    vertices = {field for term in terms for field in term.fields}
    first = min(end.low.value or 0 for end in ends)
    if len(vertices) != 1 or INDEX in vertices or first not in (0, 1):
        return None
    size = vertices.pop()
    largest = max(token.value for token in fit.list_tokens(size))
    if any(not end.high.term and (end.high.value or 0) > largest for end in ends):
        return None
    if Term("{0}", (size,), int(first) - 1) not in terms:
        return None
    return Graph(size, GraphRules(int(first), directed=True, loops=True, repeats=True))


def _read_rows(starts: Sequence[Token]) -> list[Sequence[str]]:
    return [start.example.lines[start.line] for start in starts]


def _close_triangle(rows: Sequence[Sequence[str]]) -> tuple[str, str] | None:
    """Returns a new edge that makes a directed triangle, and that breaks no other rule."""
    edges = [(row[0], row[1]) for row in rows[:100]]
    for first, middle in edges:
        for start, last in edges:
            if start == middle and (first, last) not in edges:
                return last, first
    return None
