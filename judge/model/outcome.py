"""What jobs give, and what the store keeps."""

from typing import NamedTuple

from msgspec import Struct

from judge.model.problem import Verdict
from judge.model.programs import Digest


class FaultPosition(NamedTuple):
    """A `checkers.reader.Position`, as a checker reports it. That package is slow to load."""

    line: int
    token: int = 0
    byte: int = 0


class Result(Struct, frozen=True):
    """What a job gives."""

    def blobs(self) -> tuple[Digest, ...]:
        """Returns the stored files without which this result is of no use."""
        return ()

    def is_lasting(self) -> bool:
        """Tells whether a later run would give the same, so that it may be stored."""
        return True


class RunDetails(Result, frozen=True, kw_only=True):
    """What an outcome hands on to a test's result, beside the verdict."""

    cpu_ms: float = 0
    wall_ms: float = 0
    memory_kib: int = 0
    cached: bool = False
    """Whether it comes from the store."""
    stderr: str = ""
    output: Digest | None = None
    """It is kept only for a failure, or for a dialogue that was asked for."""
    is_dialogue: bool = False
    """Whether that output holds both sides of an interactive run."""
    is_output_missing: bool = False
    """Whether it is a WA for want of the output's file, so that nothing was checked."""
    position: FaultPosition | None = None
    """Where in the output the checker found the fault."""
    value: float | None = None
    """What a valid output is worth, where the problem has an objective."""
    hint: str = ""
    """Advice for the solution's author. It tells nothing about the test."""
    public_message: str = ""
    """What stands for the message where that could give away a secret."""


class Outcome(RunDetails, frozen=True):
    """The result of one solution on one input."""

    verdict: Verdict
    message: str = ""
    score: float = 0
    doubtful: bool = False
    """Whether a busy machine could have caused the verdict."""
    setter_advice: str = ""
    """What follows the hint for whoever runs the judge. A contestant could not act on it."""
    exit_status: int = 0
    """That of an RE. It is minus the number of a signal that has ended the program."""
    key_types: str | None = None
    """A checksum of which keys are not text, in the value that a Python function returned."""

    def blobs(self) -> tuple[Digest, ...]:
        return (self.output,) if self.output else ()
