"""A graded class: its people, their marks, and what a teacher should look at."""

from typing import Literal

from msgspec import Struct

from judge.model.findings import Challenge
from judge.model.problem import Problem, Solution
from judge.model.results import JudgedSolution
from judge.scores import add_scores

Likeness = Literal["", "program", "document", "extra"]
"""What an ungraded file may be. Empty where it is known to hold no work that should count."""


class Identity(Struct, frozen=True):
    """A person, as one learning system knows them."""

    name: str
    system: str = ""
    id: str = ""
    other_ids: tuple[str, ...] = ()
    """Such as a student's number, login or address."""
    download: str = ""
    """Tells apart the downloads in one folder."""
    placeholder: str = ""
    """What the system calls them under blind marking, as Moodle's `Participant`."""


class Contestant(Struct, frozen=True):
    name: str
    """No other has it."""
    identities: tuple[Identity, ...]
    is_team: bool = False
    """Whether each identity is another person's."""
    feedback_paths: tuple[str, ...] = ()
    """Under which their learning system takes feedback back."""


class LeftOut(Struct, frozen=True):
    """A file that was handed in, and is not graded."""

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


class Mark(Struct, frozen=True):
    """What a problem adds to someone's total, after weights, lateness and overrides."""

    points: float | None
    """None while the judge could not tell the score."""
    note: str = ""
    """Why it is not simply the score's share of the problem's worth."""


class Standing(Struct, frozen=True):
    """One row of a scoreboard."""

    contestant: str
    rank: int | None
    total: float | None
    """Both are None while the judge could not tell one of the scores."""
    counted: dict[str, JudgedSolution]
    """By problem."""
    others: tuple[JudgedSolution, ...]
    """The attempts that did not count."""
    marks: dict[str, Mark] = {}
    doubts: dict[str, list[LeftOut]] = {}
    """By problem, the ungraded files that might change its mark. Any means `needs a look`."""
    note: str = ""
    """The teacher's."""
    penalty_minutes: int | None = None
    """In a contest that has penalty time."""

    def points_for(self, problem: str) -> float | None:
        return self.marks[problem].points if problem in self.marks else 0

    @property
    def is_settled(self) -> bool:
        """Whether its total may go into a gradebook."""
        return self.total is not None and not self.doubts

    @property
    def doubtful_files(self) -> list[LeftOut]:
        return list(dict.fromkeys(item for items in self.doubts.values() for item in items))


class Similarity(Struct, frozen=True):
    """Several people's programs that are the same but for names, comments and layout."""

    problem: str
    solutions: tuple[Solution, ...]


class Change(Struct, frozen=True):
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


class Gradebook(Struct, frozen=True):
    problems: tuple[Problem, ...]
    standings: tuple[Standing, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    rule: str
    """Which of several attempts counts, in words."""
    challenges: tuple[Challenge, ...] = ()
    weights: dict[str, float] = {}
    people: dict[str, Contestant] = {}
    systems: tuple[str, ...] = ()
    """The learning systems whose downloads were recognised."""
    similar: tuple[Similarity, ...] = ()
    changes: tuple[Change, ...] = ()
    roster: RosterCheck | None = None
    contest: str = ""
    """Its name, where the work was sent to our own server."""

    @property
    def submissions(self) -> list[JudgedSolution]:
        return [judged for standing in self.standings for judged in standing.counted.values()]

    @property
    def others(self) -> list[JudgedSolution]:
        return [judged for standing in self.standings for judged in standing.others]

    @property
    def doubtful(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.doubts]

    def worth_of(self, problem: Problem) -> float:
        return self.weights.get(problem.id, problem.full_score)

    @property
    def full_marks(self) -> float:
        return add_scores(map(self.worth_of, self.problems))
