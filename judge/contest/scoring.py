"""From attempts to the rows of a scoreboard. ICPC scoring follows the CLICS requirements."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.spec import Scoring
from judge.model import Judgement, Verdict
from judge.scores import add_scores, as_fraction
from judge.standings.best import BestParts, Rating, rate_result
from judge.standings.ranking import BoardCell, BoardRow
from judge.standings.subtasks import Parts, Subtasks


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


class ScoredAttempt(NamedTuple):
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

    def overrule(self, ruling: Ruling) -> "ScoredAttempt":
        parts = self.parts if ruling.keeps_parts(self.score) else None
        return ScoredAttempt(
            self.seconds, self.id, ruling.verdict, ruling.score, parts, ruling=ruling
        )


class ContestRules(NamedTuple):
    scoring: Scoring
    penalty_minutes: int

    def score_cell(
        self, attempts: Iterable[ScoredAttempt], subtasks: Subtasks, hidden_from: float = math.inf
    ) -> BoardCell:
        """`attempts` are in order. Those sent at or after `hidden_from` count as pending."""
        full_score = 1 if self.scoring == "icpc" else subtasks.full_score
        score = 0.0
        judged = rejected = 0
        solved_at = improved_at = best_id = None
        pending: list[float] = []
        best_rating: Rating = ()
        best_parts: BestParts[float, int] = BestParts()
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
                best_parts.add(attempt.id, attempt.parts or {})
                reached = max(own, subtasks.add_up(best_parts.scores))
            rating = rate_result(own, full_score, attempt.verdict)
            # Of equal attempts the first got the score. Of those with none, the last tells most.
            if rating > best_rating or (rating == best_rating and not own):
                best_rating, best_id = rating, attempt.id
            if reached > score:
                score, improved_at = reached, attempt.seconds
            if solved_at is None and score and score >= full_score:
                solved_at = attempt.seconds
                if self.scoring == "icpc":
                    break
            elif attempt.verdict != Verdict.CE:
                rejected += 1
        return BoardCell(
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

    def count_penalty(self, cells: Sequence[BoardCell]) -> int:
        if self.scoring != "icpc":
            return 0
        solved = (cell for cell in cells if cell.is_solved)
        return sum(cell.minute + self.penalty_minutes * cell.rejected for cell in solved)

    def break_tie(self, cells: Sequence[BoardCell]) -> tuple[int, ...]:
        """Under ICPC scoring less penalty time wins, and then the earlier last solve."""
        if self.scoring != "icpc":
            return ()
        return self.count_penalty(cells), max((cell.minute for cell in cells), default=0)

    def is_unsettled(self, cell: BoardCell) -> bool:
        """Tells whether a pending attempt, or a rejudge that is due, could change the cell."""
        if cell.is_outdated:
            return True
        return bool(cell.pending) and (self.scoring == "icpc" or not cell.is_solved)

    def make_row(
        self,
        contestant: int,
        name: str,
        cells: Sequence[BoardCell],
        is_guest: bool = False,
        sort_key: str = "",
    ) -> BoardRow:
        total = add_scores(cell.score for cell in cells)
        return BoardRow(
            contestant,
            merit=(-total, *self.break_tie(cells)),
            is_guest=is_guest,
            name=name,
            cells=tuple(cells),
            total=total,
            penalty_minutes=self.count_penalty(cells),
            sort_key=sort_key,
        )
