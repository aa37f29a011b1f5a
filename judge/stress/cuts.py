"""Yields smaller versions of a text, the boldest first.

The edits know no input format, so a validator must decide which of the results are valid.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import TypeVar

T = TypeVar("T")
Edits = Callable[[bytes], Iterator[bytes]]
Rows = list[list[bytes]]

_INTEGER = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?!\S)")
_MAX_COUNTS = 12
"""Counts stand in headers, so only the first few that fit are tried."""
_LONGEST_HEADER = 4


def drop_counted_items(text: bytes) -> Iterator[bytes]:
    """Takes out items, and lowers the number that counts them."""
    rows = [line.split() for line in text.splitlines()]
    for row, column, extent in islice(_find_counts(rows), _MAX_COUNTS):
        body = rows[row + 1 :]
        has_width = any(_is_as_wide(tokens, extent) for tokens in body)
        for span in _spans(extent):
            left = extent - len(span)
            head = [*rows[:row], [*rows[row][:column], b"%d" % left, *rows[row][column + 1 :]]]
            bodies = []
            if has_width and len(body) >= extent:  # a square loses as many rows as columns
                for columns in dict.fromkeys((span, range(len(span)), range(left, extent))):
                    bodies.append(_drop_columns(_without(body, span), extent, columns))
            if has_width:
                bodies.append(_drop_columns(body, extent, span))
            if len(body) >= extent - 1:  # a tree has one line fewer than its count
                bodies.append(_without(body, span))
            yield from (_join_rows(head + smaller) for smaller in bodies)


def drop_uncounted_items(text: bytes) -> Iterator[bytes]:
    """Takes out lines, then tokens of a line, then characters of a word."""
    lines = text.splitlines(keepends=True)
    yield from (b"".join(_without(lines, span)) for span in islice(_spans(len(lines)), 16))
    for index, line in islice(enumerate(lines), _LONGEST_HEADER):
        tokens = line.split()
        if len(tokens) == 1 and not _INTEGER.match(line):
            shorter = (bytes(_without(tokens[0], span)) for span in _spans(len(tokens[0])))
        else:
            shorter = (b" ".join(_without(tokens, span)) for span in _spans(len(tokens)))
        for new_line in shorter:
            yield b"".join([*lines[:index], new_line, b"\n", *lines[index + 1 :]])


def lower_numbers(text: bytes) -> Iterator[bytes]:
    """Moves each number towards 0.

    Equal numbers may have to stay equal, so they are first changed all at once.
    """
    values = [int(found) for found in _INTEGER.findall(text)]
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    no_number_grows = all(rank <= abs(value) for value, rank in ranks.items())
    largest_shrinks = max(values, default=0) > len(ranks)
    if no_number_grows and largest_shrinks:
        yield _renumber(text, ranks)
    for found in _INTEGER.finditer(text):
        value = int(found[0])
        for lower in _values_below(abs(value)):
            lower = lower if value > 0 else -lower
            if abs(value) > 9 and values.count(value) > 1:
                yield _renumber(text, {value: lower})
            yield b"%s%d%s" % (text[: found.start()], lower, text[found.end() :])


def zero_draws(text: bytes) -> Iterator[bytes]:
    draws = text.split()
    for span in (range(len(draws)), *_spans(len(draws))):
        if set(draws[span.start : span.stop]) - {b"0"}:
            yield b" ".join([*draws[: span.start], *[b"0"] * len(span), *draws[span.stop :]])


def drop_draws(text: bytes) -> Iterator[bytes]:
    draws = text.split()
    yield from (b" ".join(_without(draws, span)) for span in islice(_spans(len(draws)), 30))


DRAW_EDITS: tuple[Edits, ...] = (zero_draws, drop_draws, lower_numbers)
TEXT_EDITS: tuple[Edits, ...] = (drop_counted_items, drop_uncounted_items, lower_numbers)


def _find_counts(rows: Rows) -> Iterator[tuple[int, int, int]]:
    """Yields the row, column and value of each number that could count something below it."""
    headers = (row for row, tokens in enumerate(rows) if len(tokens) <= _LONGEST_HEADER)
    for row, column in product(islice(headers, 4 * _MAX_COUNTS), range(_LONGEST_HEADER)):
        token, body = b"".join(rows[row][column : column + 1]), rows[row + 1 :]
        extent = int(token) if token.isdigit() and len(token) < 10 else 0
        if not extent:
            continue
        if len(body) >= extent - 1 or any(_is_as_wide(tokens, extent) for tokens in body):
            yield row, column, extent


def _is_as_wide(tokens: list[bytes], extent: int) -> bool:
    return len(tokens) == extent or (len(tokens) == 1 and len(tokens[0]) == extent)


def _drop_columns(rows: Rows, extent: int, span: range) -> Rows:
    def narrow(tokens: list[bytes]) -> list[bytes]:
        if len(tokens) == extent:
            return _without(tokens, span)
        return [bytes(_without(tokens[0], span))] if _is_as_wide(tokens, extent) else tokens

    return list(map(narrow, rows))


def _spans(length: int) -> Iterator[range]:
    """Yields halves, then quarters, and so on down to single places, each time from the end."""
    width = length // 2
    while width:
        yield from (range(max(0, stop - width), stop) for stop in range(length, 0, -width))
        width //= 2


def _without(items: Sequence[T], span: range) -> list[T]:
    return [*items[: span.start], *items[span.stop :]]


def _join_rows(rows: Rows) -> bytes:
    return b"".join([b" ".join(tokens) + b"\n" for tokens in rows])


def _renumber(text: bytes, values: dict[int, int]) -> bytes:
    return _INTEGER.sub(lambda found: b"%d" % values.get(int(found[0]), int(found[0])), text)


def _values_below(value: int) -> list[int]:
    """Returns the simplest values first, then ever nearer ones, so that repeated passes bisect."""
    nearer = (value - (value >> shift) for shift in range(1, value.bit_length()))
    return [lower for lower in dict.fromkeys((0, 1, 2, *nearer)) if lower < value]
