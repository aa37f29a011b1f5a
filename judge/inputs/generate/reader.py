"""A reader that makes up each value as the format asks for it."""

from __future__ import annotations

import builtins
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NoReturn

from checkers.reader import Float, Int, Reader
from checkers.structures import Edge, GraphRules
from judge.inputs.format import Format
from judge.inputs.generate.choosing import Chooser
from judge.inputs.generate.layout import find_row_width, starts_row
from judge.inputs.structure import Field, Kind, Read, Reading, Row, append_read, render_rows
from judge.inputs.values.numbers import UNBOUNDED

_USUAL_PLACES = 2
_ROWS_AT_ONCE = 1000
"""So few are rendered while they are in the processor's cache, and their memory is used again."""


class Refused(Exception):
    """The validator does not accept what has been generated."""

    def __init__(self, message: str, excess: Float = 1) -> None:
        super().__init__(message)
        self.excess = excess
        """How many times too large a derived value was, such as a sum of sizes."""


class InputAttempt:
    """The input so far. A reader shares it with the readers of its lines."""

    def __init__(self, format: Format, chooser: Chooser, max_volume: Int) -> None:
        self.format = format
        self.chooser = chooser
        self.sizes = chooser.sizes
        self.is_valid = False
        self.excess = 1.0
        """How many times too large it was. It is infinite past the limit on volume."""
        self.line = 0
        """The validator's line that refused it."""
        self._rendered: list[bytes] = []
        self._rows: list[Sequence[object]] = []
        """The values in each row that is not yet rendered."""
        self.values: list[object] = []
        """Those of the last row."""
        self.reading: Reading = []
        """It is empty unless the recipe wants it."""
        self.row: Row = []
        """The reads of the last row."""
        self.volume = 0
        self.max_volume = max_volume
        self.last: Read | None = None
        self.is_row_closed = True
        self.turns_left: dict[Field, Int] = {}
        self.wants_reading = chooser.recipe.wants_reading

    def begin_row(self) -> None:
        if not (self.values or self.row):
            self.reserve(1)
        if len(self._rows) >= _ROWS_AT_ONCE:
            self._render_rows()
        self.values, self.row = [], []
        self._rows.append(self.values)
        if self.wants_reading:
            self.reading.append(self.row)
        self.chooser.begin_row()

    def add_rows(self, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            self._render_rows()
            self._rows += rows[start : start + _ROWS_AT_ONCE]
            self.values = list(self._rows[-1])

    def drop_row(self) -> None:
        self._rows.pop()
        del self.reading[-1:]

    def add(self, read: Read) -> None:
        self.values += read.values
        append_read(self.row, read)

    def reserve(self, volume: Int) -> None:
        self.volume += volume
        if self.volume > self.max_volume:
            raise Refused("the input grows too large", excess=math.inf)

    def render(self) -> bytes:
        self._render_rows()
        return b"".join(self._rendered)

    def _render_rows(self) -> None:
        self._rendered.append(render_rows(self._rows))
        self._rows = []


class GeneratingReader(Reader):
    def __init__(self, attempt: InputAttempt) -> None:
        super().__init__(b"", "input", tighter=attempt.format.tighter)
        self._attempt = attempt
        self._chooser = attempt.chooser
        self._format = attempt.format
        self._tighter = attempt.format.tighter
        self._own_line: GeneratingReader | None = None
        self._skips_reads = False
        """Whether a field that is known to repeat adds only its values, and no `Read`."""

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "") -> Int:
        """This is called for each value of a large input, so it makes few calls of its own."""
        field, attempt = self._format.find_field(), self._attempt
        if not (type(low) is Int and type(high) is Int and low <= high) or name in self._tighter:
            low, high = self._settle_bounds(low, high, name)
        if self._skips_reads and field.repeats and attempt.volume < attempt.max_volume:
            value = self._chooser.choose_int(field, low, high)
            attempt.values.append(value)
            attempt.volume += 1
            attempt.last = None
            return value
        self._make_room(field, 1)
        value = self._chooser.choose_int(field, low, high)
        self._add(field, [value], low, high)
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        return self._add_list(self._format.find_field(), count, low, high, name)

    def float(
        self,
        low: Float | None = None,
        high: Float | None = None,
        name: str = "",
        places: Any = None,
    ) -> Float:
        field = self._format.find_field()
        digits = places[1] if isinstance(places, tuple) else places
        if digits is None:
            digits = _choose_places(low, high)
        minimum, maximum = self._settle_bounds(low, high, name, scale=10**digits)
        self._make_room(field, 1)
        (scaled,) = self._chooser.choose_ints(field, 1, minimum, maximum)
        text = format(Decimal(f"{scaled}e-{digits}"), "f")
        self._add(field, [text], low, high, "real")
        return builtins.float(text)

    def word(self, pattern: str | None = None, name: str = "") -> str:
        return self._generate_word(self._format.find_field(), pattern, name, may_hold_spaces=False)

    def text(self, pattern: str | None = None, name: str = "") -> str:
        line = self if self._is_line else self.line()
        return line._generate_word(self._format.find_field(), pattern, name, may_hold_spaces=True)

    def line(self) -> GeneratingReader:
        attempt = self._attempt
        if not self._own_line:
            self._own_line = GeneratingReader(attempt)
            self._own_line._is_line = True
            self._own_line._skips_reads = not attempt.wants_reading
        attempt.begin_row()
        attempt.is_row_closed = True
        return self._own_line

    def take_back_row(self) -> None:
        self._attempt.drop_row()

    def at_end(self) -> bool:
        """A loop that runs until the end has a size, as if a count had been read."""
        field, turns_left = self._format.find_field(), self._attempt.turns_left
        field.is_size = True
        if field not in turns_left:
            turns_left[field] = self._chooser.choose_size(field, 1, field.longest or UNBOUNDED)
        turns_left[field] -= 1
        if is_done := turns_left[field] < 0:
            del turns_left[field]
        return is_done

    def distinct(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        return self._add_list(self._format.find_field(), count, low, high, name, is_distinct=True)

    def sorted(
        self,
        count: Int,
        low: Int | None = None,
        high: Int | None = None,
        name: str = "",
        *,
        distinct: bool = False,
        reverse: bool = False,
    ) -> list[Int]:
        field = self._format.find_field()
        return self._add_list(field, count, low, high, name, distinct, -1 if reverse else 1)

    def within(self, value: Float, low: Float | None, high: Float | None, name: str = "") -> None:
        low, high = self._source.tighten(low, high, name)
        last = self._attempt.last
        is_length = last and last.kind == "word" and value == len(last.values[-1])
        if last and is_length and low != high and not self._format.states_lengths:
            self._attempt.sizes.note_longest(
                last.field, None if high is None else builtins.int(high)
            )
        try:
            super().within(value, low, high, name)
        except Refused as refusal:
            if high and value > high > 0 and low != high:
                refusal.excess = value / high
            raise

    def reject(self, message: str, index: Int = 0) -> NoReturn:
        raise Refused(message)

    def finish(self) -> None:
        """Nothing can be left over."""

    def _read_graph(
        self, n: Int, m: Int, weights: tuple[Int, Int] | None, rules: GraphRules
    ) -> list[Edge]:
        """The edges keep the rules by the way that they are generated, so they are not checked."""
        field, m = self._format.find_field(), max(0, m)
        field.repeats = True
        self._attempt.reserve(max(n, m * (3 if weights else 2)))  # each vertex takes a label
        edges: list[Edge] = list(islice(self._chooser.choose_edges(field, n, rules), m))
        if (
            len(edges) < m
            or (rules.connected and m < n - 1)
            or (rules.is_forest and m >= max(1, n))
        ):
            self.reject(f"no such graph on {n} vertices has {m} edges")
        attempt, columns = self._attempt, [(field, slice(2), rules.first, rules.first + n - 1)]
        if weights and edges:
            weight_field = self._format.find_field(is_weight=True)
            low, high = self._settle_bounds(*weights, "weight")
            generated = self._chooser.choose_list(weight_field, m, low, high)
            edges = [(u, v, weight) for (u, v), weight in zip(edges, generated, strict=True)]
            columns.append((weight_field, slice(2, 3), low, high))
        attempt.add_rows(edges)
        if attempt.wants_reading:
            attempt.reading += [
                [Read(own, list(edge[part]), low, high) for own, part, low, high in columns]
                for edge in edges
            ]
        attempt.is_row_closed = True
        return edges

    def _add_list(
        self,
        field: Field,
        count: Int,
        low: Int | None,
        high: Int | None,
        name: str,
        is_distinct: bool = False,
        order: Int = 0,
    ) -> list[Int]:
        """`order` is 1 if the values must rise, and -1 if they must fall."""
        if count > 0:
            low, high = self._settle_bounds(low, high, name)
        else:
            count = low = high = 0
        self._make_room(field, count)
        choose = self._chooser.choose_distinct if is_distinct else self._chooser.choose_ints
        values = choose(field, count, low, high)
        if len(values) < count:
            message = f"there are no {count} distinct values of {name or 'the number'}"
            raise Refused(message, excess=count / len(values))
        if order:
            values.sort(reverse=order < 0)
        self._add(field, values, low, high)
        return values

    def _generate_word(
        self, field: Field, pattern: str | None, name: str, may_hold_spaces: bool
    ) -> str:
        self._make_room(field, 1)
        word = self._chooser.choose_word(field, pattern, may_hold_spaces)
        self._attempt.reserve(len(word) // 4)
        self._add(field, [word], None, None, "word")
        is_a_token = may_hold_spaces or word.split() == [word]
        if not is_a_token or (pattern is not None and not re.fullmatch(pattern, word)):
            self.reject(f"{name or 'the text'} does not match {pattern}")
        return word

    def _settle_bounds(self, low: Any, high: Any, name: str, scale: Int = 1) -> tuple[Int, Int]:
        """Returns two integers. Real numbers are generated as `scale` times themselves."""
        if name in self._tighter:
            low, high = self._source.tighten(low, high, name)
        if type(low) is type(high) is Int and low <= high:  # nearly always, and many times a second
            return low * scale, high * scale
        if low is None or low == -math.inf:
            low = min(0, high or 0) - UNBOUNDED
        if high is None or high == math.inf:
            high = max(low, 0) + UNBOUNDED
        minimum, maximum = math.ceil(low * scale), math.floor(high * scale)
        if minimum > maximum:
            self.reject(f"{name or 'the number'} has no value from {low} to {high}")
        return minimum, maximum

    def _make_room(self, field: Field, volume: Int) -> None:
        attempt = self._attempt
        attempt.reserve(volume)
        if attempt.sizes.foreseen > attempt.max_volume:
            attempt.reserve(attempt.sizes.foreseen)
        if not self._is_line:
            self._format.is_read_by_lines = False
            recent = self._attempt.sizes.recent
            if attempt.is_row_closed or starts_row(field, volume, attempt.row, recent):
                attempt.begin_row()
            attempt.is_row_closed = False

    def _add(
        self, field: Field, values: list[Any], low: Any, high: Any, kind: Kind = "int"
    ) -> None:
        attempt = self._attempt
        if self._skips_reads and field.repeats and kind != "word":  # `within` asks for a word
            attempt.values += values
            attempt.last = None
            return
        read = attempt.last = Read(field, list(values), low, high, kind)
        if self._is_line or not field.wraps or len(values) < 2:
            attempt.add(read)
            return
        width = find_row_width(field, attempt.sizes.recent)
        for start in range(0, len(values), width):
            if start:
                attempt.begin_row()
            attempt.add(read._replace(values=values[start : start + width]))


def _choose_places(low: Float | None, high: Float | None) -> Int:
    """A narrow range of real numbers needs more digits after the point."""
    if low is not None and high is not None and 0 < high - low < 1:
        return _USUAL_PLACES - math.floor(math.log10(high - low))
    return _USUAL_PLACES
