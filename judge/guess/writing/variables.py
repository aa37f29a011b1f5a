"""Writes the lines of a validator that read one variable, and check its rules."""

import re
from collections.abc import Sequence

from judge.guess.expressions import Expression, named
from judge.guess.model import POSITION, Guess, Variable, combine
from judge.guess.writing import python
from judge.guess.writing.python import Lines, indent, quote
from judge.inputs.probe.limits import DOWN, UP


class VariableWriter:
    def __init__(self, guess: Guess, variable: Variable) -> None:
        self._guess = guess
        self.variable = variable
        self._name = variable.name
        visible = guess.find_visible(variable)
        needs = {name for bound in (*variable.lows, *variable.highs) for name in bound.names}
        needs.update(name for check in variable.checks for name in check.names)
        others = (one for one in visible.values() if one is not variable and one.name in needs)
        self._item_names = {
            one.name: f"{one.name}[{named(POSITION) - variable.first_position}]"
            for one in others
            if one.field.count
        }
        """Each earlier array that it is compared with, and its item at the same position."""
        self.needs_position = POSITION in needs - set(visible) or bool(self._item_names)

    @property
    def reads_by_items(self) -> bool:
        """Whether it is an array that no single call of the reader can read."""
        variable = self.variable
        sums_another = any(term != variable.quantity for term in variable.sums)
        is_plain = variable.is_integer and not (self.needs_position or variable.checks)
        return bool(variable.field.count) and (sums_another or not is_plain)

    def write(self, reader: str) -> Lines:
        variable = self.variable
        if self._guess.is_bounded_by_samples(variable):
            yield f"# TODO: the bounds of {self._name} are only those of the samples"
        if not variable.field.count:
            yield from self._write_value(reader)
        elif self.reads_by_items:
            yield from self.write_before_items()
            yield write_for(self._guess.express(variable.field.count), [self])
            yield from indent(self._write_value(reader))
        else:
            yield f"{self._name} = {reader}.{self._write_array_call()}"
            for check in variable.first_checks:
                yield from python.write_check(check)
            yield from self._write_sums(f"sum({self._name})")

    def write_before_items(self) -> Lines:
        variable = self.variable
        if variable.order:  # its name holds the item before
            bounds = variable.lows if variable.order == UP else variable.highs
            varying = {POSITION, *(one.name for one in self._guess if one.is_listed)}
            fixed = [bound for bound in bounds if varying.isdisjoint(bound.names)]
            start = combine(fixed or [Expression(variable.list_values()[0])], -variable.order)
            yield f"{self._name} = {start - variable.order * variable.is_distinct}"
        elif variable.is_distinct:
            yield f"seen_{self._name} = set()"
        if variable.letter_counts and variable.is_grid:
            yield 'cells = ""'

    def write_rules(self) -> Lines:
        variable, name = self.variable, self._name
        for check in variable.checks:
            yield from python.write_check(check.map(self._index_arrays))
        if variable.is_distinct and not variable.order:
            yield from python.write_unseen(name, f"seen_{name}")
        if variable.letter_counts:
            yield from [f"cells += {name}"] if variable.is_grid else self._write_letter_counts(name)
        yield from self._write_sums()

    def write_after_rows(self) -> Lines:
        if self.variable.is_grid:
            yield from self._write_letter_counts("cells")

    def _write_array_call(self) -> str:
        variable, name = self.variable, quote(self._name)
        count = self._guess.count_items(variable)
        if self._guess.is_permutation(variable):
            return f"permutation({count}, {name}{'' if variable.lows[0].constant else ', first=0'})"
        arguments = f"{count}, {self._write_bounds()}, {name}"
        if not variable.order:
            return f"{'distinct' if variable.is_distinct else 'ints'}({arguments})"
        options = {"distinct": variable.is_distinct, "reverse": variable.order == DOWN}
        return f"sorted({arguments}{''.join(f', {key}=True' for key in options if options[key])})"

    def _write_value(self, reader: str) -> Lines:
        variable, name = self.variable, self._name
        if variable.is_word:
            method = "text" if variable.field.is_text else "word"
            yield f'{name} = {reader}.{method}({self._write_pattern()}, "{name}")'
            if variable.alphabet and not variable.length:
                yield f'inp.within(len({name}), {self._write_bounds()}, "length of {name}")'
        elif variable.places:
            fewest, most = variable.places
            places = most if fewest == most else (fewest, most)
            yield f'{name} = {reader}.float({self._write_bounds()}, "{name}", places={places})'
        else:
            bounds = self._write_bounds(follows_previous=bool(variable.order))
            yield f'{name} = {reader}.int({bounds}, "{name}")'
        yield from self.write_rules()

    def _write_bounds(self, follows_previous: bool = False) -> str:
        variable = self.variable
        bounds = {DOWN: variable.lows, UP: variable.highs}
        if follows_previous:
            previous = named(self._name) + variable.order * variable.is_distinct
            varying = (bound for bound in bounds[-variable.order] if bound.terms)
            bounds[-variable.order] = [previous, *varying]
        return ", ".join(str(self._index_arrays(combine(bounds[end], end))) for end in (DOWN, UP))

    def _write_pattern(self) -> str:
        variable, alphabet = self.variable, self.variable.alphabet
        if not alphabet:
            return python.quote_choices(variable.choices)
        if not (variable.length or variable.alphabet_size):
            return quote(f"[{alphabet}]+")
        if variable.length and not (variable.length.terms or variable.alphabet_size):
            return quote(f"[{alphabet}]{{{variable.length.constant}}}")
        if variable.alphabet_size:
            last = f"chr({ord(alphabet[0]) - 1} + {variable.alphabet_size})"
            alphabet = f"{alphabet[0]}-{{{last}}}"
        else:
            alphabet = alphabet.replace("{", "{{").replace("}", "}}")
        repetition = "{{{" + str(variable.length) + "}}}" if variable.length else "+"
        return "f" + quote(f"[{alphabet}]{repetition}")

    def _write_letter_counts(self, text: str) -> Lines:
        for letter, (least, most) in self.variable.letter_counts.items():
            name = quote(f"the number of {letter}")
            yield f"inp.within({text}.count({quote(letter)}), {least}, {most}, {name})"

    def _write_sums(self, of_array: str = "") -> Lines:
        """A maximum that is no constant may be out of scope later, so it is checked at once."""
        for term, maximum in self.variable.sums.items():
            if of_array and not self.variable.path:
                yield write_sum_check(of_array, term, maximum)
                continue
            yield f"{name_total(term)} += {of_array or term}"
            if maximum.terms:
                yield write_sum_check(name_total(term), term, maximum)

    def _index_arrays(self, expression: Expression) -> Expression:
        return expression.rename(self._item_names)


def write_for(count: Expression, writers: Sequence[VariableWriter]) -> str:
    first = next((one.variable.first_position for one in writers if one.needs_position), None)
    if first is None:
        return f"for _ in range({count}):"
    return f"for {POSITION} in range({f'{first}, ' if first else ''}{count + first}):"


def write_sum_check(total: str, term: Expression, maximum: Expression) -> str:
    return f'inp.within({total}, None, {maximum}, "sum of {term}")'


def name_total(term: Expression) -> str:
    return "_".join(["sum", *re.findall(r"\w+", str(term))])
