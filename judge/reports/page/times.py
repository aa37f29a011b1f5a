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

    @property
    def title(self) -> str:
        is_named = self.share >= _NAMED_SHARE
        return f"{self.name}: {self.time_text} on test {self.column + 1}" if is_named else ""


class Times:
    def __init__(self, problem: Problem, submissions: Sequence[JudgedSolution]) -> None:
        self._problem = problem
        self._limits_ms: dict[str, list[int]] = {}
        self.plotted: dict[tuple[bool, float, float], TimedRun] = {}
        """By whether it failed, and by its distances from the left and the top, in percent."""
        self.own_limits_ms: dict[str, int] = {}
        """By name, the languages in use whose limit is not the problem's."""
        self.ticks = [(share, _find_top(share)) for share in _TICKS]
        self.slowest = [self._add_runs(judged) for judged in submissions]
        """For each submission, the run that took the largest share of its limit."""

    def list_nearest(self) -> list[TimedRun]:
        """Returns the slowest runs of the submissions that never went over the limit."""
        within = (run for run in self.slowest if run and run.test.verdict != Verdict.TLE)
        return heapq.nlargest(_MAX_NEAREST, within, key=lambda run: run.share)

    def _add_runs(self, judged: JudgedSolution) -> TimedRun | None:
        """Plots the submission's runs, and returns the slowest."""
        if not (program := judged.solution.program) or self._problem.takes_outputs:
            return None
        limits_ms = self._find_limits_ms(program.language)
        runs = []
        for column, test in enumerate(judged.judgement.tests):
            if test.verdict in _UNTIMED and not test.is_unanswered:
                continue
            runs.append(run := TimedRun(judged, test, column, limits_ms[column]))
            left = _snap((column + 0.5) / len(limits_ms), _COLUMNS)
            is_failure = test.verdict not in (Verdict.AC, Verdict.SKIP)
            self.plotted.setdefault((is_failure, left, _find_top(run.share)), run)
        return max(runs, key=lambda run: (run.test.verdict == Verdict.TLE, run.share), default=None)

    def _find_limits_ms(self, language: Language) -> list[int]:
        problem = self._problem
        if language.id not in self._limits_ms:
            self._limits_ms[language.id] = [
                problem.for_test(test).limits_for(language).time_ms for test in problem.tests
            ]
            if (own_ms := problem.limits_for(language).time_ms) != problem.limits.time_ms:
                self.own_limits_ms[language.name] = own_ms
        return self._limits_ms[language.id]


def _find_top(share: float) -> float:
    """Puts a share of the limit on a square-root scale, which parts the many quick runs."""
    return _snap(1 - math.sqrt(min(share, _TOP) / _TOP), _ROWS)


def _snap(share: float, steps: int) -> float:
    return round(100 * round(share * steps) / steps, 1)
