"""The errors that users see. Each says where, what, and how to fix it."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int = 0
    text: str = ""
    """That line, to quote."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Error(Exception):
    exit_code: int

    def __init__(
        self, message: str, place: Place | None = None, hint: str = "", detail: str = ""
    ) -> None:
        super().__init__(message, place, hint, detail)
        self.message = message
        self.place = place
        self.hint = hint
        self.detail = detail
        """What a program printed."""

    def __str__(self) -> str:
        return self.message


class UsageError(Error):
    """What the user typed or wrote is wrong."""

    exit_code = 2


class JudgeError(Error):
    """A checker, generator, toolchain or the machine failed: never the contestant's fault."""

    exit_code = 3


class MissingToolchain(JudgeError):
    """This machine lacks something that a run needs."""


class BrokenToolchain(JudgeError):
    """A program that is known to be right fails."""


class ToolTooSlow(JudgeError):
    """One of a problem's own programs has passed its time limit."""


class MachineBusy(JudgeError):
    """A program has had too little of the machine to tell how fast it is."""


class Cancelled(BaseException):
    """Unwinds work that is no longer wanted. It is no error, so no handler of those catches it."""


def suggest_spelling(word: str, choices: Iterable[str]) -> str:
    """Returns a hint with the closest valid spelling, or else the first few."""
    import difflib

    known = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), known, n=1):
        return f"did you mean {known[close[0]]}?"
    if not known:
        return ""
    listed = ", ".join(list(known.values())[:12])
    return f"the choices are {listed}, ..." if len(known) > 12 else f"the choices are {listed}"
