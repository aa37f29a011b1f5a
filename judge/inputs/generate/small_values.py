"""Keeps the numbers of an input small, as the word `values=N` of an `auto` line asks."""

from checkers.reader import Reader
from judge.inputs.format import Format
from judge.inputs.structure import Field, Read, Reading, map_reads, render
from judge.inputs.values.numbers import clamp


def narrow_to_small(low: int, high: int, distance: int) -> tuple[int, int]:
    """Returns the part of a range within this distance of 0, or of the end that is nearest to 0."""
    plain = clamp(0, low, high)
    return max(low, plain - distance), min(high, plain + distance)


class SmallValuesFormat(Format):
    """It records narrower bounds than another format has, so that edits keep within those."""

    def __init__(self, format: Format, distance: int) -> None:
        super().__init__(format.tighter)
        self._format = format
        self._distance = distance

    def read(self, reader: Reader) -> None:
        self._format.read(reader)

    def find_field(self, is_weight: bool = False) -> Field:
        return self._format.find_field(is_weight)

    def record(self, text: bytes) -> Reading | None:
        reading = self._format.record(text)
        return reading and map_reads(reading, self._narrow_bounds)

    def lower_values(self, reading: Reading) -> Reading:
        """Leaves them as they are if the input would no longer be valid."""
        narrowed = map_reads(reading, self._narrow_bounds)
        return self.record(render(map_reads(narrowed, _clamp_values))) or narrowed

    def _narrow_bounds(self, read: Read) -> Read:
        if not read.holds_bounded_numbers:
            return read
        low, high = narrow_to_small(read.low, read.high, self._distance)
        return read._replace(low=low, high=high)


def _clamp_values(read: Read) -> Read:
    if not read.holds_bounded_numbers:
        return read
    return read.with_items([clamp(value, read.low, read.high) for value in read.values])
