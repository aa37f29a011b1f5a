"""The parts of a score of which `scoring: subtasks` keeps the best."""

from judge.core.judging.scorecard import GroupIndex, Scorecard
from judge.model import Judgement, Outcome, Problem, Verdict
from judge.quoting import printable
from judge.scores import add_scores

Parts = dict[str, float]
"""The points of each group by its name; in an output-only task, the share of each test."""


class Subtasks:
    def __init__(self, problem: Problem) -> None:
        self.full_score = problem.full_score
        self._problem = problem
        self._index = GroupIndex(problem)
        self._points = {printable(group.name): group.points for group in problem.groups}

    def split(self, judgement: Judgement) -> Parts:
        parts = judgement.tests if self._problem.takes_outputs else judgement.groups
        return {printable(part.name): part.score for part in parts if part.score}

    def add_up(self, parts: Parts) -> float:
        """Parts from an earlier version of the problem count only as far as they still exist."""
        if not self._problem.takes_outputs:
            return add_scores(self._cap(name, parts.get(name, 0)) for name in self._points)
        card = Scorecard(self._index, (), all_tests=True)
        for test in self._problem.tests:
            share = parts.get(printable(test.name), 0)
            verdict = Verdict.AC if share >= 1 else Verdict.PA if share else Verdict.WA
            card.record(test.name, Outcome(verdict, score=share))
        return card.score() or 0

    def _cap(self, group: str, score: float) -> float:
        """A part that was stored at six places is still the group's full marks."""
        points = self._points[group]
        return points if score >= round(points, 6) else min(score, points)
