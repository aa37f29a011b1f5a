"""Reads tokens from bytes, and blames its own stream for whatever is wrong with them."""

from __future__ import annotations

import builtins
import codecs
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from checkers.structures import Edge, StructureReader
from checkers.wording import quoted

MAX_NUMBER_BYTES = 4000
"""Converting a longer integer takes quadratic time, and Python refuses it."""

# Narrower than int() and float(), which also take 1_0, +5, 007, nan and inf.
INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
REAL = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_PLAIN_REAL = re.compile(rb"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_SHORT_INTEGER = rb"(?:-?[1-9][0-9]{0,39}|0)"
_TOKEN = re.compile(rb"\s*(\S*)")
_BATCH = 512

Int = int
Float = float
Ranges = Mapping[str, tuple[float | None, float | None]]


class Position(NamedTuple):
    """A line of a stream, and a token or a byte in it. They count from 1, and 0 is for none."""

    line: int
    token: int = 0
    byte: int = 0

    def __str__(self) -> str:
        if self.token:
            return f"line {self.line}, token {self.token}"
        return f"line {self.line}, byte {self.byte}" if self.byte else f"line {self.line}"


class Rejected(Exception):
    """The stream named `stream` does not hold what it should."""

    def __init__(self, stream: str, reason: str, position: Position | None = None) -> None:
        super().__init__(f"{stream} {position}: {reason}" if position else reason)
        self.stream = stream
        self.position = position


@dataclass
class Bound:
    """Records what a validator saw of one named quantity."""

    low: float | None
    high: float | None
    low_reached: bool = False
    high_reached: bool = False


class Reader(StructureReader):
    """Reads a stream of tokens.

    A lenient reader takes any white space between tokens. A strict one takes a single
    space or line feed, and wants a line feed at the end.
    """

    def __init__(
        self, data: bytes, stream: str, *, strict: bool = False, tighter: Ranges | None = None
    ) -> None:
        """`tighter` narrows the named bounds, as a subtask does."""
        self.stream = stream
        self._tighter = tighter or {}
        self.bounds: dict[str, Bound] = {}
        self._data = data
        self._strict = strict
        self._exhaustive = strict or stream == "output"
        self._is_line = False
        self._open_line: Reader | None = None
        self._position = 0 if strict or not data.startswith(codecs.BOM_UTF8) else 3
        self._end = len(data)
        self._mid_line = False
        self._last_read = self._position

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "") -> Int:
        """Reads an integer from `low` to `high`, written without a plus sign or leading zeros."""
        value = builtins.int(self._read_number(INTEGER, name, "an integer"))
        self.within(value, low, high, name)
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        """Reads `count` integers, several times faster than as many calls of `int`."""
        self._close_line()
        start = self._position
        if name in self._tighter:
            low, high = self._tighten(low, high, name)
        values: list[Int] = []
        while (wanted := min(count - len(values), _BATCH)) > 0:
            batch = self._read_by_table(wanted, low, high) or self._read_batch(
                wanted, low, high, name
            )
            values += batch or [self.int(low, high, name) for _ in range(wanted)]
        self._last_read = start
        return values

    def float(
        self,
        low: Float | None = None,
        high: Float | None = None,
        name: str = "",
        places: Int | tuple[Int, Int] | None = None,
    ) -> Float:
        """Reads a finite real number. A strict reader takes plain decimal notation only.

        `places` is the number of digits after the point, or its minimum and maximum.
        """
        is_plain = self._strict or places is not None
        token = self._read_number(_PLAIN_REAL if is_plain else REAL, name, "a number")
        if places is not None:
            self._require_places(token, places, name)
        value = builtins.float(token)
        # An output may hold one, since that is how printf rounds a tiny negative number.
        if self._strict and token.startswith(b"-") and not token.strip(b"-0."):
            self.reject(f"{name or 'the number'} is {quoted(token)}, a zero with a minus sign")
        if not math.isfinite(value):
            self.reject(f"{quoted(token)} is too large a number")
        self.within(value, low, high, name)
        return value

    def word(self, pattern: str | None = None, name: str = "") -> str:
        """Reads a token as text. `pattern` is a regular expression that must match all of it."""
        return self._decode_and_match(self._read_token(name or "a word"), pattern, name)

    def text(self, pattern: str | None = None, name: str = "") -> str:
        """Reads the rest of a line as text, spaces included. A lenient reader trims it."""
        if not self._is_line:
            return self.line().text(pattern, name)
        self._last_read = self._position
        rest = self._data[self._position : self._end]
        if self._strict and self._mid_line:
            rest = rest.removeprefix(b" ")
        self._position = self._end
        return self._decode_and_match(rest if self._strict else rest.strip(), pattern, name)

    def line(self) -> Reader:
        """Returns a reader of the next line, or of this one's rest if that holds more tokens."""
        self._close_line()
        start, end = self._position, self._line_end(self._position)
        if self._mid_line:
            rest = self._data[start:end]
            if not (rest if self._strict else rest.strip()):
                start = min(end + 1, self._end)
                end = self._line_end(start)
                self._mid_line = False
        if self._strict and end == self._end:
            missing = "a line" if start == end else "a line feed"
            self._reject_at(end, f"expected {missing}, but the {self.stream} ends")
        line = object.__new__(self._line_type())
        line.__dict__ = self.__dict__.copy()
        line._is_line = True
        line._position = line._last_read = start
        line._end = end
        self._open_line, self._last_read = line, start
        self._position, self._mid_line = min(end + 1, self._end), False
        return line

    def at_end(self) -> bool:
        """Tells whether only white space is left."""
        return not self._next_token(self._position)[1]

    def within(self, value: Float, low: Float | None, high: Float | None, name: str = "") -> None:
        """Rejects a value out of bounds. Use it on derived ones too: a length, a sum of all n."""
        if name in self._tighter:
            low, high = self._tighten(low, high, name)
        if low is not None and value < low:
            self.reject(f"{name or 'the number'} is {_abbreviate(value)}, below the minimum {low}")
        if high is not None and value > high:
            self.reject(f"{name or 'the number'} is {_abbreviate(value)}, above the maximum {high}")
        if name and self._strict:
            self._note_bound(name, low, high, value, value)

    def reject(self, message: str, index: Int = 0) -> NoReturn:
        """Fails at the last token read; after `ints`, at the one with this index."""
        last = self._open_line or self
        token = last._next_token(last._last_read)
        for _ in range(index):
            token = last._next_token(token.end())
        self._reject_at(token.start(1) if token[1] else token.start(), message)

    def finish(self) -> None:
        """Rejects whatever is left unread."""
        self._close_line()
        token = self._next_token(self._position)
        if token[1]:
            self._reject_at(
                token.start(1), f"extra {quoted(token[1])} where {self._scope} should end"
            )
        expected = b"\n" if self._mid_line and not self._is_line else b""
        if self._strict and token[0] != expected:
            self._reject_at(self._position, _describe_space(token[0].removeprefix(expected)))

    @property
    def _scope(self) -> str:
        return "the line" if self._is_line else f"the {self.stream}"

    def _read_edges(
        self, m: Int, vertices: tuple[Int, Int], weights: tuple[Int, Int] | None
    ) -> list[Edge]:
        """Reads in bulk, which is ten times as fast. Any doubt is left to the reading by lines."""
        self._close_line()
        names = {"vertex": vertices, **({"weight": weights} if weights else {})}
        row = b" ".join([_SHORT_INTEGER] * (1 + len(names))) + b"\n"
        is_plain = type(self) is Reader and self._strict and not self._mid_line and 0 < m < 1 << 30
        found = is_plain and re.compile(rb"(?:%s){%d}" % (row, m)).match(
            self._data, self._position, self._end
        )
        if not found:
            return super()._read_edges(m, vertices, weights)
        numbers, width = list(map(builtins.int, found[0].split())), 1 + len(names)
        columns = [numbers[start::width] for start in range(width)]
        try:
            for name, values in zip(("vertex", *names), columns, strict=True):
                for extreme in (min(values), max(values)):
                    self.within(extreme, *names[name], name)
        except Rejected:
            return super()._read_edges(m, vertices, weights)
        self._last_read, self._position = self._position, found.end()
        return list(zip(*columns, strict=True))

    def _line_type(self) -> type[Reader]:
        return Reader

    def _tighten(self, low: Float | None, high: Float | None, name: str) -> tuple[Any, Any]:
        minimum, maximum = self._tighter[name]
        return (
            max((end for end in (low, minimum) if end is not None), default=None),
            min((end for end in (high, maximum) if end is not None), default=None),
        )

    def _require_places(self, token: bytes, places: Int | tuple[Int, Int], name: str) -> None:
        low, high = (places, places) if isinstance(places, Int) else places
        if not low <= len(token.partition(b".")[2]) <= high:
            wanted = high if low == high else f"from {low} to {high}"
            what = f"{name or 'the number'} is {quoted(token)}"
            self.reject(f"{what}, and must have {wanted} digits after the point")

    def _next_token(self, position: Int) -> re.Match[bytes]:
        token = _TOKEN.match(self._data, position, self._end)
        assert token, "the pattern matches the empty string"
        return token

    def _read_token(self, wanted: str) -> bytes:
        self._close_line()
        token = self._next_token(self._position)
        if not token[1]:
            self._reject_at(self._position, f"expected {wanted}, but {self._scope} ends")
        if self._strict:
            gap = self._data[self._position : token.start(1)]
            if self._mid_line:
                if gap not in (b" ", b"\n"):
                    self._reject_at(token.start(1), _describe_space(gap[1:] or gap))
            elif gap:
                self._reject_at(token.start(1), _describe_space(gap))
        self._last_read, self._position, self._mid_line = token.start(1), token.end(), True
        return token[1]

    def _read_number(self, syntax: re.Pattern[bytes], name: str, kind: str) -> bytes:
        wanted = f"{name} ({kind})" if name else kind
        token = self._read_token(wanted)
        if len(token) > MAX_NUMBER_BYTES or not syntax.fullmatch(token):
            self.reject(f"expected {wanted}, found {quoted(token)}")
        return token

    def _read_by_table(self, count: Int, low: Int | None, high: Int | None) -> list[Int]:
        """Reads a narrow range faster than `_read_batch`: one table checks spelling and bounds."""
        if self._strict or not isinstance(low, Int) or not isinstance(high, Int):
            return []
        if high - low > 4 * count:  # the table would cost more than it saves
            return []
        stop = min(self._position + 8 * count, self._end)
        tokens = self._data[self._position : stop].split(None, count)
        if len(tokens) > count:
            stop -= len(tokens.pop())
        elif len(tokens) < count or stop < self._end:
            return []
        try:
            values = list(map(_integer_table(low, high).__getitem__, tokens))
        except KeyError:
            return []
        self._position += len(self._data[self._position : stop].rstrip())
        self._mid_line = True
        return values

    def _read_batch(self, count: Int, low: Int | None, high: Int | None, name: str) -> list[Int]:
        """Reads in bulk. On any doubt it reads nothing, and leaves the blame to `int`."""
        syntax = _batch_pattern(count, self._strict, self._mid_line)
        found = syntax.match(self._data, self._position, self._end)
        if not found:
            return []
        values = list(map(builtins.int, found[0].split()))
        least, most = min(values), max(values)
        if (low is not None and least < low) or (high is not None and most > high):
            return []
        if name and self._strict:
            self._note_bound(name, low, high, least, most)
        self._position, self._mid_line = found.end(), True
        return values

    def _decode_and_match(self, token: bytes, pattern: str | None, name: str) -> str:
        try:
            text = token.decode()
        except UnicodeDecodeError:
            self.reject(f"{quoted(token)} is not valid UTF-8")
        if pattern is not None and not re.fullmatch(pattern, text):
            self.reject(f"{name or 'the text'} is {quoted(token)}, which does not match {pattern}")
        return text

    def _note_bound(
        self, name: str, low: Float | None, high: Float | None, least: Float, most: Float
    ) -> None:
        bound = self.bounds.get(name) or self.bounds.setdefault(name, Bound(low, high))
        bound.low_reached |= least == low
        bound.high_reached |= most == high

    def _line_end(self, position: Int) -> Int:
        end = self._data.find(b"\n", position, self._end)
        return self._end if end < 0 else end

    def _close_line(self) -> None:
        if line := self._open_line:
            self._open_line = None
            if self._exhaustive and line._position < line._end:
                line.finish()

    def _reject_at(self, position: Int, message: str) -> NoReturn:
        line_start = self._data.rfind(b"\n", 0, position) + 1
        before = sum(1 for token in _TOKEN.finditer(self._data, line_start, position) if token[1])
        line = self._data.count(b"\n", 0, position) + 1
        raise Rejected(self.stream, message, Position(line, token=before + 1))


@lru_cache(maxsize=4 * _BATCH)
def _batch_pattern(count: int, strict: bool, mid_line: bool) -> re.Pattern[bytes]:
    if strict:
        gap = rb"[ \n]"
        first_gap = gap if mid_line else b""
    else:
        gap, first_gap = rb"\s+", rb"\s*"
    integer = _SHORT_INTEGER
    return re.compile(rb"%s%s(?:%s%s){%d}(?!\S)" % (first_gap, integer, gap, integer, count - 1))


@lru_cache(maxsize=64)
def _integer_table(low: int, high: int) -> dict[bytes, int]:
    return {b"%d" % value: value for value in range(low, high + 1)}


def _describe_space(space: bytes) -> str:
    names = {b"": "a missing line feed", b" ": "an extra space", b"\n": "an empty line"}
    return names.get(space[:1], f"a stray {quoted(space[:1])}")


def _abbreviate(value: float) -> str:
    text = str(value)
    return text if len(text) <= 40 else quoted(text.encode())
