"""Splits a stream into tokens a block at a time, which is far faster than finding each in turn."""

from __future__ import annotations

import json
import re
from itertools import islice
from typing import Any

END = object()
"""The last piece of every block. Of the others, a line feed is None, and the rest are tokens."""

_BLOCK_BYTES = 1 << 14
_MIN_PARSED_BYTES = 24
"""In a shorter text, it costs less to parse each integer on its own."""
_TOKEN = re.compile(rb"\S+")
_UP_TO_END_OF_PIECE = re.compile(rb"[^\S\n]*(?:\n|\S*)")
_SPACE_BEFORE_SPACE = re.compile(rb" [ \n]")
_OTHER_BYTE = re.compile(rb"[^-0-9\s]")
_INDENT = re.compile(rb"\n ")
_STRAY_SPACES = b"\t\r\v\f"
_SPACES = b" " + _STRAY_SPACES
_DIGITS_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_MAX_PARSED_DIGITS = 40
_LONG_INTEGER = b"0" * (_MAX_PARSED_DIGITS + 1)
_JSON = json.JSONDecoder()


class Block:
    """A stretch of a stream, up to its last token or line feed, and the pieces that it holds.

    A token is bytes, or else it is parsed already. Then it is an integer, and `%d` spells it.
    No token is parsed in a block that is not tidy.
    """

    def __init__(self, text: bytes, start: int, starts_mid_line: bool, strict: bool) -> None:
        text = self._text = text.rstrip(_SPACES)
        self.start, self.end = start, start + len(text)
        self.starts_mid_line = starts_mid_line
        # Most blocks hold only single-spaced integers, and parsing those proves that they do.
        integers = _parse_single_spaced(text, starts_mid_line)
        is_settled = bool(integers) or not strict
        self.is_tidy = is_settled or _is_single_spaced(text, starts_mid_line)
        """Whether nothing can be wrong with the spaces within its lines."""
        self.may_skip_lines = is_settled or b"\n\n" not in text
        """Whether a list may run on over any of its line feeds."""
        if not integers and self.is_tidy and _has_only_integers(text, _SPACES):
            integers = _parse_array(b",".join(text.replace(b"\n", b" null ").split()))
        self.pieces = integers or _split(text, may_parse=self.is_tidy)
        self.whole_lines_end = len(self.pieces) if self.is_tidy and text.endswith(b"\n") else 0
        """Each piece below this index lies in a tidy line that ends in this block."""
        self.pieces.append(END)
        self._known = 0, 0

    def find_offset(self, index: int) -> int:
        """Returns the place in the stream at which the piece before this one ends.

        It goes on from the index that was asked for last, by lines and then by tokens.
        """
        pieces = self.pieces
        if pieces[index] is END:
            return self.end
        known, offset = self._known if self._known[0] <= index else (0, 0)
        line_start = index
        while line_start > known and pieces[line_start - 1] is not None:
            line_start -= 1
        while known < line_start:
            known, offset = pieces.index(None, known) + 1, self._text.index(b"\n", offset) + 1
        if known < index:
            tokens = _TOKEN.finditer(self._text, offset)
            offset = next(islice(tokens, index - known - 1, None)).end()
        self._known = index, offset
        return self.start + offset


def find_block_end(data: bytes, start: int, end: int) -> int:
    """A block holds whole lines, unless one line is longer than a block."""
    stop = start + _BLOCK_BYTES
    if stop >= end:
        return end
    if after_line := data.rfind(b"\n", start, stop) + 1:
        return after_line
    rest = _UP_TO_END_OF_PIECE.match(data, stop, end)
    assert rest, "the pattern matches the empty string"
    return rest.end()


def _parse_single_spaced(text: bytes, starts_mid_line: bool) -> list[Any]:
    """Returns the pieces if they are plain integers with one space or line feed between them."""
    if not _has_only_integers(text, b" "):
        return []
    items = text.replace(b" ", b",").replace(b"\n", b",null,").removesuffix(b",")
    return _parse_array(items.removeprefix(b",") if starts_mid_line else items)


def _has_only_integers(text: bytes, spaces: bytes) -> bool:
    """Rules out what JSON takes for a number and we do not. A short text is not worth parsing."""
    if len(text) < _MIN_PARSED_BYTES or _OTHER_BYTE.search(text, 0, _MIN_PARSED_BYTES):
        return False
    shape = text.translate(_DIGITS_TO_ZEROS)
    if shape.translate(None, b"0-\n" + spaces) or _LONG_INTEGER in shape:
        return False
    return not (b"-" in text and b"-0" in text)  # one byte is found far faster than two


def _parse_array(items: bytes) -> list[Any]:
    """The parser of JSON is twice as fast as `int`, and it refuses leading zeros as we do."""
    try:
        pieces: list[Any] = _JSON.raw_decode(f"[{items.decode()}]")[0]
    except ValueError:
        return []
    return pieces


def _split(text: bytes, may_parse: bool) -> list[Any]:
    """Parses only the positive integers, which are quick to tell from words."""
    pieces: list[Any] = []
    for line in text.split(b"\n"):
        pieces += line.split()
        pieces.append(None)
    pieces.pop()
    if not (may_parse and any(map(text.__contains__, b"123456789"))):
        return pieces
    return [
        int(piece)
        if piece and piece.isdigit() and piece >= b"1" and len(piece) <= _MAX_PARSED_DIGITS
        else piece
        for piece in pieces
    ]


def _is_single_spaced(text: bytes, starts_mid_line: bool) -> bool:
    if text.startswith(b" ") and not starts_mid_line:
        return False
    if any(map(text.__contains__, _STRAY_SPACES)):
        return False
    return b" " not in text or not (_SPACE_BEFORE_SPACE.search(text) or _INDENT.search(text))
