"""From attempts to the rows of a scoreboard. ICPC scoring follows the CLICS requirements."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.spec import Scoring
from judge.contest.subtasks import Parts, Subtasks
from judge.model import Judgement, Verdict
from judge.scores import add_scores, as_fraction


class Ruling(Struct, frozen=True):
    """A result that the jury has put in the judge's place."""

    verdict: Verdict
    score: float
    note: str
    made_at: datetime

    def keeps_parts(self, judged_score: float | None) -> bool:
        """Once a score is lowered, nobody can tell which subtasks still count."""
        return judged_score is not None and self.score >= judged_score

    def rescale(self, old_full: float, new_full: float) -> "Ruling":
        """Returns it with the same share of the points, for a problem whose worth has changed."""
        share = as_fraction(self.score) / as_fraction(old_full or 1)
        return replace(self, score=float(share * as_fraction(new_full)))

    def apply_to(self, judgement: Judgement) -> Judgement:
        groups, tests = judgement.groups, () if judgement.has_judge_error else judgement.tests
        if not self.keeps_parts(judgement.score):
            groups = tuple(replace(group, score=0) for group in groups)
            tests = tuple(replace(test, score=0) for test in tests)
        return replace(
            judgement,
            verdict=self.verdict,
            score=self.score,
            groups=groups,
            tests=tests,
            notes=(*judgement.notes, f"the jury has overruled it: {self.note}"),
        )


class Attempt(NamedTuple):
    """A submission, as far as it bears on the score. Attempts sort in the order of arrival."""

    seconds: float
    """Since the start."""
    id: int
    verdict: str | None = None
    """None while it waits, and after a judge error."""
    score: float = 0
    parts: Parts | None = None
    is_outdated: bool = False
    """Whether the problem has changed since it was judged."""
    ruling: Ruling | None = None

    def overrule(self, ruling: Ruling) -> "Attempt":
        parts = self.parts if ruling.keeps_parts(self.score) else None
        return Attempt(self.seconds, self.id, ruling.verdict, ruling.score, parts, ruling=ruling)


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
    is_outdated: bool = False
    """Whether a rejudge that is due could change it."""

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
    is_guest: bool
    sort_key: str
    """It puts equals in the order of their names."""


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
        is_outdated = False
        for attempt in attempts:
            if attempt.verdict is None or attempt.seconds >= hidden_from:
                pending.append(attempt.seconds)
                continue
            judged += 1
            is_outdated |= attempt.is_outdated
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
        return Cell(
            score=score,
            judged=judged,
            rejected=rejected,
            pending=len(pending),
            solved_at=solved_at,
            improved_at=improved_at,
            first_pending_at=min(pending, default=math.inf),
            best_id=best_id,
            is_outdated=is_outdated,
        )

    def count_penalty(self, cell: Cell) -> int:
        if self.scoring != "icpc" or not cell.is_solved:
            return 0
        return cell.minute + self.penalty_minutes * cell.rejected

    def is_unsettled(self, cell: Cell) -> bool:
        """Tells whether a pending attempt, or a rejudge that is due, could change the cell."""
        if cell.is_outdated:
            return True
        return bool(cell.pending) and (self.scoring == "icpc" or not cell.is_solved)

    def make_row(
        self,
        contestant: int,
        name: str,
        cells: Sequence[Cell],
        is_guest: bool = False,
        sort_key: str = "",
    ) -> Row:
        total = add_scores(cell.score for cell in cells)
        penalty = sum(map(self.count_penalty, cells))
        merit: tuple[float, ...] = (-total,)
        if self.scoring == "icpc":
            merit = (-total, penalty, max(cell.minute for cell in cells))
        return Row(contestant, name, tuple(cells), total, penalty, merit, is_guest, sort_key)
