"""The format that a grammar states. It makes the calls that a validator for it would make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from checkers.reader import Reader
from judge.inputs.format import Format
from judge.inputs.generate.reader import GeneratingReader, Refused
from judge.inputs.grammar import (
    INDEX,
    Choice,
    Grammar,
    GrammarField,
    Line,
    Repeat,
    RowRules,
    Term,
    TextLimits,
    Until,
    list_fields,
)
from judge.inputs.structure import Field

_MAX_RETRIES = 200

Values = dict[GrammarField, Any]
"""The last value of each field that is in scope."""


class GrammarFormat(Format):
    states_lengths = True

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(tighter={})
        self.grammar = grammar
        self._field = self._weight = Field()
        self._ends: dict[Field, Field] = {}
        """For each text, what is read to find its end."""
        self._sums: Counter[GrammarField] = Counter()
        for number, field in enumerate(list_fields(grammar), 1):
            field.number = number

    def read(self, reader: Reader) -> None:
        self._sums.clear()
        self._read_block(reader, self.grammar, {})

    def find_field(self, is_weight: bool = False) -> Field:
        return self._weight if is_weight else self._field

    def _read_block(self, reader: Reader, grammar: Grammar, scope: Values) -> None:
        for node in grammar:
            if isinstance(node, Repeat):
                self._read_repeat(reader, node, dict(scope))
                continue
            line = reader.line()
            if isinstance(node, Choice):
                node = node.forms[self._read_value(line, node.key, scope)]
            self._read_fields(line, node.fields, scope)

    def _read_repeat(self, reader: Reader, repeat: Repeat, scope: Values) -> None:
        if isinstance(repeat.count, Term):
            self._read_counted(reader, repeat, repeat.count.evaluate(scope) or 0, scope)
        elif repeat.count is Until.ZEROS:
            self._read_until_zeros(reader, repeat, scope)
        else:
            self._field = repeat.end
            while not reader.at_end():
                self._read_block(reader, repeat.body, scope)
                self._field = repeat.end

    def _read_counted(self, reader: Reader, repeat: Repeat, rows: int, scope: Values) -> None:
        if repeat.rules != RowRules():
            self._read_ruled_rows(reader, repeat, rows, scope)
            return
        if not (repeat.graph and repeat.row):
            for index in range(1, rows + 1):
                scope[INDEX] = index
                self._read_block(reader, repeat.body, scope)
            return
        self._field, _, *others = repeat.row.fields
        weights = None
        if others:
            self._weight, weights = others[0], others[0].evaluate_bounds(scope)
        vertices, rules = repeat.graph
        reader.graph(scope[vertices], rows, weights=weights, **asdict(rules))

    def _read_ruled_rows(self, reader: Reader, repeat: Repeat, rows: int, scope: Values) -> None:
        """A row that was generated and breaks a rule is generated again."""
        keys: set[object] = set()
        index, retries = 1, 0
        while index <= rows:
            row = {**scope, INDEX: index}
            self._read_block(reader, repeat.body, row)
            if repeat.rules.allows(row, keys):
                keys.add(repeat.rules.make_key(row))
                scope, index, retries = row, index + 1, 0
            elif not isinstance(reader, GeneratingReader):
                reader.reject("a row is repeated, or has two equal values")
            elif (retries := retries + 1) > _MAX_RETRIES:
                raise Refused("there are not so many different rows", excess=(rows + 1) / index)
            else:
                reader.take_back_row()

    def _read_until_zeros(self, reader: Reader, repeat: Repeat, scope: Values) -> None:
        header, *rest = repeat.body
        assert isinstance(header, Line)
        first, *others = header.fields
        while True:
            line = reader.line()
            self._field = first
            scope[first] = line.int(0, first.high.evaluate(scope, min))
            if not scope[first]:
                self._read_array(line, repeat.end, scope)
                return
            self._add_to_sum(line, first, scope[first])
            self._read_fields(line, others, scope)
            self._read_block(reader, tuple(rest), scope)

    def _read_fields(self, line: Reader, fields: Sequence[GrammarField], scope: Values) -> None:
        for field in fields:
            if field.count:
                self._read_array(line, field, scope)
            else:
                scope[field] = self._read_value(line, field, scope)
                self._add_to_sum(line, field, scope[field])

    def _read_array(self, line: Reader, field: GrammarField, scope: Values) -> None:
        assert field.count
        items = field.count.evaluate(scope) or 0
        if field.pattern or field.places or field.follows_index:
            for index in range(1, items + 1):
                self._read_value(line, field, {**scope, INDEX: index})
            return
        self._field = field
        low, high = field.evaluate_bounds(scope)
        if field.order:
            line.sorted(items, low, high, distinct=field.is_distinct, reverse=field.order < 0)
        elif field.is_distinct:
            line.distinct(items, low, high)
        else:
            line.ints(items, low, high)

    def _read_value(self, line: Reader, field: GrammarField, scope: Values) -> Any:
        self._field = field
        if field.text_limits:
            return self._read_words(line, field, field.text_limits)
        if pattern := field.pattern:
            if field.length:
                pattern += f"{{{field.length.evaluate(scope)}}}"
            return line.text(pattern) if field.is_text else line.word(pattern)
        if field.places:
            return line.float(*field.evaluate_bounds(scope), places=field.places)
        return line.int(*field.evaluate_bounds(scope))

    def _read_words(self, line: Reader, field: GrammarField, limits: TextLimits) -> str:
        words, end = [], self._ends.setdefault(field, Field(longest=limits.words))
        self._field = end
        while not line.at_end():
            self._field = field
            words.append(line.word(field.pattern))
            self._field = end
        text = " ".join(words)
        line.within(len(words), 1, limits.words, "the number of words")
        line.within(len(text), 1, limits.letters)
        return text

    def _add_to_sum(self, line: Reader, field: GrammarField, value: int) -> None:
        if field.max_sum:
            self._sums[field] += value
            line.within(self._sums[field], None, field.max_sum, "the sum of a size over all cases")
