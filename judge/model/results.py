"""Judged solutions as reports show them, and the progress of the judging."""

from msgspec import Struct

from judge.model.diagnosis import Diagnosis
from judge.model.judgement import Judgement, TestResult
from judge.model.outcome import Result
from judge.model.problem import Problem, Solution, Verdict


class Miss(Struct, frozen=True):
    """An expectation that was not met."""

    text: str
    test: str = ""
    """The one that shows it."""


class JudgedSolution(Struct, frozen=True):
    """A judgement, with the problem and the solution that a report describes beside it."""

    problem: Problem
    solution: Solution
    judgement: Judgement
    missed: tuple[Miss, ...] = ()
    taken_from: dict[str, Solution] = {}
    """Where it combines a contestant's attempts: the one that counts for each group, or output."""
    diagnosis: Diagnosis | None = None
    """What `--debug` made of its failure."""
    failed_by: dict[str, Solution] = {}
    """Where it combines attempts: the one whose failure it shows, by the test's name."""

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def shown_verdict(self) -> Verdict:
        """A judge error on any test comes first, since it leaves the score unknown."""
        return Verdict.JE if self.judgement.has_judge_error else self.verdict

    @property
    def telling_failure(self) -> TestResult | None:
        """A judge error, else the first failure that was unexpected, else the first.

        Where a solution passes a group that it should fail, no failure tells anything.
        """
        unexpected = {miss.test for miss in self.missed}
        if unexpected == {""} and not self.judgement.has_judge_error:
            return None
        return min(
            self.judgement.failures,
            key=lambda test: (test.verdict != Verdict.JE, test.name not in unexpected),
            default=None,
        )

    @property
    def score(self) -> float | None:
        return self.judgement.score

    @property
    def is_unchecked(self) -> bool:
        """Whether it ended well on its inputs, and none of them has an answer."""
        return self.verdict == Verdict.SKIP and bool(self.judgement.tests)

    @property
    def as_expected(self) -> bool | None:
        """It is None if nothing was expected, or the solution was not run."""
        if not self.solution.expected or self.verdict == Verdict.SKIP:
            return None
        return not self.missed


class Illustration(Result, frozen=True):
    """A visualizer's picture."""

    svg: str
    caption: str


class Progress:
    """Judging code prints nothing: it tells one of these. This one ignores it all."""

    def begin(self, stage: str, total: int | None) -> None:
        pass

    def advance(self, steps: int = 1, note: str = "") -> None:
        pass

    def end(self) -> None:
        pass

    def note(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        pass
