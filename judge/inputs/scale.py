"""Scales a small input up, so that what is special about it meets large sizes or values."""

from collections.abc import Callable

from judge.inputs.dimensions import find_counts, list_dimensions, resize
from judge.inputs.structure import Read, Reading, list_reads, map_reads, measure

_MAX_VOLUME = 1_000_000
_MAX_COUNTS = 3
_MIN_WIDE_BOUND = 100


def scale_sizes(reading: Reading, size: int, stretches: bool) -> Reading:
    """Repeats each counted thing as a whole, or with `stretches` each of its items in its place.

    The result may well not be valid.
    """
    counts = min(_MAX_COUNTS, len(list(find_counts(reading))))
    for number in reversed(range(counts)):  # so that the counts still to come stay where they are
        count = list(find_counts(reading))[number]
        dimension = next(list_dimensions(reading, count))
        doubled = resize(
            reading, count, dimension, _make_order(count.value, 2 * count.value, False)
        )
        # Rows and columns with one count make the input four times as large.
        power = 2 if measure(doubled) > 3 * measure(reading) else 1
        room = _MAX_VOLUME / max(1, measure(doubled) - measure(reading))
        high = reading[count.row][count.column].high
        wanted = min(size, int(count.value * room ** (1 / power)), size if high is None else high)
        if wanted > count.value:
            order = _make_order(count.value, int(wanted), stretches)
            reading = resize(reading, count, dimension, order)
    return reading


def scale_values(reading: Reading) -> Reading:
    """Multiplies all by one factor, so that ties, sums and straight lines stay as they are."""
    counts = {value for read in list_reads(reading) if read.is_count for value in read.values}

    def is_scaled(read: Read) -> bool:
        if not (read.holds_numbers and any(read.values) and read.high):
            return False
        is_index = read.high in counts or read.high + 1 in counts
        return read.high >= _MIN_WIDE_BOUND and not is_index

    scaled = filter(is_scaled, list_reads(reading))
    factor = min((int(read.high // max(map(abs, read.values))) for read in scaled), default=1)

    def multiply(read: Read) -> Read:
        return read.with_items([factor * one for one in read.values]) if is_scaled(read) else read

    return map_reads(reading, multiply)


def _make_order(count: int, wanted: int, stretches: bool) -> Callable[[int], list[int]]:
    def order(length: int) -> list[int]:
        """What is one shorter than the count stays so."""
        new_length = wanted - count + length
        if stretches:
            return [position * length // new_length for position in range(new_length)]
        return [position % length for position in range(new_length)]

    return order
