"""The default output validator of the ICPC problem package format, with its flags."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import BinaryIO, NamedTuple

from checkers.reader import LONGEST_NUMBER, Rejected
from checkers.standard import blocks, compare_tokens, differs, real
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
        if max(self.absolute, self.relative) < 0 or (expected := _real(due)) is None:
            return (
                "" if not self.case_sensitive and got.lower() == due.lower() else differs(got, due)
            )
        if (value := _real(got)) is None:
            return differs(got, due)
        error = abs(value - expected)
        if error <= self.absolute or (
            self.relative >= 0 and error <= self.relative * abs(expected)
        ):
            return ""
        return f"{differs(got, due)}: a difference of {error:.3g}"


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
    compare_tokens(out, ans, flags.objection)
    if flags.space_change_sensitive:
        line = 1
        for got, due in zip_longest(_gaps(out), _gaps(ans), fillvalue=b""):
            if got != due:
                reason = f"expected the white space {quoted(due)}, found {quoted(got)}"
                raise Rejected("output", f"output line {line}: {reason}")
            line += got.count(b"\n")


def _gaps(stream: BinaryIO) -> Iterator[bytes]:
    """The white space before each token, and after the last."""
    unfinished = b""
    for block in blocks(stream):
        *finished, unfinished = re.split(rb"\S+", unfinished + block)
        yield from finished
    yield unfinished


def _real(token: bytes) -> float | None:
    """The format's own validator reads numbers as C does, in hexadecimal too."""
    if len(token) <= LONGEST_NUMBER and _HEXADECIMAL.fullmatch(token):
        with suppress(OverflowError):
            return float.fromhex(token.decode())
    return real(token)
