"""An input as its validator reads it: rows of reads, each made at one place in the validator."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

_CALLERS = 4
"""A field is known by this many calls, so that two uses of a helper function are two fields."""


@dataclass(eq=False)
class Field:
    """One place in the validator that reads, and what has been learnt about it."""

    number: int
    source_line: int
    is_size: bool = False
    """Whether the input grows with its value."""
    counts_cases: bool = False
    """Whether it is a size, and each thing that it counts has a size of its own."""
    repeats: bool = False
    """Whether it is read more than once in a test case."""
    length_from: int = 0
    """A word is as long as the integer that was read this far back. With 0, its length is free."""
    longest: int | None = None
    longest_from: int = 0
    """Or it is at most as long as the integer or the word that was read this far back."""
    ends_input: bool = False
    """Whether its least value marks the end, in an input whose cases are not counted."""
    alphabet: str = ""
    known_words: list[str] = field(default_factory=list)
    rare_letters: dict[str, int] | None = None
    """Those that stand equally often, and seldom, in every known input, as a goal does."""
    starts_row_after: dict["Field", set[bool]] = field(default_factory=dict)
    """Where the validator does not read by lines, this is how the known inputs are laid out."""
    wraps: bool = False
    """Whether its values run on from one row into the next. Then these tell a row's width."""
    row_width: int = 1
    row_width_from: int = 0


class Read(NamedTuple):
    field: Field
    values: list[Any]
    """Integers, or else text: words, or real numbers as they are written."""
    low: Any = None
    high: Any = None
    kind: str = "int"
    """`int`, `real` or `word`."""

    @property
    def volume(self) -> int:
        """Measures what it costs to make and to read, where an integer costs 1."""
        if self.kind == "word":
            return sum(1 + len(word) // 4 for word in self.values)
        return len(self.values)


Row = list[Read]
Reading = list[Row]


class Fields:
    def __init__(self) -> None:
        self.entry: FrameType | None = None
        """The frame that calls the validator."""
        self.is_read_by_lines = True
        self._by_place: dict[object, Field] = {}
        self._by_source: dict[object, Field] = {}

    def find_calling_field(self, part: str = "") -> Field:
        """Returns the field of whoever has called the reader's method that calls this."""
        frame: FrameType | None = sys._getframe(2)
        place: list[object] = [part]
        while frame and frame is not self.entry and len(place) <= 2 * _CALLERS:
            place += (id(frame.f_code), frame.f_lasti)
            frame = frame.f_back
        if not (found := self._by_place.get(key := tuple(place))):
            found = self._by_place[key] = self._find_by_source(sys._getframe(2), part)
        return found

    def _find_by_source(self, caller: FrameType, part: str) -> Field:
        """Python compiles the test of a `while` twice, and both copies are one field."""
        frame: FrameType | None = caller
        source: list[object] = [part]
        while frame and frame is not self.entry and len(source) <= _CALLERS:
            position = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            source.append((id(frame.f_code), position))
            frame = frame.f_back
        return self._by_source.setdefault(
            tuple(source), Field(len(self._by_source), caller.f_lineno)
        )


def append_read(row: Row, read: Read) -> None:
    """Values that a loop reads one by one become one list."""
    if not row or (last := row[-1]).field is not read.field:
        row.append(read)
        return
    last.values.extend(read.values)
    read.field.repeats = True
    if (last.low, last.high) != (read.low, read.high):
        low = None if None in (last.low, read.low) else min(last.low, read.low)
        high = None if None in (last.high, read.high) else max(last.high, read.high)
        row[-1] = last._replace(low=low, high=high)


def render(reading: Reading) -> bytes:
    lines = (
        " ".join([" ".join(map(str, read.values)) for read in row if read.values])
        for row in reading
    )
    return "".join([f"{line}\n" for line in lines]).encode()


def measure(reading: Reading) -> int:
    return sum(read.volume for row in reading for read in row)


def list_reads(reading: Reading) -> Iterator[tuple[int, int, Read]]:
    """Yields each read with its row and column."""
    for number, row in enumerate(reading):
        for column, read in enumerate(row):
            yield number, column, read


def replace_read(reading: Reading, row: int, column: int, values: list[Any]) -> Reading:
    """Returns a copy in which one read has other values."""
    changed = list(reading[row])
    changed[column] = changed[column]._replace(values=values)
    return [*reading[:row], changed, *reading[row + 1 :]]
