"""From attempts to a scoreboard. ICPC scoring follows the CLICS requirements for a contest."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from judge.contest.spec import Scoring
from judge.contest.subtasks import Parts, Subtasks
from judge.model import Verdict

_PLACES = 6


class Attempt(NamedTuple):
    """A submission, as far as it bears on the score. Attempts sort in the order of arrival."""

    seconds: float
    """Since the start."""
    id: int
    verdict: str | None = None
    """None while it waits, and after a judge error."""
    score: float = 0
    parts: Parts | None = None


class Cell(NamedTuple):
    """One contestant's result on one problem."""

    score: float = 0
    """Under ICPC scoring, 1 for a solved problem."""
    judged: int = 0
    rejected: int = 0
    """How many of those cost penalty time, once the problem is solved."""
    pending: int = 0
    solved_at: float | None = None
    improved_at: float | None = None
    first_pending_at: float = math.inf
    best_id: int | None = None
    """The submission with the best score of its own."""

    @property
    def is_solved(self) -> bool:
        return self.solved_at is not None

    @property
    def minute(self) -> int:
        """When it got its score, rounded down."""
        return int((self.improved_at or 0) // 60)


EMPTY = Cell()


class Row(NamedTuple):
    contestant: int
    name: str
    cells: tuple[Cell, ...]
    total: float
    penalty_minutes: int
    merit: tuple[float, ...]
    """The lower ranks first, and equals share a rank."""
    sort_name: str


class Standings(NamedTuple):
    rows: list[Row]
    ranks: dict[int, int]
    """By contestant."""
    first_solves: tuple[float | None, ...]
    """For each problem, when it was first solved. None while an earlier attempt is pending."""
    solved_counts: tuple[int, ...]


class Rules(NamedTuple):
    scoring: Scoring
    penalty_minutes: int

    def score_cell(
        self, attempts: Iterable[Attempt], subtasks: Subtasks, hidden_from: float = math.inf
    ) -> Cell:
        """`attempts` are in order. Those sent at or after `hidden_from` count as pending."""
        score = best_score = 0.0
        judged = rejected = 0
        solved_at = improved_at = best_id = None
        pending: list[float] = []
        best_parts: Parts = {}
        for attempt in attempts:
            if attempt.verdict is None or attempt.seconds >= hidden_from:
                pending.append(attempt.seconds)
                continue
            judged += 1
            reached = own = attempt.score
            if self.scoring == "icpc":
                reached = own = float(attempt.verdict == Verdict.AC)
            elif self.scoring == "subtasks":
                for name, part in (attempt.parts or {}).items():
                    best_parts[name] = max(part, best_parts.get(name, 0))
                reached = max(own, subtasks.add_up(best_parts))
            tells_more = not best_score and attempt.verdict != Verdict.CE
            if own > best_score or tells_more or not best_id:
                best_score, best_id = own, attempt.id
            if reached > score:
                score, improved_at = reached, attempt.seconds
            full_score = 1 if self.scoring == "icpc" else subtasks.full_score
            if solved_at is None and score and score >= full_score:
                solved_at = attempt.seconds
                if self.scoring == "icpc":
                    break
            elif attempt.verdict != Verdict.CE:
                rejected += 1
        first_pending_at = min(pending, default=math.inf)
        return Cell(
            score, judged, rejected, len(pending), solved_at, improved_at, first_pending_at, best_id
        )

    def count_penalty(self, cell: Cell) -> int:
        if self.scoring != "icpc" or not cell.is_solved:
            return 0
        return cell.minute + self.penalty_minutes * cell.rejected

    def is_unsettled(self, cell: Cell) -> bool:
        """Tells whether a pending attempt could still change the cell."""
        return bool(cell.pending) and (self.scoring == "icpc" or not cell.is_solved)

    def make_row(self, contestant: int, name: str, cells: Sequence[Cell]) -> Row:
        total = round(sum(cell.score for cell in cells), _PLACES)
        penalty = sum(map(self.count_penalty, cells))
        merit: tuple[float, ...] = (-total,)
        if self.scoring == "icpc":
            merit = (-total, penalty, max(cell.minute for cell in cells))
        return Row(contestant, name, tuple(cells), total, penalty, merit, fold_name(name))


def fold_name(name: str) -> str:
    """Returns the form by which names are sorted and searched."""
    return unicodedata.normalize("NFKD", name).casefold()


def rank_rows(rows: Mapping[int, Row], problem_count: int) -> Standings:
    ordered = sorted(rows.values(), key=attrgetter("merit", "sort_name", "contestant"))
    places: dict[tuple[float, ...], int] = {}
    ranks = {
        row.contestant: places.setdefault(row.merit, place) for place, row in enumerate(ordered, 1)
    }
    solves: list[list[float]] = [[] for _ in range(problem_count)]
    first_pending_at = [math.inf] * problem_count
    for row in ordered:
        for column, cell in enumerate(row.cells):
            if cell.solved_at is not None:
                solves[column].append(cell.solved_at)
            if cell.pending:
                first_pending_at[column] = min(first_pending_at[column], cell.first_pending_at)
    first_solves = tuple(
        min(times) if times and min(times) <= pending_at else None
        for times, pending_at in zip(solves, first_pending_at, strict=True)
    )
    return Standings(ordered, ranks, first_solves, tuple(map(len, solves)))
