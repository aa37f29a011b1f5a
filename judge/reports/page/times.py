"""Sets each run's time against the limit that it had, which goes by its language and its test."""

import heapq
import math
from collections.abc import Sequence

from msgspec import Struct

from judge.model import JudgedSolution, Language, Problem, TestResult, Verdict
from judge.units import show_time

_TOP = 1.3
"""The plot is this many time limits high."""
_ROWS, _COLUMNS = 60, 480
"""Runs that would be drawn on top of each other are drawn once, so the plot stays light."""
_TICKS = (0.1, 0.5, 1)
_NAMED_SHARE = 0.25
"""Quicker runs have no name in the plot, since there are very many."""
_MAX_NEAREST = 5
_UNTIMED = (Verdict.SKIP, Verdict.JE)


class TimedRun(Struct, frozen=True):
    judged: JudgedSolution
    test: TestResult
    column: int
    limit_ms: int

    @property
    def share(self) -> float:
        return self.test.cpu_ms / self.limit_ms

    @property
    def name(self) -> str:
        return self.judged.solution.contestant or self.judged.solution.name

    @property
    def share_text(self) -> str:
        """A program that sleeps is over its limit with hardly any CPU time."""
        return "over" if self.test.verdict == Verdict.TLE else f"{self.share:.0%}"

    @property
    def time_text(self) -> str:
        return f"{self.test.cpu_ms / 1000:.2f} of {show_time(self.limit_ms)}"


class Point(Struct, frozen=True):
    is_failure: bool
    left: float
    top: float
    """Both are percentages of the plot."""
    title: str


class Times:
    def __init__(self, problem: Problem, submissions: Sequence[JudgedSolution]) -> None:
        self._problem = problem
        self._limits_ms: dict[str, list[int]] = {}
        self._plotted: dict[tuple[bool, int, int], TimedRun] = {}
        self.own_limits_ms: dict[str, int] = {}
        """By name, the languages in use whose limit is not the problem's."""
        self.ticks = [(share, round(100 - 100 * _find_height(share), 1)) for share in _TICKS]
        self.slowest = [self._add_runs(judged) for judged in submissions]
        """For each submission, the run that took the largest share of its limit."""

    def list_nearest(self) -> list[TimedRun]:
        """Returns the slowest runs of the submissions that never went over the limit."""
        within = (run for run in self.slowest if run and run.test.verdict != Verdict.TLE)
        return heapq.nlargest(_MAX_NEAREST, within, key=lambda run: run.share)

    def list_points(self) -> list[Point]:
        """Failures come last, so that they are drawn on top."""
        points = []
        for (is_failure, across, up), run in sorted(self._plotted.items()):
            is_named = run.share >= _NAMED_SHARE
            title = f"{run.name}: {run.time_text} on test {run.column + 1}" if is_named else ""
            left, top = 100 * across / _COLUMNS, 100 - 100 * up / _ROWS
            points.append(Point(is_failure, round(left, 1), round(top, 1), title))
        return points

    def _add_runs(self, judged: JudgedSolution) -> TimedRun | None:
        """Plots the submission's runs, and returns the slowest."""
        if not (program := judged.solution.program) or self._problem.takes_outputs:
            return None
        limits_ms = self._find_limits_ms(program.language)
        slowest, highest = None, (False, -1.0)
        for column, test in enumerate(judged.judgement.tests):
            if test.verdict in _UNTIMED and not test.is_unanswered:
                continue
            run = TimedRun(judged, test, column, limits_ms[column])
            share = run.share
            across = round((column + 0.5) / len(limits_ms) * _COLUMNS)
            is_failure = test.verdict not in (Verdict.AC, Verdict.SKIP)
            self._plotted.setdefault((is_failure, across, round(_find_height(share) * _ROWS)), run)
            if (rank := (test.verdict == Verdict.TLE, share)) > highest:
                slowest, highest = run, rank
        return slowest

    def _find_limits_ms(self, language: Language) -> list[int]:
        problem = self._problem
        if language.id not in self._limits_ms:
            self._limits_ms[language.id] = [
                problem.for_test(test).limits_for(language).time_ms for test in problem.tests
            ]
            if (own_ms := problem.limits_for(language).time_ms) != problem.limits.time_ms:
                self.own_limits_ms[language.name] = own_ms
        return self._limits_ms[language.id]


def _find_height(share: float) -> float:
    """Puts a share of the limit on a square-root scale, which parts the many quick runs."""
    return math.sqrt(min(share, _TOP) / _TOP)
