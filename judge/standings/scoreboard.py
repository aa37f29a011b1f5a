"""Who has how many points, and for which of their attempts."""

from msgspec import Struct

from judge.model import JudgedSolution, Problem
from judge.scores import add_scores


class Standing(Struct, frozen=True, kw_only=True):
    """One contestant's row of a scoreboard. Its dicts are keyed by the problems' ids."""

    contestant: str
    total: float | None
    """None while the judge could not tell one of the marks."""
    rank: int | None = None
    """Equals share one. A guest has none, nor has anyone whose total is unknown."""
    marks: dict[str, float | None] = {}
    """What each problem adds to the total, after weights, lateness and overrides."""
    remarks: dict[str, str] = {}
    """Why a mark is not simply the score's share of the problem's weight."""
    counted: dict[str, JudgedSolution] = {}
    other_attempts: tuple[JudgedSolution, ...] = ()
    doubts: dict[str, dict[str, str]] = {}
    """The paths of the files that might change a mark, each with why it does not count."""
    ids: tuple[str, ...] = ()
    """Their learning system knows them by these."""
    note: str = ""
    """The teacher's."""
    is_guest: bool = False
    penalty_minutes: int | None = None
    """In a contest that has penalty time."""
    tie_break: tuple[float, ...] = ()
    """Of equal totals, the one with the lower of these ranks first."""

    @property
    def is_settled(self) -> bool:
        """Whether its total may go into a gradebook."""
        return self.total is not None and not self.doubts

    @property
    def doubtful_files(self) -> dict[str, str]:
        return {path: reason for own in self.doubts.values() for path, reason in own.items()}

    @property
    def needs_a_look(self) -> list[str]:
        return list(self.doubtful_files)


class Scoreboard(Struct, frozen=True, kw_only=True):
    problems: tuple[Problem, ...]
    standings: tuple[Standing, ...]
    """The best comes first."""
    rule: str
    """Which of several attempts counts, in words."""
    weights: dict[str, float] = {}
    """What full marks on a problem are worth, if not its own points."""
    title: str = "Scoreboard"

    @property
    def submissions(self) -> list[JudgedSolution]:
        """The attempts that count."""
        return [judged for standing in self.standings for judged in standing.counted.values()]

    @property
    def other_attempts(self) -> list[JudgedSolution]:
        return [judged for standing in self.standings for judged in standing.other_attempts]

    @property
    def doubtful(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.doubts]

    def weight_of(self, problem: Problem) -> float:
        return self.weights.get(problem.id, problem.full_score)

    @property
    def full_marks(self) -> float:
        return add_scores(map(self.weight_of, self.problems))
