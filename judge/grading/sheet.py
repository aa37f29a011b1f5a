"""One solution's results so far: which test is worth running next, and what they add up to.

Tests may finish in any order, and some run only in case that they turn out to be needed.
The totals use just those that a run in spec order would have reached.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge.model import Case, Group, Outcome, Problem, Solution, Submission, Verdict

_NOT_REACHED = Outcome(Verdict.SKIP, "not run: an earlier test failed")


class Sheet:
    def __init__(self, problem: Problem, solution: Solution, all_tests: bool) -> None:
        self._problem = problem
        self._solution = solution
        self._all_tests = all_tests
        self._groups = {group.name: group for group in problem.groups}
        self._expected_groups = {expectation.group for expectation in solution.expected}
        self._outcomes: dict[str, Outcome] = {}
        self._failed_groups: set[str] = set()
        self._stops: dict[str, int] = {}
        self._positions: dict[str, list[tuple[Group, int]]] = defaultdict(list)
        for group in problem.groups:
            for index, name in enumerate(group.tests):
                self._positions[name].append((group, index))

    def wanted(self) -> Iterator[str]:
        """Each test once, in spec order, but for those that results so far have made needless."""
        seen = set()
        for group in self._problem.groups:
            for index, name in enumerate(group.tests):
                if not self._all_tests and self._is_needless(group, index):
                    break
                if name not in seen:
                    seen.add(name)
                    yield name

    def record(self, name: str, outcome: Outcome) -> None:
        self._outcomes[name] = outcome
        if outcome.verdict == Verdict.AC:
            return
        for group, index in self._positions[name]:
            self._failed_groups.add(group.name)
            if group.scoring == "pass" or (group.scoring == "all" and not outcome.score):
                self._stops[group.name] = min(index, self._stops.get(group.name, index))

    def total(self, cases: Sequence[Case], compiler_output: str) -> Submission:
        reached = {name: self._outcomes[name] for name in self.wanted()}
        tests = tuple((case, reached.get(case.test.name) or self._skipped(case)) for case in cases)
        name, first = _first_failure(list(reached), reached)
        has_error = any(outcome.verdict == Verdict.JE for outcome in reached.values())
        score = (
            None
            if has_error
            else round(sum(self._points(g, reached) for g in self._problem.groups), 6)
        )
        found = ((each, self._verdict_on(each.group, reached)) for each in self._solution.expected)
        missed = tuple((each, verdict) for each, verdict in found if verdict not in each.verdicts)
        message = f"{name}: {first.message}" if name else ""
        return Submission(
            self._problem,
            self._solution,
            first.verdict,
            score,
            message,
            tests,
            missed,
            compiler_output,
        )

    def _is_needless(self, group: Group, index: int) -> bool:
        if index > self._stops.get(group.name, index):
            return True
        return group.name not in self._expected_groups and bool(self._unmet_need(group))

    def _unmet_need(self, group: Group) -> str:
        """`needs` lists indirect needs too."""
        return next((name for name in group.needs if name in self._failed_groups), "")

    def _skipped(self, case: Case) -> Outcome:
        need = self._unmet_need(self._positions[case.test.name][0][0])
        return Outcome(Verdict.SKIP, f"not run: its group needs {need}") if need else _NOT_REACHED

    def _points(self, group: Group, reached: dict[str, Outcome]) -> float:
        scores = [reached.get(name, _NOT_REACHED).score for name in group.tests]
        if self._unmet_need(group) or not scores:
            return 0
        if group.scoring == "each":
            return group.points * sum(scores) / len(scores)
        return group.points * (min(scores) if group.scoring == "all" else min(scores) == 1)

    def _verdict_on(self, group: str, reached: dict[str, Outcome]) -> Verdict:
        names = self._groups[group].tests if group else list(reached)
        return _first_failure(names, reached)[1].verdict


def _first_failure(names: Sequence[str], reached: dict[str, Outcome]) -> tuple[str, Outcome]:
    failures = (
        (name, reached[name])
        for name in names
        if name in reached and reached[name].verdict != Verdict.AC
    )
    return next(failures, ("", Outcome(Verdict.AC)))
