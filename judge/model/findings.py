"""What `judge grade --challenge` has found."""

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
