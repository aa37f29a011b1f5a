"""Writes a guess as the source of a validator, as a person would have written it."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from checkers.structures import GraphRules
from judge.guess.expressions import Relation, spell_number
from judge.guess.model import Guess, GuessedGraph, combine
from judge.guess.writing import python
from judge.guess.writing.python import Lines, indent, quote
from judge.guess.writing.variables import VariableWriter, name_total, write_for, write_sum_check
from judge.inputs.grammar import Choice, Grammar, Line, Repeat, Term, Until
from judge.inputs.probe.limits import DOWN, UP
from judge.inputs.validators import ValidatorFormat
from judge.quoting import printable

_WIDTH = 100
_START = ("from checkers import validator", "", "", "@validator", "def validate(inp):")


def write_validator(guess: Guess, heading: str = "", todos: Sequence[str] = ()) -> str:
    """The heading and each thing that is left to do become comments."""
    comments = textwrap.wrap(
        printable(heading), _WIDTH, initial_indent="# ", subsequent_indent="# "
    )
    for todo in map(printable, todos):
        comments += textwrap.wrap(todo, _WIDTH, initial_indent="# TODO: ", subsequent_indent="#   ")
    return "\n".join([*comments, *_START, *indent(_LayoutWriter(guess).write_all())]) + "\n"


def compile_validator(guess: Guess) -> ValidatorFormat:
    """The source holds nothing of the user's text but names, numbers and quoted strings."""
    module: dict[str, Any] = {"__name__": "validator"}
    exec(write_validator(guess), module)
    return ValidatorFormat(module["validate"].function, {})


class _LayoutWriter:
    def __init__(self, guess: Guess) -> None:
        self._guess = guess
        self._writers = {variable.field: VariableWriter(guess, variable) for variable in guess}

    def write_all(self) -> Lines:
        adding = (one for one in self._guess if one.path or self._writers[one.field].reads_by_items)
        sums = {term: most for variable in adding for term, most in variable.sums.items()}
        yield from (f"{name_total(term)} = 0" for term in sums)
        yield from self._write_block(self._guess.grammar)
        for term, maximum in sums.items():
            if not maximum.terms:
                yield write_sum_check(name_total(term), term, maximum)

    def _write_block(self, grammar: Grammar) -> Lines:
        for node in grammar:
            if isinstance(node, Line):
                yield from self._write_line(node)
            elif isinstance(node, Choice):
                yield from self._write_choice(node)
            elif node in self._guess.graphs:
                yield from self._write_graph(node, self._guess.graphs[node])
            elif isinstance(node.count, Term):
                yield from self._write_loop(node, node.count)
            else:
                yield from self._write_uncounted(node)

    def _write_line(self, line: Line) -> Lines:
        writers = [self._writers[field] for field in line.fields]
        if len(writers) == 1 and not writers[0].reads_by_items:
            yield from writers[0].write("inp.line()")
            return
        yield "line = inp.line()" if writers else "inp.line()"
        for writer in writers:
            yield from writer.write("line")

    def _write_choice(self, choice: Choice) -> Lines:
        yield "line = inp.line()"
        yield f'kind = line.word({python.quote_choices(list(choice.forms))}, "kind")'
        if self._guess.needed_kinds:
            yield "kinds.add(kind)"
        forms = [(key, form) for key, form in choice.forms.items() if form.fields]
        for number, (key, form) in enumerate(forms):
            yield f"{'elif' if number else 'if'} kind == {quote(key)}:"
            for field in form.fields:
                yield from indent(self._writers[field].write("line"))

    def _write_loop(self, loop: Repeat, count: Term) -> Lines:
        key = ", ".join(variable.name for variable in self._guess.keys.get(loop, []))
        columns = [self._writers[one.field] for one in self._guess.list_columns(loop) if one.rows]
        body = list(self._write_block(loop.body))
        if key:
            yield "seen = set()"
            body += python.write_unseen(f"({key})", "seen")
        yield from self._write_around(loop, write_for(self._guess.express(count), columns), body)

    def _write_around(self, loop: Repeat, head: str, body: Sequence[str]) -> Lines:
        """Writes a loop with what its columns and its queries need before it and after it."""
        columns = [self._writers[one.field] for one in self._guess.list_columns(loop) if one.rows]
        kinds = self._guess.needed_kinds if isinstance(loop.body[0], Choice) else []
        yield from (line for column in columns for line in column.write_before_items())
        if kinds:
            yield "kinds = set()"
        yield head
        yield from indent(body)
        yield from (line for column in columns for line in column.write_after_rows())
        for kind in kinds:
            yield from python.write_if(f"{quote(kind)} not in kinds", f"no query is of kind {kind}")

    def _write_uncounted(self, loop: Repeat) -> Lines:
        """The blocks run to the end of the input, or to a line of zeros."""
        if loop.count is Until.ZEROS:
            head, body = "while True:", self._write_until_zeros(loop)
        else:
            head, body = "while not inp.at_end():", self._write_block(loop.body)
        yield "cases = 0"
        yield from self._write_around(loop, head, [*body, "cases += 1"])
        yield f'inp.within(cases, 1, {spell_number(self._guess.max_cases)}, "cases")'

    def _write_until_zeros(self, loop: Repeat) -> Lines:
        header, *rest = loop.body
        assert isinstance(header, Line) and loop.end.count
        first = self._guess.variables[header.fields[0]]
        zeros = [f"line.ints({loop.end.count.offset}, 0, 0)"] if loop.end.count.offset else []
        yield "line = inp.line()"
        yield f'{first.name} = line.int(0, {combine(first.highs, UP)}, "{first.name}")'
        yield f"if {first.name} == 0:"
        yield from indent([*zeros, "break"])
        if (low := combine(first.lows, DOWN)).constant > 1:
            yield f"inp.within({first.name}, {low}, None)"
        yield from self._writers[first.field].write_rules()
        for field in header.fields[1:]:
            yield from self._writers[field].write("line")
        yield from self._write_block(tuple(rest))

    def _write_graph(self, loop: Repeat, graph: GuessedGraph) -> Lines:
        """What the reader's call cannot say, such as u < v, is checked edge by edge."""
        columns = self._guess.list_columns(loop)
        ends = {column.name for column in columns[:2]}
        arguments = [str(graph.vertices)]
        if not graph.is_tree:
            arguments.append(str(self._guess.count_items(columns[0])))
        for weight in columns[2:]:
            low = combine([one for one in weight.lows if ends.isdisjoint(one.names)], DOWN)
            high = combine([one for one in weight.highs if ends.isdisjoint(one.names)], UP)
            arguments.append(f"weights=({low}, {high})")
        usual = asdict(GraphRules(acyclic=graph.is_tree))
        arguments += [f"{key}={on}" for key, on in asdict(graph.rules).items() if on != usual[key]]
        yield f"edges = inp.{'tree' if graph.is_tree else 'graph'}({', '.join(arguments)})"
        body: list[str] = []
        for column in columns:
            for low in (low for low in column.lows if ends.intersection(low.names)):
                body += python.write_check(Relation(low, "<=", column.quantity))
            for high in (high for high in column.highs if ends.intersection(high.names)):
                body += python.write_check(Relation(column.quantity, "<=", high))
            body += self._writers[column.field].write_rules()
        if body:
            names = ", ".join(column.name for column in columns)
            yield from self._write_around(loop, f"for {names} in edges:", body)
