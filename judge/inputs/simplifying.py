"""Yields versions of an input with plainer values. The validator must still accept each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from judge.inputs.fields import Field, Read, Reading, list_reads, replace_read
from judge.inputs.reductions import list_spans

_MAX_LOWERED = 64
_MAX_SHARED = 8


def simplify_values(reading: Reading) -> Iterator[Reading]:
    """Moves numbers towards 0, and letters towards the plainest one."""
    by_field: dict[Field, list[Any]] = defaultdict(list)
    for _, _, read in list_reads(reading):
        if not (read.kind == "int" and read.field.is_size):
            by_field[read.field] += read.values
    for field, values in by_field.items():
        yield _map_field(reading, field, _make_plain)
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
        yield _map_field(reading, field, partial(_make_rank, ranks))
    yield from _lower_everywhere(reading)
    for row, column, read in list_reads(reading):
        if read.field in by_field:
            for values in _simplify_read(read):
                yield replace_read(reading, row, column, values)


def _lower_everywhere(reading: Reading) -> Iterator[Reading]:
    """A value that is read in several places may have to stay the same in all of them."""
    reads = [read for _, _, read in list_reads(reading) if _holds_numbers(read)]
    places = Counter(value for read in reads for value in set(read.values))
    shared = sorted((value for value in places if places[value] > 1), key=abs, reverse=True)
    for value in shared[:_MAX_SHARED]:
        for lower in (0, *_list_nearer(value, 0)):
            yield [[_replace_value(read, value, lower) for read in row] for row in reading]


def _holds_numbers(read: Read) -> bool:
    return read.kind == "int" and not read.field.is_size


def _replace_value(read: Read, old: int, new: int) -> Read:
    if not _holds_numbers(read):
        return read
    return read._replace(values=[new if value == old else value for value in read.values])


def _map_field(reading: Reading, field: Field, change: Callable[[Read, Any], Any]) -> Reading:
    def map_read(read: Read) -> Read:
        return (
            read._replace(values=[change(read, value) for value in read.values])
            if read.field is field
            else read
        )

    return [list(map(map_read, row)) for row in reading]


def _make_plain(read: Read, value: Any) -> Any:
    if read.kind == "word":
        letters = read.field.alphabet or value or " "
        return ("." if "." in letters else letters[0]) * len(value)
    plain = max(0, read.low or 0) if read.high is None or read.high >= 0 else read.high
    return int(plain) if read.kind == "int" else f"{plain:z.{len(value.partition('.')[2])}f}"


def _make_rank(ranks: dict[Any, int], read: Read, value: Any) -> Any:
    """Keeps the order of the values, and which of them are equal."""
    if read.kind != "int":
        return value
    lowered = _make_plain(read, value) + ranks[value]
    return lowered if abs(lowered) < abs(value) else value


def _simplify_read(read: Read) -> Iterator[list[Any]]:
    if read.kind == "word" and len(read.values) == 1:
        word, plain = read.values[0], _make_plain(read, read.values[0])
        yield from (
            [word[: span.start] + plain[span.start : span.stop] + word[span.stop :]]
            for span in list_spans(len(word))
        )
        return
    values = read.values
    for span in list_spans(len(values)):
        yield [_make_plain(read, value) if at in span else value for at, value in enumerate(values)]
    for at, value in enumerate(values[:_MAX_LOWERED] if read.kind == "int" else ()):
        for lower in _list_nearer(value, _make_plain(read, value)):
            if values.count(value) > 1:  # equal values may have to stay equal
                yield [lower if other == value else other for other in values]
            yield [*values[:at], lower, *values[at + 1 :]]


def _list_nearer(value: int, plain: int) -> list[int]:
    """Returns values between the two, the plainest first. Large ones are left round."""
    distance, sign = abs(value - plain), 1 if value > plain else -1
    steps = [1, 2, distance // 1000, distance // 10, distance // 2]
    if distance <= 100:
        steps.append(distance - 1)
    return [plain + sign * step for step in dict.fromkeys(steps) if 0 < step < distance]
