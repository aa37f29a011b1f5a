"""What every format can do: tell whether a text is valid, and record how it reads that."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from typing import Any

from checkers.reader import Float, Int, Ranges, Reader
from judge.inputs.structure import Field, Read, Reading, append_read, render
from judge.inputs.values.patterns import list_letters


class Format(ABC):
    can_generate = True
    """Whether it knows enough to make an input from nothing."""

    states_lengths = False
    """Whether each word's pattern has its length. If not, a `within` may bound that."""

    def __init__(self, tighter: Ranges) -> None:
        """`tighter` holds a group's bounds."""
        self.tighter = tighter
        self.is_read_by_lines = True

    @abstractmethod
    def read(self, reader: Reader) -> None:
        """Asks the reader for one whole input. It raises an exception if that is not valid."""

    @abstractmethod
    def find_field(self, is_weight: bool = False) -> Field:
        """Returns the field that is being read. A graph has a second one, for its weights."""

    def accepts(self, text: bytes) -> bool:
        return self._reads_whole(Reader(text, "input", strict=True, tighter=self.tighter))

    def record(self, text: bytes) -> Reading | None:
        """Returns None if the input is not valid."""
        reader = _RecordingReader(text, self)
        is_recorded = self._reads_whole(reader) and render(reader.reading) == text
        return reader.reading if is_recorded else None

    def _reads_whole(self, reader: Reader) -> bool:
        """A validator may well crash on an input that its author never thought of."""
        try:
            self.read(reader)
            reader.finish()
        except Exception:
            return False
        return True


class _RecordingReader(Reader):
    def __init__(self, text: bytes, format: Format) -> None:
        super().__init__(text, "input", strict=True, tighter=format.tighter)
        self._format = format
        self._line_ends = [found.start() for found in re.finditer(b"\n", text)]
        self.reading: Reading = [[] for _ in self._line_ends]
        self._is_reading_many = False

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "") -> Int:
        value = super().int(low, high, name)
        if not self._is_reading_many:
            self._add(
                Read(self._format.find_field(), [value], *self._source.tighten(low, high, name))
            )
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        self._is_reading_many = True
        values = super().ints(count, low, high, name)
        self._is_reading_many = False
        field = self._format.find_field(is_weight=name == "weight")
        bounds = self._source.tighten(low, high, name)
        offset, taken = self._last_block.find_offset(self._last_index), 0
        for piece in self._source.data[offset : self._position].split(b"\n"):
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
        start = self._last_block.find_offset(self._last_index)
        text = self._source.data[start : self._position].strip().decode()
        bounds = self._source.tighten(low, high, name)
        self._add(Read(self._format.find_field(), [text], *bounds, "real"))
        return value

    def word(self, pattern: str | None = None, name: str = "") -> str:
        return self._add_word(self._format.find_field(), super().word(pattern, name), pattern)

    def text(self, pattern: str | None = None, name: str = "") -> str:
        line = self if self._is_line else self.line()
        assert isinstance(line, _RecordingReader)
        return line._add_word(self._format.find_field(), Reader.text(line, pattern, name), pattern)

    def line(self) -> Reader:
        line = object.__new__(_RecordingReader)
        plain = super().line()
        line.__dict__ = vars(self) | vars(plain)
        self._open_line = line
        return line

    def _add_word(self, field: Field, word: str, pattern: str | None) -> str:
        letters = list_letters(pattern) if pattern else word
        field.alphabet = "".join(dict.fromkeys(field.alphabet + letters))
        self._add(Read(field, [word], kind="word"))
        return word

    def _note_layout(self, field: Field, row: Int) -> None:
        own_row = self.reading[row]
        before = own_row or self.reading[max(0, row - 1)]
        if before:
            seen = field.starts_row_after.setdefault(before[-1].field, set())
            seen.add(not own_row)
            field.wraps |= before[-1].field is field and len(seen) > 1

    def _add(self, read: Read, offset: Int | None = None) -> None:
        row = bisect_left(self._line_ends, self._position if offset is None else offset)
        if row < len(self.reading):
            self._note_layout(read.field, row)
            append_read(self.reading[row], read)
