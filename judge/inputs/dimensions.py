"""Finds what a count in an input counts, so that items can go or come along with it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from judge.inputs.structure import (
    Field,
    Read,
    Reading,
    Row,
    list_places,
    list_reads,
    map_reads,
    replace_read,
)

Order = Callable[[int], list[int]]
"""For a sequence of some length, the positions of the items that it is to have."""


class Count(NamedTuple):
    row: int
    column: int
    position: int
    value: int
    end: int
    """The row at which the count is read anew, or the input ends."""

    @property
    def rows(self) -> slice:
        return slice(self.row, self.end)

    def is_at_place_of(self, other: "Count") -> bool:
        return (self.row, self.column, self.position) == (other.row, other.column, other.position)

    def follow(self, before: Reading, after: Reading) -> "Count":
        """Returns the same count, once rows below it have come or gone."""
        return self._replace(end=self.end + len(after) - len(before))


Loop = tuple[range, ...]
"""Rows that repeat. For each turn, it holds the range of its rows."""


class Dimension(NamedTuple):
    """Whatever is as long as a count, or one shorter, as the edges of a tree are."""

    lists: frozenset[Field] = frozenset()
    """The fields whose lists or words are."""
    loops: tuple[Loop, ...] = ()


def find_counts(reading: Reading) -> Iterator[Count]:
    next_rows: dict[Field, int] = {}
    counts = []
    for (row, column), read in reversed(list(list_places(reading))):
        if read.is_count:
            end = next_rows.get(read.field, len(reading))
            counts += [
                Count(row, column, position, value, end)
                for position, value in enumerate(read.values)
            ]
            next_rows[read.field] = row
    return (count for count in reversed(counts) if count.value > 0)


def find_case_rows(reading: Reading) -> list[int]:
    """Returns the row at which each test case begins, if the first row does nothing but count."""
    count = next(find_counts(reading), None)
    if not count or count.row or [len(read.values) for read in reading[0]] != [1]:
        return []
    turns = next(find_loops(reading, count), ())
    return [turn.start for turn in turns] if len(turns) == count.value else []


def list_dimensions(reading: Reading, count: Count) -> Iterator[Dimension]:
    """Yields what the count may stand for, the likeliest first. Another count may be equal."""
    lengths = (count.value, count.value - 1)
    lists = dict.fromkeys(
        read.field
        for read in list_reads(reading[count.rows])
        if read.items and len(read.items) in lengths and not read.is_count
    )
    loop_choices = list(_find_counted_loops(reading, count))
    choices = [Dimension(frozenset(lists), loops) for loops in loop_choices]
    choices += [Dimension(loops=loops) for loops in loop_choices]
    choices.append(Dimension(frozenset(lists)))
    choices += [Dimension(frozenset([field])) for field in lists]
    yield from dict.fromkeys([*choices, Dimension()])


def resize(reading: Reading, count: Count, dimension: Dimension, order: Order) -> Reading:
    """Gives the dimension the items that `order` names, and the count their number."""
    lengths = (count.value, count.value - 1)

    def resize_read(read: Read) -> Read:
        items = read.items
        if read.field not in dimension.lists or len(items) not in lengths:
            return read
        return read.with_items([items[position] for position in order(len(items))])

    rows = set_count(map_reads(reading, resize_read, count.rows), count, len(order(count.value)))
    for loop in sorted(dimension.loops, key=lambda loop: -loop[0].start):
        turns = [loop[position] for position in order(len(loop))]
        rows[loop[0].start : loop[-1].stop] = [rows[row] for turn in turns for row in turn]
    return rows


def set_count(reading: Reading, count: Count, value: int) -> Reading:
    read = reading[count.row][count.column]
    values = list(read.values)
    values[count.position] = value
    return replace_read(reading, (count.row, count.column), read.with_items(values))


def find_loops(reading: Reading, count: Count) -> Iterator[Loop]:
    """Yields a loop for each field that starts rows below the count."""
    starts = defaultdict(list)
    for number in range(count.row + 1, count.end):
        if row := reading[number]:
            starts[row[0].field].append(number)
    return (_split_into_turns(reading, own, count.end) for own in starts.values())


def _split_into_turns(reading: Reading, starts: list[int], end: int) -> Loop:
    """The last turn goes on for as long as its rows are of kinds that the others have."""
    kinds = {_kind_of(row) for row in reading[starts[0] : starts[-1]]}
    stop = starts[-1] + 1
    while stop < end and _kind_of(reading[stop]) in kinds:
        stop += 1
    return tuple(range(start, next_start) for start, next_start in pairwise([*starts, stop]))


def _find_counted_loops(reading: Reading, count: Count) -> Iterator[tuple[Loop, ...]]:
    """Yields sets of loops. A loop within a loop has a multiple of the count's rows."""
    exact: list[Loop] = []
    inner: list[Loop] = []
    outer: list[Loop] = []
    taken_until = 0
    for turns in find_loops(reading, count):
        if turns[0].start < taken_until:
            continue
        if len(turns) in (count.value, count.value - 1):
            exact.append(turns)
        elif len(turns) % count.value == 0:
            inner += [turns[at : at + count.value] for at in range(0, len(turns), count.value)]
            width = len(turns) // count.value
            blocks = (
                range(turns[at].start, turns[at + width - 1].stop)
                for at in range(0, len(turns), width)
            )
            outer.append(tuple(blocks))
        else:
            continue
        taken_until = turns[-1].stop
    for loops in ([*exact, *inner], exact, outer, *([loop] for loop in exact)):
        if loops:
            yield tuple(loops)


def _kind_of(row: Row) -> Field | None:
    return row[0].field if row else None
