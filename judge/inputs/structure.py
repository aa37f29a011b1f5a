"""An input as its format reads it: rows of reads, each of which belongs to a field."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple


@dataclass(eq=False, kw_only=True)
class Field:
    """One place in a format that reads, and what has been learnt about it."""

    number: int = 0
    source_line: int = 0
    is_size: bool = False
    """Whether the input grows with its value."""
    counts_cases: bool = False
    """Whether it is a size, and each thing that it counts has a size of its own."""
    repeats: bool = False
    """Whether it is read more than once in a test case."""
    has_free_length: bool = False
    """Whether items or letters may go without a count having to change."""
    length_from: int = 0
    """A word is as long as the integer that was read this far back. With 0, its length is free."""
    longest: int | None = None
    longest_from: int = 0
    """Or it is at most as long as the integer or the word that was read this far back."""
    ends_input: bool = False
    """Whether its least value marks the end, in an input whose cases are not counted."""
    alphabet: str = ""
    known_words: list[str] = field(default_factory=list)
    takes_from: "Field | None" = None
    """The field that lists the names which this one refers to."""
    rare_letters: dict[str, int] | None = None
    """Those that stand equally often, and seldom, in every known input, as a goal does."""
    starts_row_after: dict["Field", set[bool]] = field(default_factory=dict)
    """Where the validator does not read by lines, this is how the known inputs are laid out."""
    wraps: bool = False
    """Whether its values run on from one row into the next. Then these tell a row's width."""
    row_width: int = 1
    row_width_from: int = 0


Kind = Literal["int", "real", "word"]


class Read(NamedTuple):
    field: Field
    values: list[Any]
    """Integers, or else text: words, or real numbers as they are written."""
    low: Any = None
    high: Any = None
    kind: Kind = "int"

    @property
    def is_count(self) -> bool:
        return self.kind == "int" and self.field.is_size

    @property
    def holds_numbers(self) -> bool:
        """Whether it holds integers that count nothing."""
        return self.kind == "int" and not self.field.is_size

    @property
    def holds_bounded_numbers(self) -> bool:
        return self.holds_numbers and None not in (self.low, self.high)

    @property
    def is_lone_word(self) -> bool:
        return self.kind == "word" and len(self.values) == 1

    @property
    def items(self) -> Sequence[Any]:
        """Its values, or the letters of a lone word."""
        return self.values[0] if self.is_lone_word else self.values

    def with_items(self, items: Sequence[Any]) -> "Read":
        return self._replace(values=["".join(items)] if self.is_lone_word else list(items))

    @property
    def volume(self) -> int:
        """Measures what it costs to make and to read, where an integer costs 1."""
        if self.kind == "word":
            return sum(1 + len(word) // 4 for word in self.values)
        return len(self.values)


Row = list[Read]
Reading = list[Row]
Place = tuple[int, int]
"""The row and column of a read."""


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
    return render_rows([[value for read in row for value in read.values] for row in reading])


def render_rows(rows: Sequence[Sequence[object]]) -> bytes:
    """One template for all of the values is several times as fast as a join for each row."""
    widths = list(map(len, rows))
    templates = {width: " ".join(["%s"] * width) + "\n" for width in set(widths)}
    text = "".join(map(templates.__getitem__, widths)) % tuple(chain.from_iterable(rows))
    return text.encode(errors="surrogateescape")


def measure(reading: Reading) -> int:
    return sum(read.volume for read in list_reads(reading))


def list_reads(reading: Reading) -> Iterator[Read]:
    return (read for row in reading for read in row)


def list_places(reading: Reading) -> Iterator[tuple[Place, Read]]:
    for number, row in enumerate(reading):
        for column, read in enumerate(row):
            yield (number, column), read


def replace_read(reading: Reading, place: Place, read: Read) -> Reading:
    """Returns a copy, as `map_reads` does. Rows that stay the same are shared."""
    number, column = place
    row = list(reading[number])
    row[column] = read
    return [*reading[:number], row, *reading[number + 1 :]]


def map_reads(
    reading: Reading, change: Callable[[Read], Read], rows: slice = slice(None)
) -> Reading:
    changed = list(reading)
    changed[rows] = [list(map(change, row)) for row in reading[rows]]
    return changed
