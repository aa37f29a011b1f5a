"""Describes a guess in a few lines: the input's layout on the left, and its rules on the right."""

import re
from collections.abc import Iterator, Sequence

from judge.guess.model import Guess, GuessedGraph, Variable, combine
from judge.inputs.grammar import Choice, Grammar, Line, Repeat, Term, Until
from judge.inputs.probe.limits import DOWN, UP

_UNCOUNTED = {Until.END: "until the input ends:", Until.ZEROS: "until a line of zeros:"}
_SYMBOLS = {
    "<=": "≤",
    "!=": "≠",
    "==": "=",
    "**": "^",
    " ** ": "^",
    " * ": "·",
    "//": "/",
    "_": ",",
}

Row = tuple[str, list[str]]


def summarize(guess: Guess) -> list[str]:
    rows = list(_describe_block(guess, guess.grammar, ""))
    width = max((len(layout) for layout, rules in rows if rules), default=0)
    return [f"{layout:<{width}}   {'; '.join(rules)}".rstrip() for layout, rules in rows]


def _describe_block(guess: Guess, grammar: Grammar, indent: str) -> Iterator[Row]:
    for node in grammar:
        if isinstance(node, Line):
            yield _describe_line(guess, node, indent)
        elif isinstance(node, Choice):
            for number, (key, form) in enumerate(node.forms.items()):
                yield _describe_line(guess, form, f"{indent}{'or ' if number else ''}{key} ")
        elif not isinstance(node.count, Term):
            yield indent + _UNCOUNTED[node.count], []
            yield from _describe_block(guess, node.body, f"{indent}  ")
        elif node.row:
            yield _describe_rows(
                guess, node, f"{indent}{show_formula(guess.express(node.count))} lines: "
            )
        else:
            kinds = guess.needed_kinds if isinstance(node.body[0], Choice) else []
            rules = [f"at least one of kind {kind}" for kind in kinds]
            yield f"{indent}{show_formula(guess.express(node.count))} times:", rules
            yield from _describe_block(guess, node.body, f"{indent}  ")


def _describe_rows(guess: Guess, loop: Repeat, start: str) -> Row:
    assert loop.row
    layout, rules = _describe_line(guess, loop.row, start)
    if graph := guess.graphs.get(loop):
        rules.append(_describe_graph(graph))
    if key := guess.keys.get(loop):
        rules.append(f"distinct ({', '.join(variable.name for variable in key)})")
    return layout, rules


def _describe_line(guess: Guess, line: Line, start: str) -> Row:
    """Neighbours with the same bounds share them, as in 1 ≤ u, v ≤ n."""
    variables = [guess.variables[field] for field in line.fields]
    names = [
        f"{one.name}[{show_formula(guess.express(one.field.count))}]"
        if one.field.count
        else one.name
        for one in variables
    ]
    alike: dict[tuple[str, str], list[str]] = {}
    others: list[str] = []
    for variable in variables:
        if not (variable.length or variable.choices or guess.is_permutation(variable)):
            bounds = (
                show_formula(combine(variable.lows, DOWN)),
                show_formula(combine(variable.highs, UP)),
            )
            alike.setdefault(bounds, []).append(show_formula(variable.quantity))
        others += _describe_rules(guess, variable)
    ranges = [f"{low} ≤ {', '.join(names)} ≤ {high}" for (low, high), names in alike.items()]
    return start + (" ".join(names) or "an empty line"), [*ranges, *others]


def _describe_rules(guess: Guess, variable: Variable) -> Iterator[str]:
    name = variable.name
    if guess.is_bounded_by_samples(variable):
        yield f"{name} is only as large as in the samples"
    if variable.choices:
        yield f"{name} is one of {_list_some(variable.choices)}"
    elif variable.alphabet:
        length = f"{show_formula(variable.length)} of " if variable.length else ""
        first = f"the first {variable.alphabet_size} of " if variable.alphabet_size else ""
        yield f"{name} has {length or 'only '}{first}[{variable.alphabet}]"
    elif variable.places:
        yield f"{name} is real"
    for letter, (least, most) in variable.letter_counts.items():
        yield f"{'exactly' if most else 'at least'} {least} {letter}"
    if guess.is_permutation(variable):
        yield f"{name} is a permutation{'' if variable.lows[0].constant else ' from 0'}"
    elif variable.order:
        strictly = "strictly " if variable.is_distinct else ""
        yield f"{name} is {strictly}{'increasing' if variable.order == UP else 'decreasing'}"
    elif variable.is_distinct:
        yield f"distinct {name}"
    yield from map(show_formula, (*variable.checks, *variable.first_checks))
    yield from (
        f"sum of {show_formula(term)} ≤ {show_formula(most)}"
        for term, most in variable.sums.items()
    )


def _describe_graph(graph: GuessedGraph) -> str:
    rules = graph.rules
    if graph.is_tree:
        return "a tree"
    kinds = {
        "connected": rules.connected,
        "simple": not (rules.loops or rules.repeats),
        "directed": rules.directed,
    }
    extras = {"no cycles": rules.acyclic, "loops": rules.loops, "repeated edges": rules.repeats}
    text = " ".join(["a", *filter(kinds.get, kinds), "graph"])
    return " with ".join(filter(None, [text, " and ".join(filter(extras.get, extras))]))


def _list_some(words: Sequence[str]) -> str:
    return ", ".join([*words[:6], *["..."] * (len(words) > 6)])


def show_formula(formula: object) -> str:
    text = re.sub(r"len\((\w+)\)", r"|\1|", str(formula))
    text = re.sub(r"\(([0-9]+\*\*[0-9]+)\)", r"\1", text)
    return re.sub(r"<=|!=|==| ?\*\* ?| \* |//|_", lambda found: _SYMBOLS[found[0]], text)
