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
"""In a shorter text, it costs less to parse each integer as it is read."""
_TOKEN = re.compile(rb"\S+")
_UP_TO_END_OF_PIECE = re.compile(rb"[^\S\n]*(?:\n|\S*)")
_SPACE_BEFORE_SPACE = re.compile(rb" [ \n]")
_INDENT = re.compile(rb"\n ")
_STRAY_SPACES = b"\t\r\v\f"
_SPACES = b" " + _STRAY_SPACES
_DIGITS_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_STRAYS_TO_SPACES = bytes.maketrans(_STRAY_SPACES, b"    ")
_LONG_INTEGER = b"0" * 41
_JSON = json.JSONDecoder()


class Block:
    """A stretch of a stream, up to its last token or line feed, and the pieces that it holds.

    A token is bytes, unless the block `is_parsed`. Then each is an integer, and `%d` spells it.
    """

    def __init__(self, text: bytes, start: int, starts_mid_line: bool, strict: bool) -> None:
        text = self._text = text.rstrip(_SPACES)
        self.start, self.end = start, start + len(text)
        self.starts_mid_line = starts_mid_line
        self.is_tidy = not strict or _is_single_spaced(text, starts_mid_line)
        """Whether nothing can be wrong with the spaces within its lines."""
        self.may_skip_lines = not strict or b"\n\n" not in text
        """Whether a list may run on over any of its line feeds."""
        integers = parse_integers(text) if self.is_tidy else []
        self.is_parsed = bool(integers)
        self.pieces = integers or _split(text)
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
        for _ in range(pieces[known:index].count(None)):
            known, offset = pieces.index(None, known) + 1, self._text.index(b"\n", offset) + 1
        if known < index:
            offset = next(
                islice(_TOKEN.finditer(self._text, offset), index - known - 1, None)
            ).end()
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


def parse_integers(text: bytes) -> list[Any]:
    """Returns the pieces, or none unless each token is a short and plainly written integer."""
    if len(text) < _MIN_PARSED_BYTES:
        return []
    shape = text.translate(_DIGITS_TO_ZEROS)
    if shape.translate(None, b"0-\n" + _SPACES) or _LONG_INTEGER in shape:
        return []
    if b"-" in text and b"-0" in text:  # one byte is found far faster than two
        return []
    words = text.translate(_STRAYS_TO_SPACES).replace(b"\n", b" null ").strip()
    if b"  " in words:
        words = b" ".join(words.split())
    # Apart from -0, JSON spells integers as we do, and its parser is twice as fast as `int`.
    try:
        pieces: list[Any] = _JSON.raw_decode(f"[{words.replace(b' ', b',').decode()}]")[0]
    except ValueError:
        return []
    return pieces


def _split(text: bytes) -> list[Any]:
    pieces: list[bytes | None] = []
    for line in text.split(b"\n"):
        pieces += line.split()
        pieces.append(None)
    pieces.pop()
    return pieces


def _is_single_spaced(text: bytes, starts_mid_line: bool) -> bool:
    if text.startswith(b" ") and not starts_mid_line:
        return False
    has_stray = text.translate(_STRAYS_TO_SPACES) != text
    return not (has_stray or _SPACE_BEFORE_SPACE.search(text) or _INDENT.search(text))
