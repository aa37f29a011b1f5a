"""Reads a CSV file so that some cells can be changed, and every other byte stays as it is."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.model import MIB
from judge.text import find_encoding

MAX_BYTES = 64 * MIB
MAX_ROWS_ABOVE = 30
"""The headings are among this many rows at the top, below any titles."""

_SEPARATORS = ",;\t"
_PREAMBLE = re.compile(r"\ufeff?(?:sep=(.)(?:\r\n|\n|\r))?")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SNIFFED_LINES = 2 * MAX_ROWS_ABOVE


class CsvCell(NamedTuple):
    text: str
    start: int
    end: int


class Row:
    def __init__(self, cells: list[CsvCell]) -> None:
        self.cells = cells

    def __getitem__(self, column: int | None) -> str:
        """A table may lack a column, and a spreadsheet may drop the empty cells at a row's end."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].text

    def join(self, columns: Iterable[int]) -> str:
        return " ".join(filter(None, (self[column] for column in columns)))

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


class Table:
    def __init__(self, path: Path, given_encoding: str) -> None:
        self.place = Place(str(path))
        data = read_bytes(path, MAX_BYTES)
        if data.startswith(_WORKBOOK_MARKS):
            raise UsageError("this is a workbook, not text", self.place, "save it as CSV")
        self._encoding, is_assumed = find_encoding(data, given_encoding)
        if data.startswith(codecs.BOM_UTF16_BE):  # plain UTF-16 is written in the machine's order
            self._encoding = "utf-16-be"
        self.guessed_encoding = self._encoding if is_assumed and not given_encoding else ""
        try:
            self._text = data.decode(self._encoding, "surrogateescape")
            is_kept = self._text.encode(self._encoding, "surrogateescape") == data
        except UnicodeError:
            is_kept = False
        if not is_kept:
            message = f"it cannot be read as {self._encoding}"
            raise UsageError(
                message, self.place, "save it as UTF-8, or name its encoding with --encoding"
            )
        self.is_utf8 = self._text.encode(errors="replace") == data.removeprefix(codecs.BOM_UTF8)
        preamble = _PREAMBLE.match(self._text)
        assert preamble
        self._start = preamble.end()
        self.separator = preamble[1] or self._guess_separator()
        self.rows = [row for row in self._read_rows(self.separator) if any(row.texts)]

    def write(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """`changes` has new texts by row and column. A cell that had quotes keeps them."""
        pieces, done = [], 0
        for (number, column), text in sorted(changes.items()):
            cells = self.rows[number].cells
            cell = cells[min(column, len(cells) - 1)]
            if self._text.startswith('"', cell.start) or self.separator in text:
                text = '"{}"'.format(text.replace('"', '""'))
            if column < len(cells):
                pieces += [self._text[done : cell.start], text]
            else:
                padding = self.separator * (column - len(cells) + 1)
                pieces += [self._text[done : cell.end], padding, text]
            done = cell.end
        return "".join([*pieces, self._text[done:]]).encode(self._encoding, "surrogateescape")

    def _guess_separator(self) -> str:
        """Takes the one that splits the most rows on end, and then the one that gives most cells.

        A title may hold a comma. So may `Lee, Ann`, with no quotes, where the separator is a
        semicolon or a tab. The headings between them do not.
        """

        def measure(separator: str) -> tuple[int, int]:
            rows = islice(self._read_rows(separator), _SNIFFED_LINES)
            counts = [len(row.cells) for row in rows if any(row.texts)]
            runs = groupby(counts, key=lambda count: count > 1)
            lengths = [len(list(run)) for is_split, run in runs if is_split]
            return max(lengths, default=0), max(counts, default=0)

        return max(_SEPARATORS, key=measure)

    def _read_rows(self, separator: str) -> Iterator[Row]:
        escaped = re.escape(separator)
        cell = re.compile(
            rf'(?P<cell>"(?P<quoted>(?:[^"]|"")*+)"(?=[{escaped}\r\n]|\Z)|[^{escaped}\r\n]*)'
            rf"(?P<end>{escaped}|\r\n|\n|\r|\Z)"
        )
        cells = []
        for found in cell.finditer(self._text, self._start):
            text = found["cell"] if found["quoted"] is None else found["quoted"].replace('""', '"')
            cells.append(CsvCell(text.strip(), *found.span("cell")))
            if found["end"] != separator:
                yield Row(cells)
                cells = []
