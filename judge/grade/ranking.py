"""From judged attempts to marks and standings."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from judge.grade.leftovers import find_doubts, find_misplaced
from judge.grade.rules import Lateness, Override
from judge.model import JudgedSolution
from judge.model.classes import LeftOut, Mark, Standing
from judge.scores import as_fraction
from judge.standings.best import Rating, rate_result
from judge.standings.combining import combine_subtasks
from judge.units import counted

_ByProblem = dict[str, list[JudgedSolution]]

RULES = {
    "best": "of several attempts the best counts, and of equally good ones the last",
    "last": "of several attempts the last counts: by the download's times, or else by name",
    "subtasks": "of several attempts the best score on each subtask counts",
}


class Marker:
    """`worths` has what full marks are worth, for each problem that counts.

    `unnamed` has the paths of the attempts whose own names tell no problem.
    """

    def __init__(
        self,
        rule: str,
        worths: Mapping[str, float],
        late: Lateness,
        overrides: Mapping[str, Override],
        unnamed: Container[str],
    ) -> None:
        self._rule = rule
        self._worths = worths
        self._late = late
        self._overrides = overrides
        self._unnamed = unnamed

    def rank(
        self,
        contestants: Sequence[str],
        attempts: Sequence[JudgedSolution],
        left_out: Sequence[LeftOut],
    ) -> list[Standing]:
        """Returns the best first. Equal totals share a rank, and keep the given order."""
        sent: dict[str | None, _ByProblem] = defaultdict(lambda: defaultdict(list))
        for attempt in attempts:
            sent[attempt.solution.contestant][attempt.problem.id].append(attempt)
        ungraded: dict[str | None, list[LeftOut]] = defaultdict(list)
        for item in left_out:
            ungraded[item.contestant].append(item)
        rows = [self._make_standing(name, sent[name], ungraded[name]) for name in contestants]
        rows.sort(key=lambda row: math.inf if row.total is None else -row.total)
        ranks: dict[float | None, int | None] = {None: None}
        for place, row in enumerate(rows, 1):
            ranks.setdefault(row.total, place)
        return [replace(row, rank=ranks[row.total]) for row in rows]

    def _make_standing(
        self, contestant: str, sent: _ByProblem, ungraded: list[LeftOut]
    ) -> Standing:
        chosen = {id: self._choose_attempt(attempts) for id, attempts in sent.items()}
        counting = {id: judged for id, (judged, _) in chosen.items()}
        others = tuple(one for id in sent for one in sent[id] if one is not counting[id])
        exact = {id: self._weigh(judged, latest) for id, (judged, latest) in chosen.items()}
        marks = {id: self._mark(exact[id], latest) for id, (_, latest) in chosen.items()}
        override = self._overrides.get(contestant)
        given = override.points if override else {}
        marks |= {id: Mark(given[id], "set by the teacher") for id in self._worths if id in given}
        exact |= {id: as_fraction(given[id]) for id in self._worths if id in given}
        doubts: dict[str, list[LeftOut]] = defaultdict(list)
        suspects = [*ungraded, *find_misplaced(others, self._unnamed)]
        for id, item in find_doubts(suspects, counting, list(self._worths)):
            if id not in given and self._worths.get(id) != 0:
                doubts[id].append(item)
        known = [points for points in exact.values() if points is not None]
        total = float(sum(known)) if len(known) == len(exact) else None
        note = override.note if override else ""
        return Standing(contestant, None, total, counting, others, marks, dict(doubts), note)

    def _choose_attempt(self, sent: list[JudgedSolution]) -> tuple[JudgedSolution, JudgedSolution]:
        """Returns what counts, and the latest of the attempts that went into it.

        One that was refused, as for its language, counts only where there is no other. A late
        one counts only if it is better even after its penalty.
        """
        attempts = [attempt for attempt in sent if not attempt.solution.breaks_rules] or sent
        if self._rule == "last":
            return attempts[-1], attempts[-1]
        choices = []
        for share, latest in {self._keep_share(one): one for one in attempts}.items():
            in_time = [one for one in attempts if self._keep_share(one) >= share]
            best = max(reversed(in_time), key=_rank_attempt)
            if self._rule == "subtasks":
                best = combine_subtasks(in_time, best)
            score, tie_break = _rank_attempt(best)
            choices.append(((as_fraction(score) * share, tie_break, share), best, latest))
        _, best, latest = max(choices, key=lambda choice: choice[0])
        return best, latest

    def _keep_share(self, attempt: JudgedSolution) -> Fraction:
        return self._late.keep_share(attempt.solution)

    def _weigh(self, judged: JudgedSolution, latest: JudgedSolution) -> Fraction | None:
        """Returns the points after the problem's weight and the penalty for lateness."""
        if judged.score is None:
            return None
        if not (full := judged.problem.full_score):
            return Fraction(0)
        worth = as_fraction(self._worths[judged.problem.id])
        return as_fraction(judged.score) / as_fraction(full) * worth * self._keep_share(latest)

    def _mark(self, points: Fraction | None, latest: JudgedSolution) -> Mark:
        if points is None:
            return Mark(None)
        if (share := self._keep_share(latest)) == 1:
            return Mark(float(points))
        days = self._late.count_days(latest.solution)
        late = (
            f"{counted(days, 'day')} late"
            if latest.solution.sent_at and self._late.after
            else "late"
        )
        return Mark(float(points), f"{late}: {float(100 * (1 - share)):.4g}% off")


def _rank_attempt(attempt: JudgedSolution) -> Rating:
    return rate_result(attempt.score, attempt.problem.full_score, attempt.verdict)
