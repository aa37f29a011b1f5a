"""The default output validator of the ICPC problem package format, with its flags."""

import math
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import BinaryIO, NamedTuple

from checkers.reader import MAX_NUMBER_BYTES, Position, Rejected
from checkers.standard import (
    blocks,
    compare_tokens,
    differs,
    exact_errors,
    has_byte_order_mark,
    real,
)
from checkers.wording import quoted

_HEXADECIMAL = re.compile(rb"(?i)[-+]?0x([0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(p[-+]?[0-9]+)?")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class Flags(NamedTuple):
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float = -1
    relative: float = -1

    def objection(self, got: bytes, due: bytes) -> str:
        has_tolerance = max(self.absolute, self.relative) >= 0
        if not (has_tolerance and (errors := _errors(got, due))):
            is_same = not self.case_sensitive and got.lower() == due.lower()
            return "" if is_same else differs(got, due)
        absolute, relative = errors
        if absolute <= self.absolute or relative <= self.relative:
            return ""
        return f"{differs(got, due)}: a difference of {absolute:.3g}"


def parse_flags(words: Sequence[str]) -> Flags:
    """Raises ValueError."""
    flags, rest = Flags(), iter(words)
    for word in rest:
        if word in ("case_sensitive", "space_change_sensitive"):
            flags = flags._replace(**{word: True})
        elif word not in _TOLERANCES:
            raise ValueError(f"the default validator has no flag {word}")
        elif (value := _real(next(rest, "").encode())) is None:
            raise ValueError(f"a number must follow {word}")
        else:
            flags = flags._replace(**dict.fromkeys(_TOLERANCES[word], value))  # type: ignore[arg-type]
    return flags


def compare(out: BinaryIO, ans: BinaryIO, *words: str) -> None:
    flags = parse_flags(words)
    # The format takes the mark for a part of the first token.
    if has_byte_order_mark(out) and not has_byte_order_mark(ans):
        raise Rejected("output", "the output begins with a byte order mark")
    compare_tokens(out, ans, flags.objection)
    if flags.space_change_sensitive:
        line = 1
        for got, due in zip_longest(_gaps(out), _gaps(ans), fillvalue=b""):
            if got != due:
                reason = f"expected the white space {quoted(due)}, found {quoted(got)}"
                raise Rejected("output", reason, Position(line))
            line += got.count(b"\n")


def _errors(got: bytes, due: bytes) -> tuple[float, float] | None:
    """Returns the absolute and the relative error, if both tokens are numbers."""
    value, expected = _real(got), _real(due)
    if value is None or expected is None:
        return exact_errors(got, due)
    error = abs(value - expected)
    if abs(expected) >= sys.float_info.min:
        return error, error / abs(expected)
    return exact_errors(got, due) or (error, math.inf if error else 0)


def _gaps(stream: BinaryIO) -> Iterator[bytes]:
    """Yields the white space before each token, and after the last."""
    unfinished: list[bytes] = []
    for block in blocks(stream):
        first, *others = re.split(rb"\S+", block)
        unfinished.append(first)
        if others:
            yield b"".join(unfinished)
            yield from others[:-1]
            unfinished = others[-1:]
    yield b"".join(unfinished)


def _real(token: bytes) -> float | None:
    """The format's own validator reads numbers as C does, in hexadecimal too."""
    if len(token) <= MAX_NUMBER_BYTES and _HEXADECIMAL.fullmatch(token):
        with suppress(OverflowError):
            return float.fromhex(token.decode())
    return real(token)
