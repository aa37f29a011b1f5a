"""Finds the rows that are the edges of a graph, and the lists that are the parents in a tree."""

from dataclasses import asdict, replace

from checkers.reader import Reader, Rejected
from checkers.structures import GraphRules
from judge.guess import wording
from judge.guess.expressions import Expression, Relation, call, named
from judge.guess.model import POSITION, Guess, GuessedGraph, Variable
from judge.guess.rules import add_bound, add_relation
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.wording import either
from judge.inputs.grammar import Repeat, Term
from judge.inputs.infer.parsing import join_lines, split_runs

_MAX_VERTICES = 10**6
_MAX_COLUMNS = 3
"""The reader takes two ends and one weight."""


def find_graph(guess: Guess, statement: ParsedStatement) -> None:
    """Only the first rows that look like edges are taken for those. Later ones are queries."""
    for loop in guess.loops:
        columns = guess.list_columns(loop)
        is_plain = all(one.is_integer and not one.field.count for one in columns)
        if len(columns) < 2 or not is_plain or not isinstance(loop.count, Term):
            continue
        graph = _fit_graph(guess, statement, loop, guess.express(loop.count))
        if graph and len(columns) <= _MAX_COLUMNS:
            guess.graphs[loop] = graph
            _state_consequences(guess, loop, graph)
            return
        if graph and graph.is_tree:
            guess.doubts.append("the edges of the tree have more than one weight")


def find_parents(guess: Guess, statement: ParsedStatement) -> bool:
    """A parent that comes before its child makes a tree, whatever else the statement allows."""
    if statement.sentences and not statement.says(either(wording.PARENT, wording.TREE)):
        return False
    for variable in guess:
        items = guess.count_items(variable)
        if not (items and (items + 1).name and variable.is_integer):
            continue
        first = _find_first_vertex(variable)
        variable.first_position = first + 1
        below = Relation(variable.quantity, "<", named(POSITION))
        above = Relation(Expression(first), "<=", variable.quantity)
        return add_bound(guess, variable, below) and add_bound(guess, variable, above)
    return False


def _fit_graph(
    guess: Guess, statement: ParsedStatement, loop: Repeat, edges: Expression
) -> GuessedGraph | None:
    start, end, *_ = guess.list_columns(loop)
    for vertices, first in _list_vertex_ranges(guess, start, end):
        loosest = GraphRules(first, directed=True, loops=True, repeats=True)
        if not _is_kept(guess, loop, vertices, loosest):
            continue
        tree = GraphRules(first, acyclic=True)
        if edges == vertices - 1 and _is_kept(guess, loop, vertices, tree):
            if statement.sentences and not statement.says(either(wording.GRAPH, wording.CONNECTED)):
                return None
            return GuessedGraph(vertices, tree, is_tree=True)
        if _are_edges(guess, statement, loop, vertices, edges):
            return GuessedGraph(vertices, _choose_rules(guess, statement, loop, vertices, loosest))
    return None


def _list_vertex_ranges(
    guess: Guess, start: Variable, end: Variable
) -> list[tuple[Expression, int]]:
    """Returns what may count the vertices, each with the number of the first vertex."""
    first = _find_first_vertex(start, end)
    if end.highs:
        lows = [low.constant for low in start.lows if not low.terms] or [first]
        return [
            (high + 1 - low, low)
            for high in end.highs
            for low in lows
            if low in (0, 1) and (high + 1 - low).name
        ]
    earlier = guess.find_visible(start).values()
    return [
        (one.quantity, first)
        for one in earlier
        if one.is_integer and not one.is_listed and not guess.counts_cases(one)
    ]


def _find_first_vertex(*variables: Variable) -> int:
    return 0 if any(0 in variable.list_values() for variable in variables) else 1


def _are_edges(
    guess: Guess, statement: ParsedStatement, loop: Repeat, vertices: Expression, edges: Expression
) -> bool:
    """Pairs such as l <= r are ranges. With no statement, so is any ordered pair after an array."""
    start, end, *_ = guess.list_columns(loop)
    if statement.sentences:
        sentences = statement.sentences if end.highs else statement.list_about_input()
        is_meant = any(sentence.says(wording.GRAPH) for sentence in sentences)
        return is_meant and start.quantity not in end.lows
    is_ordered = guess.is_kept(end, Relation(start.quantity, "<=", end.quantity))
    has_array = any(guess.count_items(one) == vertices for one in guess)
    is_simple = _is_kept(guess, loop, vertices, GraphRules(_find_first_vertex(start, end)))
    return is_simple and edges != vertices and not (is_ordered and has_array)


def _choose_rules(
    guess: Guess, statement: ParsedStatement, loop: Repeat, vertices: Expression, rules: GraphRules
) -> GraphRules:
    """Loops and repeated edges are left out, unless a sample has one or the statement allows it."""

    def allows(subject: str) -> bool:
        about = (one for one in statement.sentences if one.says(subject))
        return any(one.says(wording.PERMISSION) and not one.says(wording.DENIAL) for one in about)

    is_acyclic = statement.says(wording.ACYCLIC)
    is_directed = statement.says(wording.DIRECTED)
    stricter = {
        "loops": allows(wording.LOOPS),
        "repeats": allows(wording.REPEATED_EDGES),
        "directed": is_directed and (is_acyclic or allows(wording.REPEATED_EDGES)),
        "acyclic": is_acyclic,
        "connected": statement.says(wording.CONNECTED) or not statement.sentences,
    }
    for rule, value in stricter.items():
        tried = replace(rules, **{rule: value})
        if _is_kept(guess, loop, vertices, tried):
            rules = tried
    return rules


def _is_kept(guess: Guess, loop: Repeat, vertices: Expression, rules: GraphRules) -> bool:
    start = guess.list_columns(loop)[0]
    sizes = dict(zip(start.tokens, guess.list_scopes(start, vertices.names), strict=True))
    for run in split_runs(start.tokens):
        text = join_lines([token.example.lines[token.line][:2] for token in run])
        size = vertices.evaluate(sizes[run[0]])
        try:
            if size > _MAX_VERTICES:
                return False
            Reader(text.encode(), "input").graph(size, len(run), weights=None, **asdict(rules))
        except Rejected:
            return False
    return True


def _state_consequences(guess: Guess, loop: Repeat, graph: GuessedGraph) -> None:
    """No number of edges is to be generated that no such graph can have."""
    vertices, rules, is_tree = graph
    assert isinstance(loop.count, Term)
    edges = guess.express(loop.count)
    start, end, *_ = guess.list_columns(loop)
    for variable in (start, end):
        add_bound(guess, variable, Relation(Expression(rules.first), "<=", variable.quantity))
        add_bound(guess, variable, Relation(variable.quantity, "<", vertices + rules.first))
    if not rules.loops:
        unequal = {Relation(u.quantity, "!=", v.quantity) for u, v in ((start, end), (end, start))}
        end.checks = [check for check in end.checks if check not in unequal]
    if is_tree:
        return
    if rules.connected:
        add_relation(guess, Relation(vertices - 1, "<=", edges))
    if rules.is_forest:
        add_relation(guess, Relation(edges, "<", vertices))
    elif not (rules.loops or rules.repeats):
        pairs = call("*", vertices, vertices - 1)
        has_two_ways = rules.directed and not rules.acyclic
        most = pairs if has_two_ways else call("//", pairs, Expression(2))
        add_relation(guess, Relation(edges, "<=", most))
