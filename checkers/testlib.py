"""Reads how a testlib checker or interactor ended.

The judge uses this, and so do the packages that it exports.
"""

import re
from typing import NamedTuple

_ACCEPTED, POINTS = 0, 7
_REJECTED = (1, 2, 4, 8)
_SCORE_LINE = re.compile(rb"(?m)^(?:points (\S+)|partially correct \((\d{1,9})\))")
_UNCAUGHT_EXCEPTION = re.compile(
    rb'(?m)^Traceback \(most recent call last\):\n(?: .*\n)+(.+)|^Exception in thread "main" (.+)'
)


class Failed(Exception):
    """The checker gave no verdict. `reason` is what it printed about that, if anything."""

    def __init__(self, reason: bytes) -> None:
        super().__init__(reason.decode(errors="replace"))
        self.reason = reason


class Ending(NamedTuple):
    share: float = 0
    """This is the share of full marks, unless the checker gave points."""
    points: str = ""
    """These are the points as printed. What they are worth is for the caller to know."""


def parse_ending(status: int, stderr: bytes, full_pc: int = 100) -> Ending:
    """`status` is the exit status, or minus the signal that ended the checker.

    `full_pc` is the argument of `_pc` that stands for full marks.
    """
    # The score is the last thing that it prints, perhaps after lines of debugging.
    scores = _SCORE_LINE.findall(stderr)
    points, percent = scores[-1] if scores else (b"", b"")
    if status >= 0 and percent:  # it exits with that number, which may be any of the other codes
        return Ending(min(1, int(percent) / full_pc))
    if status == POINTS and points:
        return Ending(points=points.decode(errors="replace"))
    require_no_crash(status, stderr)
    if status == _ACCEPTED:
        return Ending(1)
    if status in _REJECTED:
        return Ending(0)
    raise Failed(stderr)


def require_no_crash(status: int, stderr: bytes) -> None:
    if status < 0:
        raise Failed(b"")
    # Python and Java give an uncaught exception the status that testlib gives to a wrong answer.
    if status == 1 and (crash := _UNCAUGHT_EXCEPTION.search(stderr)):
        raise Failed(crash[1] or crash[2])
