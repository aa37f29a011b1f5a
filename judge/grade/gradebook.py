"""What comes of grading a class, and of a dry run."""

from typing import Literal

from msgspec import Struct

from judge.grade.people import Contestant
from judge.model import Solution
from judge.standings.scoreboard import Scoreboard
from judge.stress.results import Challenge

Likeness = Literal["", "program", "document", "extra"]
"""What an ungraded file may be. Empty where it is known to hold no work that should count."""


class SentAttempt(Struct, frozen=True):
    problem: str
    contestant: str
    solution: Solution
    parts: tuple[str, ...]
    """The program's other files."""

    @property
    def path(self) -> str:
        return self.solution.path


class UngradedFile(Struct, frozen=True):
    path: str
    reason: str
    contestant: str | None = None
    is_litter: bool = False
    likeness: Likeness = ""
    problem: str = ""
    """The one that it is for, if that is known."""
    advice: str = ""
    """What the teacher can do about it."""

    @property
    def explanation(self) -> str:
        return f"{self.reason}: {self.advice}" if self.advice else self.reason


class Similarity(Struct, frozen=True):
    """Several people's programs that are the same but for names, comments and layout."""

    problem: str
    contestants: tuple[str, ...]
    paths: tuple[str, ...]


class MarkChange(Struct, frozen=True):
    """A mark that differs from the last grading's."""

    contestant: str
    problem: str
    before: float | None
    after: float | None
    is_new: bool = False
    """Whether there was no mark before."""


class RosterCheck(Struct, frozen=True):
    absent: tuple[str, ...]
    """Those on the roster to whom nothing was matched."""
    unmatched: tuple[str, ...]
    """A sentence on each person who sent work, and has no row."""


class FilledRoster(Struct, frozen=True, kw_only=True):
    """Says how the marks were written into a copy of the roster."""

    column: str
    maximum: float | None
    """The marks are scaled to it."""
    rows_marked: int
    rows_left: int
    feedback_hazard: str
    """What goes wrong if feedback is uploaded before the marks."""


class GradingPlan(Struct, frozen=True, kw_only=True):
    """Who sent what for which problem."""

    contestants: tuple[str, ...]
    attempts: tuple[SentAttempt, ...]
    not_graded: tuple[UngradedFile, ...]
    notes: tuple[str, ...]
    """How doubtful names were read."""
    systems: tuple[str, ...]
    """The learning systems whose downloads were recognised."""
    roster: RosterCheck | None


class Gradebook(Scoreboard, frozen=True, kw_only=True):
    """A class's scoreboard, with all that its teacher should know."""

    people: dict[str, Contestant]
    not_graded: tuple[UngradedFile, ...]
    notes: tuple[str, ...]
    systems: tuple[str, ...]
    roster: RosterCheck | None
    similar: tuple[Similarity, ...]
    changes: tuple[MarkChange, ...]
    challenges: tuple[Challenge, ...]
    seed: int
    """It repeats the challenges."""
    isolation: str
    filled_roster: FilledRoster | None = None
    warnings: tuple[str, ...] = ()
    """What may be wrong with the marks: to be read last, before they go out."""
