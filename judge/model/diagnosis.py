"""What `--debug` makes of a failure."""

from typing import Literal

from msgspec import Struct


class SourceLine(Struct, frozen=True):
    """A line that a trace names. In a diagnosis, it is of the contestant's own code."""

    file: str
    """Its path as the contestant knows it, and not the name that it was compiled under."""
    line: int
    text: str = ""
    note: str = ""
    """How it bears on the fault, if it is not where that happened: `called from`, or a warning."""


class Diagnosis(Struct, frozen=True):
    test: str
    status: Literal["found", "nothing found", "too slow", "unavailable"]
    message: str
    kind: str = ""
    """Of a fault that was found, such as `signed integer overflow` or `IndexError`."""
    lines: tuple[SourceLine, ...] = ()
    """Where the fault happened, and then the calls that led there."""
    warnings: tuple[SourceLine, ...] = ()
    """The compiler's suspicions, where no fault was found."""
    hint: str = ""
    report: str = ""
    """The sanitizer's, runtime's or compiler's own words, with the contestant's file names."""
    stderr: str = ""
    """The standard error of the run that failed, with the contestant's file names."""
