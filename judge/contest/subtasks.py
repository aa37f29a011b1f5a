"""The parts of a score of which `scoring: subtasks` keeps the best."""

from msgspec import Struct
from msgspec.structs import replace

from judge.core.judging.scorecard import GroupIndex, Scorecard
from judge.model import Batch, Group, Judgement, Outcome, OutputOnly, Problem, Test, Verdict
from judge.quoting import printable
from judge.scores import add_scores

Parts = dict[str, float]
"""The points of each group by its name; in an output-only task, the share of each test."""


class Marking(Struct, frozen=True):
    """As much of a problem as is needed to add up its results. A contest's data keeps it."""

    groups: tuple[Group, ...]
    takes_outputs: bool
    partial_passes: bool

    @staticmethod
    def of(problem: Problem) -> "Marking":
        def reduce(group: Group) -> Group:
            tests = group.tests if problem.takes_outputs else ()
            return Group(
                name=printable(group.name),
                tests=tuple(map(printable, tests)),
                points=group.points,
                scoring=group.scoring,
                needs=tuple(map(printable, group.needs)),
                weights={printable(name): group.weights.get(name, 1) for name in tests},
                breaks=group.breaks,
            )

        groups = tuple(map(reduce, problem.groups))
        return Marking(groups, problem.takes_outputs, problem.partial_passes)

    def make_subtasks(self) -> "Subtasks":
        names = dict.fromkeys(name for group in self.groups for name in group.tests)
        tests = tuple(Test(name, "", None, "") for name in names)
        task = OutputOnly() if self.takes_outputs else Batch()
        problem = Problem("", "", "", tests, self.groups, task=task)
        return Subtasks(replace(problem, partial_passes=self.partial_passes))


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
