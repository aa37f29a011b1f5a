"""What a stress test or an audit has found."""

from typing import Literal

from msgspec import Struct

from judge.model.outcome import Outcome
from judge.model.problem import Case, Problem, Solution


class Challenge(Struct, frozen=True):
    """A submission that passed every test, and an input that breaks it."""

    problem: Problem
    solution: Solution
    outcome: Outcome
    case: Case
    is_disputed: bool = False
    """Whether a solution that should be right fails on it too."""
    saved: str | None = None
    """The path of the test that the input has become."""


class StressResult(Struct, frozen=True):
    """What a stress test made of one solution. AC means that no input broke it."""

    problem: Problem
    solution: Solution
    outcome: Outcome
    case: Case | None = None
    """The counterexample."""
    found_bytes: int = 0
    """Its size before it was shrunk."""
    is_disputed: bool = False
    """Whether a solution that should be right fails on it too."""


class Finding(Struct, frozen=True):
    """Something that the audit holds against a problem."""

    problem: str
    check: str
    severity: Literal["error", "warning"]
    message: str
    fix: str
    example: tuple[tuple[str, str], ...] = ()
    """Short texts, each with its label."""


class Skip(Struct, frozen=True):
    """A check that the audit could not make, or a part of one."""

    problem: str
    check: str
    reason: str
    is_partial: bool = False


class MutantTally(Struct, frozen=True):
    total: int = 0
    killed: int = 0
    holes: int = 0
    undecided: int = 0
