"""Finds the least and the greatest numbers in a problem's tests."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.audit.context import AuditContext
from judge.model import Case

LONG_DIGITS = 40
"""A longer run of digits is taken for a string, or for a number of any size."""

_WHOLE_PART = re.compile(rb"(?<!\S)(0|-?[1-9][0-9]{0,%d})(?:\.[0-9]+)?(?!\S)" % (LONG_DIGITS - 2))
_LONG_NUMBER = re.compile(rb"(?<![0-9])[0-9]{%d}" % LONG_DIGITS)
_MAX_HEADER_COLUMNS = 6


class Extreme(NamedTuple):
    """A number, and the smallest test that has it."""

    value: int
    case: Case
    column: int | None
    """Its place in the first line, or None for the numbers after those."""


class Extremes:
    """Each of the first line's few numbers has bounds of its own. All others are taken together."""

    def __init__(self, context: AuditContext) -> None:
        self.has_long_numbers = False
        self.longest_list = 0
        """The most tokens in a test, or characters in a token."""
        self._context = context
        self._least: dict[int | None, Extreme] = {}
        self._greatest: dict[int | None, Extreme] = {}
        for case in context.smallest_first:
            context.progress.advance()
            self._scan(case)

    @property
    def pairs(self) -> list[tuple[Extreme, Extreme]]:
        return [(least, self._greatest[column]) for column, least in self._least.items()]

    @property
    def values(self) -> list[int]:
        return [extreme.value for pair in self.pairs for extreme in pair]

    def find_token(self, extreme: Extreme) -> re.Match[bytes] | None:
        """Returns None if the number is not an integer."""
        text = self._context.store.read(extreme.case.input)
        header, body_start = _split_header(text)
        if extreme.column is None:
            return _pattern_for(extreme.value).search(text, body_start)
        token = header[extreme.column]
        return None if b"." in token[0] else token

    def has_number(self, value: int) -> bool:
        pattern, read = _pattern_for(value), self._context.store.read
        return any(pattern.search(read(case.input)) for case in self._context.smallest_first)

    def _scan(self, case: Case) -> None:
        text = self._context.store.read(case.input)
        tokens = text.split()
        self.longest_list = max(self.longest_list, len(tokens), *map(len, set(tokens)))
        self.has_long_numbers |= bool(_LONG_NUMBER.search(text))
        for column, least, greatest in _find_ranges(text):
            if column not in self._least or least < self._least[column].value:
                self._least[column] = Extreme(least, case, column)
            if column not in self._greatest or greatest > self._greatest[column].value:
                self._greatest[column] = Extreme(greatest, case, column)


def _find_ranges(text: bytes) -> Iterator[tuple[int | None, int, int]]:
    header, body_start = _split_header(text)
    for column, token in enumerate(header):
        yield column, int(token[1]), int(token[1])
    if values := list(map(int, set(_WHOLE_PART.findall(text, body_start)))):
        yield None, min(values), max(values)


def _split_header(text: bytes) -> tuple[list[re.Match[bytes]], int]:
    """Returns the first line's numbers, and where the rest starts. A long line is a list."""
    line_end = max(0, text.find(b"\n"))
    if len(text[:line_end].split(None, _MAX_HEADER_COLUMNS)) > _MAX_HEADER_COLUMNS:
        return [], 0
    return list(_WHOLE_PART.finditer(text, 0, line_end)), line_end


def _pattern_for(value: int) -> re.Pattern[bytes]:
    return re.compile(rb"(?<!\S)%d(?!\S)" % value)
