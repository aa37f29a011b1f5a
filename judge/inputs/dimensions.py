"""Finds what a count in an input counts, so that items can go or come along with it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from judge.inputs.fields import Field, Read, Reading, Row

Order = Callable[[int], list[int]]
"""For a sequence of some length, the positions of the items that it is to have."""


class Count(NamedTuple):
    row: int
    column: int
    position: int
    value: int
    end: int
    """The row at which the count is read anew, or the input ends."""


class Loop(NamedTuple):
    """Rows that repeat. Each turn is the range of its rows."""

    turns: tuple[range, ...]


class Dimension(NamedTuple):
    """Whatever is as long as a count, or one shorter, as the edges of a tree are."""

    lists: frozenset[Field] = frozenset()
    """The fields whose lists or words are."""
    loops: tuple[Loop, ...] = ()


def find_counts(reading: Reading) -> Iterator[Count]:
    next_rows: dict[Field, int] = {}
    counts = []
    for row in reversed(range(len(reading))):
        for column, read in reversed(list(enumerate(reading[row]))):
            if read.field.is_size and read.kind == "int":
                end = next_rows.get(read.field, len(reading))
                counts += [
                    Count(row, column, position, value, end)
                    for position, value in enumerate(read.values)
                ]
                next_rows[read.field] = row
    return (count for count in reversed(counts) if count.value > 0)


def list_dimensions(reading: Reading, count: Count) -> Iterator[Dimension]:
    """Yields what the count may stand for, the likeliest first. Another count may be equal."""
    lengths = (count.value, count.value - 1)
    lists = dict.fromkeys(
        read.field
        for row in reading[count.row : count.end]
        for read in row
        if length_of(read) in lengths
        and length_of(read)
        and not (read.field.is_size and read.kind == "int")
    )
    singles = frozenset(
        field for field in lists if count.value <= 2 and not _is_list(reading, count, field)
    )
    loop_choices = list(_find_loops(reading, count))
    choices = [Dimension(frozenset(lists), loops) for loops in loop_choices]
    choices += [Dimension(frozenset(lists) - singles, loops) for loops in loop_choices]
    choices += [Dimension(loops=loops) for loops in loop_choices]
    choices += [Dimension(frozenset(lists)), Dimension(frozenset(lists) - singles)]
    choices += [Dimension(frozenset([field])) for field in lists]
    yield from dict.fromkeys([*choices, Dimension()])


def length_of(read: Read) -> int:
    """A lone word is a list of letters."""
    return len(read.values[0]) if _is_lone_word(read) else len(read.values)


def resize(reading: Reading, count: Count, dimension: Dimension, order: Order) -> Reading:
    """Gives the dimension the items that `order` names, and the count their number."""
    lengths = (count.value, count.value - 1)

    def resize_read(read: Read) -> Read:
        if read.field not in dimension.lists or length_of(read) not in lengths:
            return read
        items: Sequence[Any] = read.values[0] if _is_lone_word(read) else read.values
        chosen = [items[position] for position in order(len(items))]
        return read._replace(values=["".join(chosen)] if _is_lone_word(read) else chosen)

    rows = list(reading)
    rows[count.row : count.end] = [
        list(map(resize_read, row)) for row in rows[count.row : count.end]
    ]
    set_count(rows, count, len(order(count.value)))
    for loop in sorted(dimension.loops, key=lambda loop: -loop.turns[0].start):
        turns = [loop.turns[position] for position in order(len(loop.turns))]
        rows[loop.turns[0].start : loop.turns[-1].stop] = [
            rows[row] for turn in turns for row in turn
        ]
    return rows


def set_count(rows: Reading, count: Count, value: int) -> None:
    row = rows[count.row] = list(rows[count.row])
    values = list(row[count.column].values)
    values[count.position] = value
    row[count.column] = row[count.column]._replace(values=values)


def find_starts(reading: Reading, count: Count) -> dict[Field, list[int]]:
    """Returns, for each field that starts rows below the count, those rows."""
    starts = defaultdict(list)
    for number in range(count.row + 1, count.end):
        if row := reading[number]:
            starts[row[0].field].append(number)
    return starts


def split_into_turns(reading: Reading, starts: list[int], end: int) -> tuple[range, ...]:
    """The last turn goes on for as long as its rows are of kinds that the others have."""
    kinds = {_kind_of(row) for row in reading[starts[0] : starts[-1]]}
    stop = starts[-1] + 1
    while stop < end and _kind_of(reading[stop]) in kinds:
        stop += 1
    return tuple(range(start, next_start) for start, next_start in pairwise([*starts, stop]))


def _find_loops(reading: Reading, count: Count) -> Iterator[tuple[Loop, ...]]:
    """Yields sets of loops. A loop within a loop has a multiple of the count's rows."""
    exact: list[Loop] = []
    inner: list[Loop] = []
    outer: list[Loop] = []
    taken_until = 0
    for starts in find_starts(reading, count).values():
        if starts[0] < taken_until:
            continue
        turns = split_into_turns(reading, starts, count.end)
        if len(turns) in (count.value, count.value - 1):
            exact.append(Loop(turns))
        elif len(turns) % count.value == 0:
            inner += [
                Loop(turns[at : at + count.value]) for at in range(0, len(turns), count.value)
            ]
            width = len(turns) // count.value
            blocks = (
                range(turns[at].start, turns[at + width - 1].stop)
                for at in range(0, len(turns), width)
            )
            outer.append(Loop(tuple(blocks)))
        else:
            continue
        taken_until = turns[-1].stop
    for loops in ([*exact, *inner], exact, outer, *([loop] for loop in exact)):
        if loops:
            yield tuple(loops)


def _is_list(reading: Reading, count: Count, field: Field) -> bool:
    """With a count of 1 or 2, a lone number or a pair looks like a list. Those end their rows."""
    return any(
        row and row[-1].field is field and len(row) == 1 and not field.repeats
        for row in reading[count.row + 1 : count.end]
    )


def _is_lone_word(read: Read) -> bool:
    return read.kind == "word" and len(read.values) == 1


def _kind_of(row: Row) -> Field | None:
    return row[0].field if row else None
