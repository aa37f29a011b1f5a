"""One solution's results so far: which tests are worth running, and what they add up to.

Tests may finish in any order, and some run only in case they turn out to be needed. An outcome
counts only when a run in spec order would have reached it, so that order never changes a score.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from judge.core.judging import expectations
from judge.model import Expectation, Group, GroupScore, Miss, Outcome, Problem, Verdict
from judge.scores import add_scores, as_fraction

_NOT_REACHED = Outcome(Verdict.SKIP, "not run: an earlier test failed")
_MIN_LOSS = Fraction(1, 10**6)

_Position = tuple[int, int]
"""The number of a group, and of a test in it."""
_NEVER = (1 << 60, 0)


class GroupIndex:
    """Where each test stands in a problem's groups. All of the problem's scorecards share one."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.groups = {group.name: group for group in problem.groups}
        self.positions: dict[str, list[_Position]] = defaultdict(list)
        for number, group in enumerate(problem.groups):
            for index, name in enumerate(group.tests):
                self.positions[name].append((number, index))


class Scorecard:
    def __init__(self, index: GroupIndex, expected: Sequence[Expectation], all_tests: bool) -> None:
        self.counted: dict[str, Outcome] = {}
        """The outcomes that count, in spec order."""
        self._index = index
        self._problem = index.problem
        self._expected = expected
        # Any value may be the best that is known, and any output the best of its sender's.
        self._all_tests = all_tests or bool(index.problem.objective) or index.problem.takes_outputs
        self._expected_groups = {expectation.group for expectation in expected}
        self._early: dict[str, Outcome] = {}
        self._early_failures: set[str] = set()
        self._failed_groups: set[str] = set()
        self._stops: dict[str, int] = {}
        # An expectation about every test needs them run up to here, past a failure too.
        self._settled = {rule: _NEVER for rule in expected if rule.permitted is not None}
        self._in_order = self.wanted_tests()
        self._awaited = next(self._in_order, None)

    def wanted_tests(self) -> Iterator[str]:
        """Yields each test once, in spec order, unless the results so far have made it needless."""
        seen = set()
        for number, group in enumerate(self._problem.groups):
            for index, name in enumerate(group.tests):
                if name not in seen and self._is_wanted_at(name, (number, index)):
                    seen.add(name)
                    yield name

    def may_need(self, name: str) -> bool:
        return any(self._is_wanted_at(name, position) for position in self._index.positions[name])

    def expects_a_failure(self) -> bool:
        """Tells whether a test has failed that will count once the earlier ones have ended."""
        return any(map(self.may_need, self._early_failures))

    def record(self, name: str, outcome: Outcome) -> list[str]:
        """Returns the tests whose outcomes count from now on."""
        self._early[name] = outcome
        if outcome.verdict != Verdict.AC:
            self._early_failures.add(name)
        newly_counted = []
        while self._awaited is not None and self._awaited in self._early:
            self._early_failures.discard(self._awaited)
            self._count(self._awaited, self._early.pop(self._awaited))
            newly_counted.append(self._awaited)
            self._awaited = next(self._in_order, None)
        return newly_counted

    def outcome_of(self, name: str) -> Outcome:
        """Returns a SKIP, with the reason, for a test that does not count."""
        if name in self.counted:
            return self.counted[name]
        number, _ = self._index.positions[name][0]
        need = self._unmet_need(self._problem.groups[number])
        return Outcome(Verdict.SKIP, f"not run: its group needs {need}") if need else _NOT_REACHED

    def first_failure(self) -> str | None:
        outcomes = self._in_telling_order(self.counted)
        return next((name for name in outcomes if outcomes[name].verdict != Verdict.AC), None)

    def _in_telling_order(self, names: Iterable[str]) -> dict[str, Outcome]:
        """Under an objective, falling short of the best is usual, and must not hide a failure."""
        if self._problem.objective:
            names = sorted(names, key=lambda name: self.counted[name].verdict == Verdict.PA)
        return {name: self.counted[name] for name in names}

    def score(self) -> float | None:
        """Returns None after a judge error."""
        if any(outcome.verdict == Verdict.JE for outcome in self.counted.values()):
            return None
        return self._score(self._problem.groups)

    def group_scores(self) -> list[GroupScore]:
        return [self._group_score(group) for group in self._problem.groups]

    def find_misses(self) -> list[Miss]:
        """Returns the expectations that were not met."""
        return [miss for expected in self._expected if (miss := self._find_miss(expected))]

    def _count(self, name: str, outcome: Outcome) -> None:
        self.counted[name] = outcome
        verdict, positions = outcome.verdict, self._index.positions[name]
        for expected, position in self._settled.items():
            if _covers(expected, name) and expectations.is_settled_by(expected, verdict):
                self._settled[expected] = min(position, positions[0])
        if verdict == Verdict.AC or (verdict == Verdict.PA and self._problem.partial_passes):
            return
        for number, index in positions:
            group = self._problem.groups[number]
            self._failed_groups.add(group.name)
            stops = group.scoring == "pass" or (group.scoring == "all" and not outcome.score)
            if stops or group.breaks:
                self._stops[group.name] = min(index, self._stops.get(group.name, index))

    def _is_wanted_at(self, name: str, position: _Position) -> bool:
        number, index = position
        if self._all_tests or not self._is_needless(self._problem.groups[number], index):
            return True
        return any(_covers(rule, name) and position <= last for rule, last in self._settled.items())

    def _is_needless(self, group: Group, index: int) -> bool:
        if index > self._stops.get(group.name, index):
            return True
        return group.name not in self._expected_groups and bool(self._unmet_need(group))

    def _unmet_need(self, group: Group) -> str:
        """`needs` lists indirect needs too."""
        return next((name for name in group.needs if name in self._failed_groups), "")

    def _group_score(self, group: Group) -> GroupScore:
        outcomes = self._in_telling_order(name for name in group.tests if name in self.counted)
        verdicts = [outcome.verdict for outcome in outcomes.values()]
        verdict = next((verdict for verdict in verdicts if verdict != Verdict.AC), Verdict.AC)
        if verdict == Verdict.AC and (self._unmet_need(group) or not verdicts):
            verdict = Verdict.SKIP
        needed = (self._index.groups[name] for name in group.needs)
        deciding = (self.outcome_of(name) for part in (group, *needed) for name in part.tests)
        is_unknown = any(outcome.verdict == Verdict.JE for outcome in deciding)
        score = None if is_unknown else self._score([group])
        return GroupScore(group.name, verdict, score, group.points)

    def _score(self, groups: Sequence[Group]) -> float:
        return float(sum(map(self._points, groups)))

    def _points(self, group: Group) -> Fraction:
        """A loss too small for a float to hold must not turn into full marks."""
        if self._unmet_need(group) or not group.tests or not group.points:
            return Fraction(0)
        full = as_fraction(group.points)
        points = full * self._share(group)
        weighty = (name for name in group.tests if group.weights.get(name, 1))
        if any(self.counted.get(name, _NOT_REACHED).score < 1 for name in weighty):
            return min(points, max(full - _MIN_LOSS, Fraction(0)))
        return points

    def _share(self, group: Group) -> Fraction:
        scores = [self.counted.get(name, _NOT_REACHED).score for name in group.tests]
        if group.scoring == "all":
            return as_fraction(min(scores))
        if group.scoring == "pass":
            return Fraction(min(scores) >= 1)
        weights = [group.weights.get(name, 1) for name in group.tests]
        # Most tests are alike in score and weight, so each pair is multiplied once.
        pairs = Counter(zip(scores[: self._stops.get(group.name)], weights, strict=False))
        earned = Fraction(0)
        for (score, weight), count in pairs.items():
            earned += as_fraction(score) * as_fraction(weight) * count
        return earned / as_fraction(add_scores(weights) or 1)

    def _find_miss(self, expected: Expectation) -> Miss | None:
        names = [name for name in self.counted if _covers(expected, name)]
        score = self.score()
        if (tests := expected.tests) is not None:
            score = self._score(
                [group for group in self._problem.groups if tests >= {*group.tests}]
            )
        elif expected.group:
            group_tests = self._index.groups[expected.group].tests
            names = [name for name in group_tests if name in self.counted]
        return expectations.find_miss(expected, self._in_telling_order(names), score)


def _covers(expected: Expectation, name: str) -> bool:
    return expected.tests is None or name in expected.tests
