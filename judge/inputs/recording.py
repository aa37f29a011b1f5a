"""Runs a validator on an input that exists, and records how it reads that."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from checkers.reader import Float, Int, Ranges, Reader
from judge.inputs.fields import Field, Fields, Read, Reading, append_read, render
from judge.inputs.patterns import list_letters


class Format:
    """A validator, with a group's bounds and with the fields that it has been seen to read."""

    def __init__(self, validate: Callable[[Reader], object], tighter: Ranges) -> None:
        self.tighter = tighter
        self.fields = Fields()
        self._validate = validate

    def run(self, reader: Reader) -> None:
        self.fields.entry = sys._getframe()
        self._validate(reader)
        reader.finish()

    def accepts(self, text: bytes) -> bool:
        """A validator may well crash on an input that its author never thought of."""
        try:
            self.run(Reader(text, "input", strict=True, tighter=self.tighter))
        except Exception:
            return False
        return True

    def record(self, text: bytes) -> Reading | None:
        """Returns None if the input is not valid."""
        reader = _RecordingReader(text, self)
        try:
            self.run(reader)
        except Exception:
            return None
        return reader.reading if render(reader.reading) == text else None


class _RecordingReader(Reader):
    def __init__(self, text: bytes, format: Format) -> None:
        super().__init__(text, "input", strict=True, tighter=format.tighter)
        self._fields = format.fields
        self._line_ends = [found.start() for found in re.finditer(b"\n", text)]
        self.reading: Reading = [[] for _ in self._line_ends]
        self._is_reading_many = False

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "") -> Int:
        value = super().int(low, high, name)
        if not self._is_reading_many:
            self._add(
                Read(self._fields.find_calling_field(), [value], *self._narrow(low, high, name))
            )
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        self._is_reading_many = True
        values = super().ints(count, low, high, name)
        self._is_reading_many = False
        field, bounds = self._fields.find_calling_field(), self._narrow(low, high, name)
        offset, taken = self._last_read, 0
        for piece in self._data[offset : self._position].split(b"\n"):
            if (width := len(piece.split())) or not values:
                field.wraps |= taken > 0
                self._add(Read(field, values[taken : taken + width], *bounds), offset)
            offset, taken = offset + len(piece) + 1, taken + width
        return values

    def float(
        self,
        low: Float | None = None,
        high: Float | None = None,
        name: str = "",
        places: Any = None,
    ) -> Float:
        value = super().float(low, high, name, places)
        text = self._data[self._last_read : self._position].decode()
        self._add(
            Read(self._fields.find_calling_field(), [text], *self._narrow(low, high, name), "real")
        )
        return value

    def word(self, pattern: str | None = None, name: str = "") -> str:
        return self._add_word(
            self._fields.find_calling_field(), super().word(pattern, name), pattern
        )

    def text(self, pattern: str | None = None, name: str = "") -> str:
        line = self if self._is_line else self.line()
        assert isinstance(line, _RecordingReader)
        return line._add_word(
            self._fields.find_calling_field(), Reader.text(line, pattern, name), pattern
        )

    def _line_type(self) -> type[Reader]:
        return _RecordingReader

    def _narrow(self, low: Any, high: Any, name: str) -> tuple[Any, Any]:
        return self._tighten(low, high, name) if name in self._tighter else (low, high)

    def _add_word(self, field: Field, word: str, pattern: str | None) -> str:
        letters = list_letters(pattern) if pattern else word
        field.alphabet = "".join(dict.fromkeys(field.alphabet + letters))
        self._add(Read(field, [word], kind="word"))
        return word

    def _note_layout(self, field: Field, row: Int) -> None:
        own_row = self.reading[row]
        if before := own_row or (row and self.reading[row - 1]):
            seen = field.starts_row_after.setdefault(before[-1].field, set())
            seen.add(not own_row)
            field.wraps |= before[-1].field is field and len(seen) > 1

    def _add(self, read: Read, offset: Int | None = None) -> None:
        row = bisect_left(self._line_ends, self._last_read if offset is None else offset)
        if row < len(self.reading):
            self._note_layout(read.field, row)
            append_read(self.reading[row], read)
