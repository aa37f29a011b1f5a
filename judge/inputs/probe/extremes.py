"""Finds the least and the greatest numbers in some inputs.

It scans their bytes and builds no reading, since a problem's tests may hold hundreds of megabytes.
"""

import re
from operator import attrgetter
from typing import NamedTuple

LONG_DIGITS = 40
"""A longer run of digits is taken for a string, or for a number of any size."""

_WHOLE_PART = re.compile(rb"(?<!\S)(0|-?[1-9][0-9]{0,%d})(?:\.[0-9]+)?(?!\S)" % (LONG_DIGITS - 2))
_LONG_NUMBER = re.compile(rb"(?<![0-9])[0-9]{%d}" % LONG_DIGITS)
_MAX_HEADER_COLUMNS = 6


class Extreme(NamedTuple):
    value: int
    input_number: int
    """The first input that has it."""
    token: re.Match[bytes] | None
    """Where it stands in that input. None if it is the whole part of a real number."""


class Extremes:
    """Each of the first line's few numbers has bounds of its own. All others are taken together."""

    def __init__(self) -> None:
        self.has_long_numbers = False
        self.longest_list = 0
        """The most tokens in an input, or characters in a token."""
        self.pairs: dict[int | None, tuple[Extreme, Extreme]] = {}
        """The least and the greatest, by column of the first line. None is for all the others."""

    def scan(self, input_number: int, text: bytes) -> None:
        tokens = text.split()
        longest_token = max(map(len, tokens), default=0)
        self.longest_list = max(self.longest_list, len(tokens), longest_token)
        self.has_long_numbers |= longest_token >= LONG_DIGITS and bool(_LONG_NUMBER.search(text))
        header_end = max(0, text.find(b"\n"))
        columns = text[:header_end].split(None, _MAX_HEADER_COLUMNS)
        if len(columns) > _MAX_HEADER_COLUMNS:  # a long line is a list
            header_end = 0
        for column, found in enumerate(_WHOLE_PART.finditer(text, 0, header_end)):
            token = None if b"." in found[0] else found
            self._add(column, Extreme(int(found[1]), input_number, token))
        if values := list(map(int, _WHOLE_PART.findall(text, header_end))):
            for value in (min(values), max(values)):
                known = self.pairs.get(None)
                if not known or not known[0].value <= value <= known[1].value:  # spares a scan
                    token = find_integer(value, text, header_end)
                    self._add(None, Extreme(value, input_number, token))

    def _add(self, column: int | None, new: Extreme) -> None:
        seen = (*self.pairs.get(column, ()), new)
        self.pairs[column] = min(seen, key=attrgetter("value")), max(seen, key=attrgetter("value"))


def find_integer(value: int, text: bytes, start: int = 0) -> re.Match[bytes] | None:
    """The pattern looks back only after the digits, which can then be searched for quickly."""
    return re.compile(rb"%d(?<!\S%d)(?!\S)" % (value, value)).search(text, start)
