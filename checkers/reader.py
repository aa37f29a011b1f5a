"""Reads tokens from bytes, and blames its own stream for whatever is wrong with them."""

from __future__ import annotations

import codecs
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from checkers.blocks import END, Block, find_block_end
from checkers.structures import Edge, StructureReader
from checkers.wording import quoted

MAX_NUMBER_BYTES = 4000
"""Converting a longer integer takes quadratic time, and Python refuses it."""

# Narrower than int() and float(), which also take 1_0, +5, 007, nan and inf.
INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
REAL = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_PLAIN_REAL = re.compile(rb"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_TOKEN = re.compile(rb"\s*(\S*)")
_TOKEN_IN_LINE = re.compile(rb"[^\S\n]*(\S*)")
_MIN_BULK = 8
"""Fewer values or rows than this are read faster one by one."""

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
    first: float | None = field(default=None, compare=False)
    """The first value, to which `low` and `high` applied."""


_REACHED = Bound(None, None, low_reached=True, high_reached=True)
"""Stands for a bound of which no record is kept."""


class Source:
    """The bytes of a stream and its rules. A reader shares them with the readers of its lines."""

    def __init__(self, data: bytes, stream: str, strict: bool, tighter: Ranges) -> None:
        self.data = data
        self.start = 0 if strict or not data.startswith(codecs.BOM_UTF8) else len(codecs.BOM_UTF8)
        self.end = len(data)
        self.stream = stream
        self.strict = strict
        self.tighter = tighter
        self.is_exhaustive = strict or stream == "output"
        self.bounds: dict[str, Bound] = {}
        self.usual_bounds = {"": _REACHED}
        """Those that have been met before, and that no subtask narrows."""
        self.other_bound = None if strict or tighter else _REACHED

    def split(self, start: int, end: int) -> Block:
        is_mid_line = start > self.start and self.data[start - 1] != ord("\n")
        return Block(bytes(self.data[start:end]), start, is_mid_line, self.strict)

    def find_line_end(self, position: int) -> int:
        end = self.data.find(b"\n", position, self.end)
        return self.end if end < 0 else end

    def tighten(self, low: Any, high: Any, name: str) -> tuple[Any, Any]:
        if name not in self.tighter:
            return low, high
        minimum, maximum = self.tighter[name]
        if low is None or (minimum is not None and minimum > low):
            low = minimum
        if high is None or (maximum is not None and maximum < high):
            high = maximum
        return low, high

    def reject_at(self, position: int, message: str) -> NoReturn:
        line_start = self.data.rfind(b"\n", 0, position) + 1
        before = sum(1 for token in _TOKEN.finditer(self.data, line_start, position) if token[1])
        line = self.data.count(b"\n", 0, position) + 1
        raise Rejected(self.stream, message, Position(line, token=before + 1))


class Reader(StructureReader):
    """Reads a stream of tokens.

    A lenient reader takes any white space between tokens. A strict one takes a single
    space or line feed, and wants a line feed at the end.

    Its place is an index among the pieces of a `Block`. Places in the bytes are worked out only
    for a fault or for `text`. `int`, `ints` and `line` are called for each row of a large test,
    so in the usual case they call nothing else.
    """

    _has_read_rest = False
    """Whether it reads a line, and has taken all of that, with the spaces at its end."""

    def __init__(
        self, data: bytes, stream: str, *, strict: bool = False, tighter: Ranges | None = None
    ) -> None:
        """`tighter` narrows the named bounds, as a subtask does."""
        self._source = Source(data, stream, strict, tighter or {})
        self._is_line = False
        self._open_line: Reader | None = None
        self._block = self._source.split(self._source.start, self._source.start)
        self._index = 0
        self._last_block, self._last_index = self._block, self._index

    @property
    def stream(self) -> str:
        return self._source.stream

    @property
    def bounds(self) -> dict[str, Bound]:
        return self._source.bounds

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "") -> Int:
        """Reads an integer from `low` to `high`, written without a plus sign or leading zeros."""
        block, index = self._block, self._index
        value = block.pieces[index]
        if type(value) is Int and self._open_line is None:
            self._last_block, self._last_index, self._index = block, index, index + 1
        else:
            value = self._read_piece(name, "an integer")
            if type(value) is not Int:
                if len(value) > MAX_NUMBER_BYTES or not INTEGER.fullmatch(value):
                    self._reject_spelling(value, name, "an integer")
                value = Int(value)
        bound = self._source.usual_bounds.get(name, self._source.other_bound)
        if not (
            bound
            and (low is None or low < value or (low == value and bound.low_reached))
            and (high is None or value < high or (value == high and bound.high_reached))
        ):
            self.within(value, low, high, name)
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        """Reads `count` integers, faster than as many calls of `int`."""
        if self._open_line is not None:
            self._close_line()
        block, index, source = self._block, self._index, self._source
        if count > 0 and (bound := source.usual_bounds.get(name, source.other_bound)):
            values = block.pieces[index : index + count]
            for value in values:
                if not (
                    type(value) is Int
                    and (low is None or low < value or (low == value and bound.low_reached))
                    and (high is None or value < high or (value == high and bound.high_reached))
                ):
                    break
            else:
                self._last_block, self._last_index, self._index = block, index, index + count
                return values
        values = []
        while len(values) < count:
            values.append(self.int(low, high, name))
            if count - len(values) >= _MIN_BULK:
                values += self._read_run(count - len(values), low, high, name)
        self._last_block, self._last_index = block, index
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
        strict = self._source.strict
        token = self._read_piece(name, "a number")
        if type(token) is Int:
            token = b"%d" % token
        syntax = _PLAIN_REAL if strict or places is not None else REAL
        if len(token) > MAX_NUMBER_BYTES or not syntax.fullmatch(token):
            self._reject_spelling(token, name, "a number")
        if places is not None:
            self._require_places(token, places, name)
        value = Float(token)
        # An output may hold one, since that is how printf rounds a tiny negative number.
        if not value and strict and token.startswith(b"-") and not token.strip(b"-0."):
            self.reject(f"{name or 'the number'} is {quoted(token)}, a zero with a minus sign")
        if not math.isfinite(value):
            self.reject(f"{quoted(token)} is too large a number")
        self.within(value, low, high, name)
        return value

    def word(self, pattern: str | None = None, name: str = "") -> str:
        """Reads a token as text. `pattern` is a regular expression that must match all of it."""
        token = self._read_piece("", name or "a word")
        return self._decode_and_match(b"%d" % token if type(token) is Int else token, pattern, name)

    def text(self, pattern: str | None = None, name: str = "") -> str:
        """Reads the rest of a line as text, spaces included. A lenient reader trims it."""
        if not self._is_line:
            return self.line().text(pattern, name)
        source, start = self._source, self._position
        rest = source.data[start : source.find_line_end(start)]
        if not source.strict:
            rest = rest.strip()
        elif rest.startswith(b" ") and self._is_mid_line:
            rest = rest[1:]
        self._last_block, self._last_index = self._block, self._index
        self._skip_line()
        return self._decode_and_match(rest, pattern, name)

    def line(self) -> Reader:
        """Returns a reader of the next line, or of this one's rest if that holds more tokens."""
        last, block, index = self._open_line, self._block, self._index
        is_last_read = last is not None and last._block is block and last._index == index - 1
        if is_last_read and index < block.whole_lines_end and not self._is_line:
            self._index = block.pieces.index(None, index) + 1
        else:
            self._begin_line()
            block, index = self._block, self._index
            self._skip_line()
        line = _new_reader(Reader)
        line._source, line._is_line, line._open_line = self._source, True, None
        line._block = line._last_block = self._last_block = block
        line._index = line._last_index = self._last_index = index
        self._open_line = line
        return line

    def at_end(self) -> bool:
        """Tells whether only white space is left."""
        piece = self._block.pieces[self._index]
        if piece is None and self._is_line:
            return True
        return (piece is None or piece is END) and not self._find_token(self._position)[1]

    def within(self, value: Float, low: Float | None, high: Float | None, name: str = "") -> None:
        """Rejects a value out of bounds. Use it on derived ones too: a length, a sum of all n."""
        source = self._source
        if name in source.tighter:
            low, high = source.tighten(low, high, name)
        if low is not None and value < low:
            self.reject(f"{name or 'the number'} is {_abbreviate(value)}, below the minimum {low}")
        if high is not None and value > high:
            self.reject(f"{name or 'the number'} is {_abbreviate(value)}, above the maximum {high}")
        if name and source.strict:
            if not (bound := source.bounds.get(name)):
                bound = source.bounds[name] = Bound(low, high, first=value)
                if name not in source.tighter:
                    source.usual_bounds[name] = bound
            bound.low_reached |= value == low
            bound.high_reached |= value == high

    def reject(self, message: str, index: Int = 0) -> NoReturn:
        """Fails at the last token read; after `ints`, at the one with this index."""
        last, source = self._open_line or self, self._source
        token = last._find_token(last._last_block.find_offset(last._last_index))
        for _ in range(index):
            token = last._find_token(token.end())
        source.reject_at(token.start(1) if token[1] else token.start(), message)

    def finish(self) -> None:
        """Rejects whatever is left unread."""
        self._close_line()
        source, token = self._source, self._find_token(self._position)
        if token[1]:
            message = f"extra {quoted(token[1])} where {self._scope} should end"
            source.reject_at(token.start(1), message)
        expected = b"\n" if self._is_mid_line and not self._is_line else b""
        if source.strict and token[0] != expected:
            source.reject_at(token.start(), _describe_space(token[0].removeprefix(expected)))

    @property
    def _scope(self) -> str:
        return "the line" if self._is_line else f"the {self.stream}"

    @property
    def _position(self) -> Int:
        """The place in the bytes up to which it has read."""
        position = self._block.find_offset(self._index)
        return self._source.find_line_end(position) if self._has_read_rest else position

    @property
    def _is_mid_line(self) -> bool:
        if not self._index:
            return self._block.starts_mid_line
        return self._block.pieces[self._index - 1] is not None

    def _split_more(self, skips_blank_lines: bool = False) -> bool:
        """Goes on from the end of a block to the next, and tells whether that holds anything."""
        source, start = self._source, self._block.end
        if skips_blank_lines:  # an output may have millions
            start = source.data.rfind(b"\n", start, self._find_token(start).start(1)) + 1 or start
        self._block = source.split(start, find_block_end(source.data, start, source.end))
        self._index = 0
        return self._block.pieces[0] is not END

    def _find_token(self, position: Int) -> re.Match[bytes]:
        """Matches the white space at this position, and as group 1 the token after it, if any."""
        pattern = _TOKEN_IN_LINE if self._is_line else _TOKEN
        token = pattern.match(self._source.data, position, self._source.end)
        assert token, "the pattern matches the empty string"
        return token

    def _read_piece(self, name: str, kind: str) -> Any:
        """Returns the next token, as its block holds it."""
        if self._open_line is not None:
            self._close_line()
        block, index = self._block, self._index
        pieces = block.pieces
        if pieces[index] is None and not self._is_line and block.may_skip_lines and index:
            index += 1
        if pieces[index] is None or pieces[index] is END or not block.is_tidy:
            self._go_to_token(name, kind)
            block, index = self._block, self._index
        self._last_block, self._last_index, self._index = block, index, index + 1
        return block.pieces[index]

    def _go_to_token(self, name: str, kind: str) -> None:
        """Rejects the stream unless a token comes, after a gap that will do."""
        source, block, index = self._source, self._block, self._index
        is_found = self._skip_to_token()
        if is_found and not source.strict:
            return
        found = self._block, self._index
        self._block, self._index = block, index
        position = self._position
        if not is_found:
            source.reject_at(position, f"expected {_describe(name, kind)}, but {self._scope} ends")
        start = self._find_token(position).start(1)
        gap = source.data[position:start]
        if self._is_mid_line:
            if gap not in (b" ", b"\n"):
                source.reject_at(start, _describe_space(gap[1:] or gap))
        elif gap:
            source.reject_at(start, _describe_space(gap))
        self._block, self._index = found

    def _skip_to_token(self) -> bool:
        """Tells whether there is one."""
        while True:
            piece = self._block.pieces[self._index]
            if piece is END:
                if not self._split_more(skips_blank_lines=True):
                    return False
            elif piece is not None or self._is_line:
                return piece is not None
            else:
                self._index += 1

    def _read_run(self, count: Int, low: Int | None, high: Int | None, name: str) -> list[Int]:
        """Reads at most `count` more integers of a list, as far as this block goes."""
        block, index = self._block, self._index
        run = block.pieces[index : min(index + count, len(block.pieces) - 1)]
        values = [piece for piece in run if piece is not None]
        if self._is_line and len(values) < len(run):
            values = run = run[: run.index(None)]
        while run and run[-1] is None:
            run.pop()
        are_gaps_sure = block.may_skip_lines or len(values) == len(run)
        if not (are_gaps_sure and self._are_within(values, low, high, name)):
            return [self.int(low, high, name) for _ in values]
        self._index += len(run)
        self._last_index = self._index - 1
        return values

    def _are_within(self, values: list[Any], low: Int | None, high: Int | None, name: str) -> bool:
        """Tells whether all are parsed and in bounds. The blame is left to a reading one by one."""
        low, high = self._source.tighten(low, high, name)
        is_narrow = low is not None and high is not None and high - low < len(values)
        distinct = set(values) if is_narrow else values
        if set(map(type, distinct)) != {Int}:
            return False
        least, most = min(distinct), max(distinct)
        if (low is not None and least < low) or (high is not None and most > high):
            return False
        self.within(least, low, high, name)
        self.within(most, low, high, name)
        return True

    def _read_edges(
        self, m: Int, vertices: tuple[Int, Int], weights: tuple[Int, Int] | None
    ) -> list[Edge]:
        """Reads in bulk what it can of each block, but the last row, whose line stays open."""
        self._close_line()
        if type(self) is not Reader:  # it has its own way to read each line
            return super()._read_edges(m, vertices, weights)
        start, is_mid_line = (self._block, self._index), self._is_mid_line
        edges: list[Edge] = []
        while len(edges) < m:
            edges += super()._read_edges(1, vertices, weights)
            if m - len(edges) > _MIN_BULK:
                edges += self._read_rows(m - len(edges) - 1, vertices, weights)
        last = self._open_line
        if last and self._source.strict and not is_mid_line and last._is_at_line_feed():
            # A fault of the whole graph is then shown at its first edge.
            self._close_line()
            self._last_block, self._last_index = start
        return edges

    def _read_rows(
        self, count: Int, vertices: tuple[Int, Int], weights: tuple[Int, Int] | None
    ) -> list[Edge]:
        """Reads at most `count` more edges, as far as this block goes."""
        self._close_line()
        block, index, width = self._block, self._index, 4 if weights else 3
        count = min(count, (len(block.pieces) - 1 - index) // width)
        run = block.pieces[index : index + count * width]
        *columns, line_feeds = (run[column::width] for column in range(width))
        if not (
            line_feeds.count(None) == count
            and self._are_within(columns[0] + columns[1], *vertices, "vertex")
            and (not weights or self._are_within(columns[2], *weights, "weight"))
        ):
            return super()._read_edges(count, vertices, weights)
        self._index += len(run)
        return list(zip(*columns, strict=True))

    def _reject_spelling(self, token: bytes, name: str, kind: str) -> NoReturn:
        self.reject(f"expected {_describe(name, kind)}, found {quoted(token)}")

    def _require_places(self, token: bytes, places: Int | tuple[Int, Int], name: str) -> None:
        low, high = (places, places) if isinstance(places, Int) else places
        if not low <= len(token.partition(b".")[2]) <= high:
            wanted = high if low == high else f"from {low} to {high}"
            what = f"{name or 'the number'} is {quoted(token)}"
            self.reject(f"{what}, and must have {wanted} digits after the point")

    def _decode_and_match(self, token: bytes, pattern: str | None, name: str) -> str:
        try:
            text = token.decode()
        except UnicodeDecodeError:
            self.reject(f"{quoted(token)} is not valid UTF-8")
        if pattern is not None and not _compile(pattern).fullmatch(text):
            self.reject(f"{name or 'the text'} is {quoted(token)}, which does not match {pattern}")
        return text

    def _begin_line(self) -> None:
        """Passes the blank rest of a line from which tokens were read, and wants a line after."""
        self._close_line()
        source = self._source
        if self._is_at_line_feed() and self._is_mid_line and not self._is_line:
            self._index += 1
        if source.strict and (self._is_line or self._index >= self._block.whole_lines_end):
            start = self._position
            end = source.find_line_end(start)
            if self._is_line or end == source.end:
                missing = "a line" if start == end else "a line feed"
                source.reject_at(end, f"expected {missing}, but the {self.stream} ends")

    def _is_at_line_feed(self) -> bool:
        """Tells whether one comes next. For a strict reader, no space may come before it."""
        if self._block.pieces[self._index] is END:
            self._split_more()
        if self._block.pieces[self._index] is not None:
            return False
        return self._block.is_tidy or self._source.data[self._position] == ord("\n")

    def _skip_line(self) -> None:
        """Goes past the next line feed. The reader of a line stops before it."""
        step = 0 if self._is_line else 1
        try:
            self._index = self._block.pieces.index(None, self._index) + step
        except ValueError:
            end = self._source.find_line_end(self._block.end)
            start = min(end + step, self._source.end)
            # The block is empty, so that nothing is split before it is wanted.
            self._block, self._index = self._source.split(start, start), 0
        if self._is_line:
            self._has_read_rest = True

    def _close_line(self) -> None:
        line, self._open_line = self._open_line, None
        if line is None or not self._source.is_exhaustive or line._has_read_rest:
            return
        if line._block.pieces[line._index] is not None or not line._block.is_tidy:
            line.finish()


_new_reader = object.__new__
_compile = lru_cache(maxsize=512)(re.compile)
"""This finds a known pattern faster than the cache of `re` does."""


def _describe(name: str, kind: str) -> str:
    return f"{name} ({kind})" if name else kind


def _describe_space(space: bytes) -> str:
    names = {b"": "a missing line feed", b" ": "an extra space", b"\n": "an empty line"}
    return names.get(space[:1], f"a stray {quoted(space[:1])}")


def _abbreviate(value: float) -> str:
    text = str(value)
    return text if len(text) <= 40 else quoted(text.encode())
