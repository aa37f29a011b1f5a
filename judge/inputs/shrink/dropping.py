"""Yields versions of an input with fewer items, the boldest first."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice, pairwise
from typing import TypeVar

from checkers.structures import Components
from judge.inputs.dimensions import (
    Count,
    Dimension,
    Loop,
    find_counts,
    find_loops,
    list_dimensions,
    resize,
    set_count,
)
from judge.inputs.structure import (
    Field,
    Read,
    Reading,
    list_places,
    list_reads,
    map_reads,
    replace_read,
)
from judge.inputs.values.numbers import clamp

T = TypeVar("T")

_MAX_COUNTS = 40
_MAX_SPANS = 64
_SMALL_SQUARE = 5


def list_spans(length: int) -> Iterator[range]:
    """Yields all but one item, then halves, quarters and so on, each time from the end."""
    spans = [range(1, length), range(length - 1)] if length > 2 else []
    width = max(1, length // 2)
    while width and len(spans) < _MAX_SPANS:
        spans += [range(max(0, stop - width), stop) for stop in range(length, 0, -width)]
        width //= 2
    return islice(dict.fromkeys(spans), _MAX_SPANS)


def drop_counted(reading: Reading) -> Iterator[Reading]:
    """Drops test cases, edges, vertices, rows and items, and fixes their counts."""
    for count in islice(find_counts(reading), _MAX_COUNTS):
        dimensions = list(list_dimensions(reading, count))
        for span in list_spans(count.value):
            for dimension in dimensions:
                yield from _drop_span(reading, count, dimension, span)
            yield from _contract_edges(reading, count, dimensions[0].lists, span)


def drop_uncounted(reading: Reading) -> Iterator[Reading]:
    """Shortens what has a free length, and drops rows that are read until the input ends."""
    for place, read in islice(list_places(reading), 4 * _MAX_COUNTS):
        is_free_list = read.field.has_free_length and len(read.items) > 1
        if is_free_list or (read.is_lone_word and read.field.is_size):
            for span in list_spans(len(read.items)):
                yield replace_read(reading, place, read.with_items(_without(read.items, span)))
    for span in list_spans(len(reading)):
        yield _without(reading, span)


def _without(items: Sequence[T], span: range) -> list[T]:
    return [*items[: span.start], *items[span.stop :]]


def _drop_span(
    reading: Reading, count: Count, dimension: Dimension, span: range
) -> Iterator[Reading]:
    """What is dropped may be named elsewhere by its number, as a vertex or a position is."""
    keep_others = partial(_list_kept, count, span)
    smaller = resize(reading, count, dimension, keep_others)
    scope = count.follow(reading, smaller)
    labels = [read for read in list_reads(reading[count.rows]) if _is_label(read, count)]
    yield smaller
    if dimension.lists and dimension.loops:  # a square may lose other columns than rows
        shorter = resize(reading, count, Dimension(loops=dimension.loops), keep_others)
        last = count.value - len(span)
        starts = range(last + 1) if count.value <= _SMALL_SQUARE else (0, last)
        for start in starts:
            keep_columns = partial(_list_kept, count, range(start, start + len(span)))
            yield resize(shorter, scope, Dimension(dimension.lists), keep_columns)
    if not labels:
        return
    yield _relabel(smaller, scope, span)
    yield from _drop_rows_that_name(smaller, scope, span)
    for read in labels[:2]:  # a permutation loses the values that stood at those positions
        if len(read.values) == count.value:
            yield _relabel(smaller, scope, {read.values[at] - _first_label(read) for at in span})
    yield _map_labels(smaller, scope, lambda label: min(label, count.value - len(span) - 1))


def _list_kept(count: Count, span: range, length: int) -> list[int]:
    """What is one shorter than its count loses its last items, if the span goes past them."""
    shift = 1 if length < count.value and span.stop > length else 0
    return [position for position in range(length) if position + shift not in span]


def _is_label(read: Read, count: Count) -> bool:
    return read.holds_numbers and read.high in (count.value, count.value - 1)


def _first_label(read: Read) -> int:
    return 0 if read.low == 0 else 1


def _map_labels(reading: Reading, count: Count, change: Callable[[int], int]) -> Reading:
    """`change` takes and gives labels that count from 0."""

    def map_read(read: Read) -> Read:
        if not _is_label(read, count):
            return read
        first = _first_label(read)
        return read.with_items([first + change(value - first) for value in read.values])

    return map_reads(reading, map_read, count.rows)


def _relabel(reading: Reading, count: Count, gone: Collection[int]) -> Reading:
    """Closes the gaps. A label that is gone becomes the one before it."""
    kept = list(accumulate(label not in gone for label in range(count.value + 1)))
    new_labels = [max(0, kept_so_far - 1) for kept_so_far in kept]
    return _map_labels(reading, count, lambda label: new_labels[clamp(label, 0, count.value)])


def _list_labels(reading: Reading, count: Count, turn: range) -> list[int]:
    reads = (read for row in turn for read in reading[row] if _is_label(read, count))
    return [value - _first_label(read) for read in reads for value in read.values]


def _find_edge_lists(reading: Reading, count: Count) -> Iterator[tuple[Loop, list[Count]]]:
    """Yields each loop whose rows hold two labels, and the other counts that it may have."""
    others = [
        other
        for other in find_counts(reading[: count.end])
        if other.end > count.row and not other.is_at_place_of(count)
    ]
    for turns in find_loops(reading, count):
        if len(_list_labels(reading, count, turns[0])) == 2:
            above = [other for other in others if other.row < turns[0].start]
            yield turns, [other for other in above if other.value == len(turns)]


def _drop_turns(reading: Reading, turns: list[range], own_count: Count | None) -> Reading:
    if own_count:
        reading = set_count(reading, own_count, own_count.value - len(turns))
    dropped = {row for turn in turns for row in turn}
    return [row for number, row in enumerate(reading) if number not in dropped]


def _drop_rows_that_name(reading: Reading, count: Count, gone: range) -> Iterator[Reading]:
    """The edges of a vertex go with it, and so do the queries about a position."""
    for turns, own_counts in _find_edge_lists(reading, count):
        naming = [
            turn
            for turn in turns
            if any(label in gone for label in _list_labels(reading, count, turn))
        ]
        if not naming:
            continue
        for own_count in (*own_counts, None):
            smaller = _drop_turns(reading, naming, own_count)
            yield _relabel(smaller, count.follow(reading, smaller), gone)


def _contract_edges(
    reading: Reading, count: Count, lists: frozenset[Field], span: range
) -> Iterator[Reading]:
    """Merges the two ends of each of these edges, which keeps a tree a tree, and a path a path."""
    for turns, own_counts in _find_edge_lists(reading, count):
        contracted = list(turns[span.start : span.stop])
        if gone := _merge_labels(reading, count, contracted):
            merged = _map_labels(reading, count, partial(_rename, gone))
            merged = resize(merged, count, Dimension(lists), partial(_list_others, gone))
            for own_count in (*own_counts, None):
                yield _drop_turns(_relabel(merged, count, gone), contracted, own_count)


def _merge_labels(reading: Reading, count: Count, turns: list[range]) -> dict[int, int]:
    """Returns, for each label that these edges join to a smaller one, the least of those."""
    components = Components(count.value + 1)
    for turn in turns:
        labels = _list_labels(reading, count, turn)
        components.join(pairwise(label for label in labels if label >= 0))
    least: dict[int, int] = {}
    kept = (least.setdefault(components.find_root(label), label) for label in range(count.value))
    return {label: into for label, into in enumerate(kept) if into != label}


def _rename(names: dict[int, int], label: int) -> int:
    return names.get(label, label)


def _list_others(gone: Collection[int], length: int) -> list[int]:
    return [position for position in range(length) if position not in gone]
