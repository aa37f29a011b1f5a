"""Computes the numbers behind one problem's three charts. All have a column for each test."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from msgspec import Struct

from judge.model import JudgedSolution, Verdict
from judge.reports.page.times import Times

_MAX_AXIS_NUMBERS = 10
_MAX_NUMBERED_BARS = 10
"""With more tests than this, the counts on neighbouring bars would run together on a phone."""
_MAX_HARDEST = 5
_MAX_SPLIT_STREAK = 10


class Bar(Struct, frozen=True):
    column: int
    name: str
    failed: int
    ran: int


class Chart:
    def __init__(self, submissions: Sequence[JudgedSolution]) -> None:
        self.submissions = submissions
        # Only a solution that was built has the inputs with no answer among its tests.
        self.problem = max((one.problem for one in submissions), key=lambda one: len(one.tests))
        self.width = len(self.problem.tests)
        self.accepted = sum(judged.shown_verdict == Verdict.AC for judged in submissions)
        self.stopped = sum(map(_has_stopped_early, submissions))
        self.times = Times(self.problem, submissions)
        self.bars = self._count_failures()
        self.most_failed = max((bar.failed for bar in self.bars), default=0)
        self.has_numbered_bars = self.width <= _MAX_NUMBERED_BARS

    def list_hardest(self) -> list[Bar]:
        return sorted(self.bars, key=lambda bar: -bar.failed)[:_MAX_HARDEST]

    def list_axis_numbers(self) -> list[int]:
        """Returns the first test's number, and round ones after it."""
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if self.width <= step * _MAX_AXIS_NUMBERS)
        return sorted({1, *range(step, self.width + 1, step)})

    @staticmethod
    def verdict_streaks(judged: JudgedSolution) -> Iterator[tuple[Verdict, int, int]]:
        """Yields a verdict, its first test and how many tests in a row have it.

        Failures are yielded one by one, unless there are many in a row.
        """
        start = 0
        for verdict, same in groupby(test.verdict for test in judged.judgement.tests):
            length = len(list(same))
            if verdict in (Verdict.AC, Verdict.SKIP) or length > _MAX_SPLIT_STREAK:
                yield verdict, start, length
            else:
                yield from ((verdict, column, 1) for column in range(start, start + length))
            start += length

    def _count_failures(self) -> list[Bar]:
        ran: Counter[int] = Counter()
        failed: Counter[int] = Counter()
        for judged in self.submissions:
            for column, test in enumerate(judged.judgement.tests):
                if test.verdict not in (Verdict.SKIP, Verdict.JE):
                    ran[column] += 1
                    if test.verdict != Verdict.AC:
                        failed[column] += 1
        tests = self.problem.tests
        return [Bar(at, tests[at].name, failed[at], ran[at]) for at in sorted(failed)]


def _has_stopped_early(judged: JudgedSolution) -> bool:
    tests = judged.judgement.tests
    return any(test.verdict == Verdict.SKIP and not test.is_unanswered for test in tests)
