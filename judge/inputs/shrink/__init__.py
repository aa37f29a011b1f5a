"""Lists smaller versions of an input, the boldest first.

Each has a number, so that a search that has adopted one can go on from the same place.
The same text may come more than once.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from judge.inputs.shrink.dropping import drop_counted, drop_uncounted
from judge.inputs.shrink.simplifying import simplify_values
from judge.inputs.structure import Field, Read, Reading, render
from judge.inputs.tokens import guess_reading

Shrinks = Iterator[tuple[int, bytes]]

_MAX_HEADERS = 12
_MAX_HEADER_TOKENS = 4


def shrink_reading(reading: Reading, start: int = 0) -> Shrinks:
    """The format has yet to accept each."""
    smaller = chain(drop_counted(reading), drop_uncounted(reading), simplify_values(reading))
    return _render_from(start, smaller)


def shrink_text(text: bytes, start: int = 0) -> Shrinks:
    """With no format, each of the first few short lines is taken in turn for a line of counts."""
    lines = enumerate(text.splitlines())
    headers = (number for number, line in lines if len(line.split()) <= _MAX_HEADER_TOKENS)
    guesses = (guess_reading(text, header) for header in islice(headers, _MAX_HEADERS))
    reading = guess_reading(text)
    counted = chain.from_iterable(map(drop_counted, guesses))
    smaller = chain(counted, drop_uncounted(reading), simplify_values(reading))
    return _render_from(start, smaller)


def shrink_choices(choices: bytes, start: int = 0) -> Shrinks:
    """These are the random integers that one of our generators has made an input of."""
    reading = [[Read(Field(has_free_length=True), list(map(int, choices.split())))]]
    return _render_from(start, chain(simplify_values(reading), drop_uncounted(reading)))


def _render_from(start: int, readings: Iterable[Reading]) -> Shrinks:
    return enumerate(map(render, islice(readings, start, None)), start)
