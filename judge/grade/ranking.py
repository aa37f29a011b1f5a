"""From judged attempts to marks and standings."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from judge.grade.gradebook import UngradedFile
from judge.grade.review.doubts import find_doubts, find_misplaced
from judge.grade.rules import Lateness, Override
from judge.model import JudgedSolution
from judge.scores import as_fraction
from judge.standings.best import Rating, rate_result
from judge.standings.combining import combine_subtasks
from judge.standings.ranking import rank_standings
from judge.standings.scoreboard import Standing

_ByProblem = dict[str, list[JudgedSolution]]

COUNTING_RULES = {
    "best": "of several attempts the best counts, and of equally good ones the last",
    "last": "of several attempts the last counts: by the download's times, or else by name",
    "subtasks": "of several attempts the best score on each subtask counts",
}


class Marker(Struct, frozen=True):
    rule: str
    weights: Mapping[str, float]
    """What full marks are worth, for each problem that counts."""
    late: Lateness
    overrides: Mapping[str, Override]
    unnamed: Container[str]
    """The paths of the attempts whose own names tell no problem."""

    def rank(
        self,
        contestants: Sequence[str],
        attempts: Sequence[JudgedSolution],
        not_graded: Sequence[UngradedFile],
    ) -> list[Standing]:
        """Returns the best first. Equal totals share a rank, and keep the given order."""
        sent: dict[str | None, _ByProblem] = defaultdict(lambda: defaultdict(list))
        for attempt in attempts:
            sent[attempt.solution.contestant][attempt.problem.id].append(attempt)
        ungraded: dict[str | None, list[UngradedFile]] = defaultdict(list)
        for item in not_graded:
            ungraded[item.contestant].append(item)
        return rank_standings(
            [self._make_standing(name, sent[name], ungraded[name]) for name in contestants]
        )

    def _make_standing(
        self, contestant: str, sent: _ByProblem, ungraded: list[UngradedFile]
    ) -> Standing:
        counting, exact, remarks = {}, {}, {}
        for id, attempts in sent.items():
            counting[id], latest = self._choose_attempt(attempts)
            exact[id] = self._weigh(counting[id], latest)
            if exact[id] is not None and self._keep_share(latest) < 1:
                remarks[id] = self.late.describe(latest.solution)
        override = self.overrides.get(contestant)
        given = override.points if override else {}
        for id in self.weights:
            if id in given:
                exact[id], remarks[id] = as_fraction(given[id]), "set by the teacher"
        others = tuple(one for id in sent for one in sent[id] if one is not counting[id])
        suspects = [*ungraded, *find_misplaced(others, self.unnamed)]
        doubts = {
            id: files
            for id, files in find_doubts(suspects, counting, list(self.weights)).items()
            if id not in given and self.weights.get(id) != 0
        }
        known = [points for points in exact.values() if points is not None]
        return Standing(
            contestant=contestant,
            total=float(sum(known)) if len(known) == len(exact) else None,
            marks={id: None if points is None else float(points) for id, points in exact.items()},
            remarks=remarks,
            counted=counting,
            other_attempts=others,
            doubts=doubts,
            note=override.note if override else "",
        )

    def _choose_attempt(self, sent: list[JudgedSolution]) -> tuple[JudgedSolution, JudgedSolution]:
        """Returns what counts, and the latest of the attempts that went into it.

        One that was refused, as for its language, counts only where there is no other. A late
        one counts only if it is better even after its penalty.
        """
        attempts = [attempt for attempt in sent if not attempt.solution.breaks_rules] or sent
        if self.rule == "last":
            return attempts[-1], attempts[-1]
        # Each degree of lateness offers the best of the attempts that were no later.
        choices = []
        for share in dict.fromkeys(map(self._keep_share, attempts)):
            in_time = [one for one in attempts if self._keep_share(one) >= share]
            latest = [one for one in in_time if self._keep_share(one) == share][-1]
            best = max(reversed(in_time), key=_rate_attempt)
            if self.rule == "subtasks":
                best = combine_subtasks(in_time, best)
            score, tie_break = _rate_attempt(best)
            choices.append(((as_fraction(score) * share, tie_break, share), best, latest))
        _, best, latest = max(choices, key=lambda choice: choice[0])
        return best, latest

    def _keep_share(self, attempt: JudgedSolution) -> Fraction:
        return self.late.keep_share(attempt.solution)

    def _weigh(self, judged: JudgedSolution, latest: JudgedSolution) -> Fraction | None:
        """Returns the points after the problem's weight and the penalty for lateness."""
        if judged.score is None:
            return None
        if not (full := judged.problem.full_score):
            return Fraction(0)
        weight = as_fraction(self.weights[judged.problem.id])
        return as_fraction(judged.score) / as_fraction(full) * weight * self._keep_share(latest)


def _rate_attempt(attempt: JudgedSolution) -> Rating:
    return rate_result(attempt.score, attempt.problem.full_score, attempt.verdict)
