"""Writes a guess as the source of a validator, as a person would have written it."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from checkers.structures import GraphRules
from judge.guess.expressions import Expression, Relation, call, named, spell_number
from judge.guess.model import POSITION, Guess, GuessedGraph, Variable
from judge.inputs.grammar import Choice, Grammar, Line, Repeat, Term, Until
from judge.inputs.probe.limits import DOWN, UP
from judge.inputs.validators import ValidatorFormat
from judge.quoting import printable

_INDENT = "    "
_WIDTH = 100

Lines = Iterator[str]


def write_validator(guess: Guess, heading: str = "", todos: Sequence[str] = ()) -> str:
    """The heading and each thing that is left to do become comments."""
    head = [f"# {line}" for line in textwrap.wrap(printable(heading), _WIDTH - 2)]
    for todo in todos:
        head += textwrap.wrap(
            printable(todo), _WIDTH, initial_indent="# TODO: ", subsequent_indent="#   "
        )
    body = _indent(_Writer(guess).write_all())
    start = ["from checkers import validator", "", "", "@validator", "def validate(inp):"]
    return "\n".join([*head, *start, *body]) + "\n"


def compile_validator(guess: Guess) -> ValidatorFormat:
    """The source holds nothing of the statement but names, numbers and quoted characters."""
    module: dict[str, Any] = {"__name__": "validator"}
    exec(write_validator(guess), module)
    return ValidatorFormat(module["validate"].function, {})


def combine(bounds: Sequence[Expression], direction: int) -> Expression:
    """Returns the tightest of them."""
    ordered = sorted(bounds, key=lambda bound: not bound.terms)
    return call("min" if direction == UP else "max", *ordered) if len(bounds) > 1 else bounds[0]


def is_permutation(guess: Guess, variable: Variable) -> bool:
    if not (variable.is_distinct and variable.is_integer) or variable.order:
        return False
    low, high = combine(variable.lows, DOWN), combine(variable.highs, UP)
    return low in (Expression(0), Expression(1)) and high - low + 1 == guess.count_items(variable)


class _Writer:
    def __init__(self, guess: Guess) -> None:
        self._guess = guess
        counts = [guess.express(one.count) for one in guess.loops if isinstance(one.count, Term)]
        counts += [graph.vertices for graph in guess.graphs.values()]
        self._used = {name for count in counts for name in count.names}
        for variable in guess:
            count = variable.field.count and guess.express(variable.field.count)
            expressions = filter(
                None, (count, variable.length, *variable.sums, *variable.sums.values())
            )
            self._used.update(name for one in expressions for name in one.names)
            self._used.update(self._list_needs(variable))

    def write_all(self) -> Lines:
        sums = [pair for one in self._guess if one.path for pair in one.sums.items()]
        yield from (f"{_name_total(term)} = 0" for term, _ in dict(sums).items())
        yield from self._write_block(self._guess.grammar)
        for term, maximum in dict(sums).items():
            if not maximum.terms:
                yield _write_sum_check(_name_total(term), term, maximum)

    def _list_needs(self, variable: Variable) -> set[str]:
        """Returns the names that its bounds and checks use."""
        rules = (*variable.lows, *variable.highs, *variable.checks)
        return {name for rule in rules for name in rule.names}

    def _write_block(self, grammar: Grammar) -> Lines:
        for node in grammar:
            if isinstance(node, Repeat):
                yield from self._write_loop(node)
            elif isinstance(node, Choice):
                yield from self._write_choice(node)
            else:
                yield from self._write_line(node)

    def _write_line(self, line: Line) -> Lines:
        variables = [self._guess.variables[field] for field in line.fields]
        if len(variables) == 1 and not self._is_read_by_items(variables[0]):
            yield from self._write_variable(variables[0], "inp.line()")
            return
        yield "line = inp.line()" if variables else "inp.line()"
        for variable in variables:
            yield from self._write_variable(variable, "line")

    def _write_choice(self, choice: Choice) -> Lines:
        yield "line = inp.line()"
        yield f'kind = line.word({_quote(_spell_choices(list(choice.forms)))}, "kind")'
        forms = [(key, form) for key, form in choice.forms.items() if form.fields]
        for number, (key, form) in enumerate(forms):
            yield f"{'elif' if number else 'if'} kind == {_quote(key)}:"
            for field in form.fields:
                yield from _indent(self._write_variable(self._guess.variables[field], "line"))

    def _write_loop(self, loop: Repeat) -> Lines:
        guess = self._guess
        if loop in guess.graphs:
            yield from self._write_graph(loop, guess.graphs[loop])
            return
        if not isinstance(loop.count, Term):
            yield from self._write_cases(loop)
            return
        columns = [one for one in guess.list_columns(loop) if one.rows]
        key = guess.keys.get(loop, [])
        self._used.update(variable.name for variable in key)
        yield from (line for variable in columns for line in self._write_before_items(variable))
        if key:
            yield "seen = set()"
        yield self._write_for(guess.express(loop.count), columns)
        yield from _indent(self._write_block(loop.body))
        if key:
            row = f"({', '.join(variable.name for variable in key)})"
            yield from _indent(_write_unseen(row, "seen"))
        yield from (line for variable in columns for line in _write_letter_counts(variable))

    def _write_cases(self, loop: Repeat) -> Lines:
        """Nothing counts them: they run to the end of the input, or to a line of zeros."""
        body = list(self._write_block(loop.body))
        if loop.count is Until.ZEROS:
            body = list(self._write_until_zeros(loop))
        yield "cases = 0"
        yield "while True:" if loop.count is Until.ZEROS else "while not inp.at_end():"
        yield from _indent([*body, "cases += 1"])
        yield f'inp.within(cases, 1, {spell_number(self._guess.max_cases or 10)}, "cases")'

    def _write_until_zeros(self, loop: Repeat) -> Lines:
        header, *rest = loop.body
        assert isinstance(header, Line) and loop.end.count
        first, *others = (self._guess.variables[field] for field in header.fields)
        name, high = first.name, combine(first.highs, UP)
        yield "line = inp.line()"
        yield f'{name} = line.int(0, {high}, "{name}")'
        yield f"if {name} == 0:"
        if zeros := loop.end.count.offset:
            yield f"{_INDENT}line.ints({zeros}, 0, 0)"
        yield f"{_INDENT}break"
        if (low := combine(first.lows, DOWN)).constant > 1:
            yield f"inp.within({name}, {low}, None)"
        yield from self._write_rules(first)
        for variable in others:
            yield from self._write_variable(variable, "line")
        yield from self._write_block(tuple(rest))

    def _write_graph(self, loop: Repeat, graph: GuessedGraph) -> Lines:
        start, end, *weights = self._guess.list_columns(loop)
        assert isinstance(loop.count, Term)
        arguments = [str(graph.vertices)]
        if not graph.is_tree:
            arguments.append(str(self._guess.express(loop.count)))
        ends = {start.name, end.name}
        for weight in weights:
            low, high = (
                combine([one for one in bounds if ends.isdisjoint(one.names)], direction)
                for bounds, direction in ((weight.lows, DOWN), (weight.highs, UP))
            )
            arguments.append(f"weights=({low}, {high})")
        usual = asdict(GraphRules(acyclic=graph.is_tree))
        arguments += [
            f"{key}={value}" for key, value in asdict(graph.rules).items() if value != usual[key]
        ]
        edges = f"inp.{'tree' if graph.is_tree else 'graph'}({', '.join(arguments)})"
        rules = []
        for column in (start, end, *weights):
            yield from self._write_before_items(column)
            for low in (low for low in column.lows if ends.intersection(low.names)):
                rules += _write_check(Relation(low, "<=", column.quantity))
            for high in (high for high in column.highs if ends.intersection(high.names)):
                rules += _write_check(Relation(column.quantity, "<=", high))
            rules += self._write_rules(column)
        if rules:
            yield f"for {', '.join(one.name for one in (start, end, *weights))} in {edges}:"
        yield from _indent(rules) if rules else [edges]

    def _write_variable(self, variable: Variable, reader: str) -> Lines:
        if not variable.field.count:
            yield from self._write_value(variable, reader)
            return
        count, name = self._guess.express(variable.field.count), variable.name
        if self._is_read_by_items(variable):
            yield from self._write_before_items(variable)
            yield self._write_for(count, [variable])
            yield from _indent(self._write_value(variable, reader))
            return
        method, bounds, options = "ints", f"{_write_bounds(variable)}, ", ""
        if is_permutation(self._guess, variable):
            method, bounds = "permutation", ""
            options = "" if variable.lows[0].constant else ", first=0"
        elif variable.order:
            method = "sorted"
            options = ", distinct=True" * variable.is_distinct + ", reverse=True" * (
                variable.order < 0
            )
        elif variable.is_distinct:
            method = "distinct"
        yield self._assign(variable, f'{reader}.{method}({count}, {bounds}"{name}"{options})')
        for term, maximum in variable.sums.items():
            yield from _write_sum(variable, f"sum({name})", term, maximum)

    def _is_read_by_items(self, variable: Variable) -> bool:
        if not variable.field.count:
            return False
        has_own_sums = any(term != variable.quantity for term in variable.sums)
        varies = self._uses_position(variable) or variable.checks or has_own_sums
        return bool(varies) or not variable.is_integer

    def _list_arrays_used(self, variable: Variable) -> list[str]:
        visible, needs = self._guess.find_visible(variable), self._list_needs(variable)
        others = (one for one in visible.values() if one is not variable)
        return [one.name for one in others if one.field.count and one.name in needs]

    def _uses_position(self, variable: Variable) -> bool:
        is_a_value = POSITION in self._guess.find_visible(variable)
        is_needed = POSITION in self._list_needs(variable) and not is_a_value
        return is_needed or bool(self._list_arrays_used(variable))

    def _write_for(self, count: Expression, variables: Sequence[Variable]) -> str:
        first = next((one.first_position for one in variables if self._uses_position(one)), None)
        if first is None:
            return f"for _ in range({count}):"
        return f"for {POSITION} in range({f'{first}, ' if first else ''}{count + first}):"

    def _write_before_items(self, variable: Variable) -> Lines:
        if variable.order:
            bounds = variable.lows if variable.order == UP else variable.highs
            fixed = [
                bound for bound in bounds if not set(bound.names) & self._list_row_names(variable)
            ]
            start = combine(fixed or [Expression(min(variable.list_values()))], -variable.order)
            yield f"{variable.name} = {start - variable.order * variable.is_distinct}"
        elif variable.is_distinct:
            yield f"seen_{variable.name} = set()"
        if variable.letter_counts:
            yield 'cells = ""'

    def _list_row_names(self, variable: Variable) -> set[str]:
        return {POSITION, *(one.name for one in self._guess if one.is_listed)}

    def _write_value(self, variable: Variable, reader: str) -> Lines:
        name = variable.name
        if variable.is_word:
            method = "text" if variable.field.is_text else "word"
            yield self._assign(variable, f'{reader}.{method}({_write_pattern(variable)}, "{name}")')
            if variable.alphabet and not variable.length:
                yield f'inp.within(len({name}), {_write_bounds(variable)}, "length of {name}")'
        elif variable.places:
            bounds = _write_bounds(variable)
            fewest, most = variable.places
            places = most if fewest == most else (fewest, most)
            yield self._assign(variable, f'{reader}.float({bounds}, "{name}", places={places})')
        else:
            bounds = _write_bounds(variable, is_after_previous=bool(variable.order))
            for array in self._list_arrays_used(variable):
                bounds = re.sub(
                    rf"\b{array}\b", f"{array}[{named(POSITION) - variable.first_position}]", bounds
                )
            yield self._assign(variable, f'{reader}.int({bounds}, "{name}")')
        yield from self._write_rules(variable)

    def _write_rules(self, variable: Variable) -> Lines:
        name = variable.name
        for check in variable.checks:
            for line in _write_check(check):
                for array in self._list_arrays_used(variable):
                    line = re.sub(
                        rf"\b{array}\b",
                        f"{array}[{named(POSITION) - variable.first_position}]",
                        line,
                    )
                yield line
        if variable.is_distinct and not variable.order:
            yield from _write_unseen(name, f"seen_{name}")
        if variable.letter_counts:
            yield f"cells += {name}"
        for term, maximum in variable.sums.items():
            yield from _write_sum(variable, str(term), term, maximum)

    def _assign(self, variable: Variable, value: str) -> str:
        has_rules = variable.is_distinct or variable.order or variable.letter_counts
        is_measured = variable.alphabet and not variable.length
        is_read_whole = variable.field.count and not self._is_read_by_items(variable)
        is_needed = variable.name in self._used or is_measured or (has_rules and not is_read_whole)
        return f"{variable.name} = {value}" if is_needed else value


def _write_bounds(variable: Variable, is_after_previous: bool = False) -> str:
    lows, highs = variable.lows, variable.highs
    if is_after_previous:
        previous = named(variable.name) + variable.order * variable.is_distinct
        if variable.order == UP:
            lows = [previous, *(low for low in lows if low.terms)]
        else:
            highs = [previous, *(high for high in highs if high.terms)]
    return f"{combine(lows, DOWN)}, {combine(highs, UP)}"


def _write_pattern(variable: Variable) -> str:
    if not variable.alphabet:
        return _quote(_spell_choices(variable.choices))
    if not variable.length:
        return _quote(f"[{variable.alphabet}]+")
    alphabet = variable.alphabet.replace("{", "{{").replace("}", "}}")
    return "f" + _quote(f"[{alphabet}]{{{{{{{variable.length}}}}}}}")


def _spell_choices(words: Sequence[str]) -> str:
    return "|".join(re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", word) for word in words)


def _write_check(check: Relation) -> Lines:
    left, operator, right = check
    if operator == "<=" and not right.terms:
        yield f'inp.within({left}, None, {right}, "{left}")'
        return
    opposite = {"<=": ">", "<": ">=", "!=": "==", "==": "!="}[operator]
    yield f"if {left} {opposite} {right}:"
    yield f'{_INDENT}inp.reject("expected {check}")'


def _write_unseen(value: str, seen: str) -> Lines:
    yield f"if {value} in {seen}:"
    yield f'{_INDENT}inp.reject("{value} is repeated")'
    yield f"{seen}.add({value})"


def _write_letter_counts(variable: Variable) -> Lines:
    for letter, count in variable.letter_counts.items():
        name = _quote(f"the number of {letter}")
        yield f"inp.within(cells.count({_quote(letter)}), {count}, {count}, {name})"


def _write_sum(variable: Variable, added: str, term: Expression, maximum: Expression) -> Lines:
    """A maximum that is no constant may be out of scope later, so it is checked at once."""
    if not variable.path:
        yield _write_sum_check(added, term, maximum)
        return
    yield f"{_name_total(term)} += {added}"
    if maximum.terms:
        yield _write_sum_check(_name_total(term), term, maximum)


def _write_sum_check(total: str, term: Expression, maximum: Expression) -> str:
    return f'inp.within({total}, None, {maximum}, "sum of {term}")'


def _name_total(term: Expression) -> str:
    return "_".join(["sum", *re.findall(r"\w+", str(term))])


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _indent(lines: Lines | Sequence[str]) -> Lines:
    return (_INDENT + line for line in lines)
