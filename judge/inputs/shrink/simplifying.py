"""Yields versions of an input with plainer values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from judge.inputs.shrink.dropping import list_spans
from judge.inputs.structure import (
    Field,
    Read,
    Reading,
    list_places,
    list_reads,
    map_reads,
    replace_read,
)

_MAX_LOWERED = 64
_MAX_SHARED = 8


def simplify_values(reading: Reading) -> Iterator[Reading]:
    """Moves numbers towards 0, and letters towards the plainest one."""
    by_field: dict[Field, list[Any]] = defaultdict(list)
    for read in list_reads(reading):
        if not read.is_count:
            by_field[read.field] += read.values
    for field, values in by_field.items():
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
        for change in (_make_plain, partial(_make_rank, ranks)):
            yield map_reads(reading, partial(_change_field, field, change))
    yield from _lower_everywhere(reading)
    for place, read in list_places(reading):
        if not read.is_count:
            for items in _simplify_items(read):
                yield replace_read(reading, place, read.with_items(items))


def _lower_everywhere(reading: Reading) -> Iterator[Reading]:
    """Equal values may have to stay equal."""
    reads = [read for read in list_reads(reading) if read.holds_numbers]
    places = Counter(value for read in reads for value in read.values)
    shared = sorted((value for value in places if places[value] > 1), key=abs, reverse=True)
    for value in shared[:_MAX_SHARED]:
        for lower in (0, *_list_nearer(value, 0)):
            yield map_reads(reading, partial(_replace_value, value, lower))


def _replace_value(old: int, new: int, read: Read) -> Read:
    if not read.holds_numbers:
        return read
    return read.with_items([new if value == old else value for value in read.values])


def _change_field(field: Field, change: Callable[[Read, Any], Any], read: Read) -> Read:
    if read.field is not field:
        return read
    return read._replace(values=[change(read, value) for value in read.values])


def _make_plain(read: Read, value: Any) -> Any:
    if read.kind == "word":
        letters = read.field.alphabet or value or " "
        return ("." if "." in letters else letters[0]) * len(value)
    plain = max(0, read.low or 0) if read.high is None or read.high >= 0 else read.high
    if read.kind == "int":
        return int(plain)
    _, _, decimals = value.partition(".")
    return f"{plain:z.{len(decimals)}f}"


def _make_rank(ranks: dict[Any, int], read: Read, value: Any) -> Any:
    """Keeps the order of the values, and which of them are equal."""
    if read.kind != "int":
        return value
    lowered = _make_plain(read, value) + ranks[value]
    return lowered if abs(lowered) < abs(value) else value


def _simplify_items(read: Read) -> Iterator[list[Any]]:
    items = read.items
    plain = read._replace(values=[_make_plain(read, value) for value in read.values]).items
    for span in list_spans(len(items)):
        part = slice(span.start, span.stop)
        if items[part] != plain[part]:
            yield [*items[: span.start], *plain[part], *items[span.stop :]]
    if read.kind != "int":
        return
    for at, value in enumerate(items[:_MAX_LOWERED]):
        for lower in _list_nearer(value, plain[at]):
            yield [*items[:at], lower, *items[at + 1 :]]


def _list_nearer(value: int, plain: int) -> list[int]:
    """Returns values between the two, the plainest first. Then each is half as far from `value` as
    the one before, so that going on from one that fails is a bisection."""
    distance, sign = abs(value - plain), 1 if value > plain else -1
    steps = [1, 2, distance // 1000, distance // 10]
    steps += [distance - (distance >> shift) for shift in range(1, distance.bit_length())]
    return [plain + sign * step for step in dict.fromkeys(steps) if 0 < step < distance]
