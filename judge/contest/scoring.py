"""From attempts to the rows of a scoreboard. ICPC scoring follows the CLICS requirements."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.contest.spec import Scoring
from judge.contest.subtasks import Parts, Subtasks
from judge.model import Verdict
from judge.scores import add_scores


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
        total = add_scores(cell.score for cell in cells)
        penalty = sum(map(self.count_penalty, cells))
        merit: tuple[float, ...] = (-total,)
        if self.scoring == "icpc":
            merit = (-total, penalty, max(cell.minute for cell in cells))
        return Row(contestant, name, tuple(cells), total, penalty, merit, fold_name(name))


def fold_name(name: str) -> str:
    """Returns the form by which names are sorted and searched."""
    return unicodedata.normalize("NFKD", name).casefold()
