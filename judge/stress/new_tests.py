"""The `--save` of `stress`, `audit` and `grade`: adds a test to a group that it fits."""

import os
from itertools import compress
from pathlib import Path

from msgspec.structs import replace

from judge.core.judging.cases import build_case, compute_answer
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.preparing import derive_time_limit, prepare_problem
from judge.core.judging.scheduler import judge_all
from judge.core.runner import Runner
from judge.errors import Error, UsageError
from judge.model import Case, Miss, Problem, Solution, Test, Verdict
from judge.problems.native import saving
from judge.selection import Request
from judge.stress.placing import choose_folder, choose_group, find_unfit_groups
from judge.stress.results import SavedTest


class TestSaver:
    """Adds tests to problems. One that cannot be saved leaves its reason in `errors`.

    The request's limits hold when the problem's solutions are tried on a new test. Without a
    `group`, each test goes to the last one that it fits.
    """

    __test__ = False  # pytest is not to collect it

    def __init__(self, runner: Runner, request: Request, group: str | None = None) -> None:
        self.errors: list[Error] = []
        self._runner = runner
        self._request = request
        self._group = group

    def save(self, problem: Problem, case: Case, reason: str) -> SavedTest | None:
        unfit = find_unfit_groups(self._runner, problem, case.input)
        try:
            group = choose_group(problem, self._group, unfit)
            folder = choose_folder(problem, case, unfit)
            case = case if case.test.answer else self._add_answer(problem, case)
            path = saving.save(self._runner.store, problem, case, reason, group, folder)
        except Error as error:
            self.errors.append(error)
            return None
        self._warn_of_misses(problem, path)
        return SavedTest(str(path), group)

    def _add_answer(self, problem: Problem, case: Case) -> Case:
        try:
            return replace(case, answer=compute_answer(self._runner, problem, case.input))
        except Error as error:
            raise UsageError(f"the test is not saved: {error.message}", hint=error.hint) from None

    def _warn_of_misses(self, problem: Problem, path: Path) -> None:
        runner, request = self._runner, self._request
        problem = runner.read_problem(os.path.abspath(problem.path))
        problem = problem.with_limits(request.time_ms, request.memory_bytes)
        names = (f"{path.parent.name}/{path.stem}", path.stem)
        if not (test := next((test for test in problem.tests if test.name in names), None)):
            return
        for solution, miss in _find_missed_expectations(runner, problem, test):
            runner.progress.warn(
                f"with the new test {test.name}, {solution.name} is not as expected: {miss.text}"
            )


def _find_missed_expectations(
    runner: Runner, problem: Problem, test: Test
) -> list[tuple[Solution, Miss]]:
    """Returns the expectations that are missed on this test of the problem."""
    problem = derive_time_limit(runner, problem)
    case = build_case(runner, problem, test)
    groups = {"", *(group.name for group in problem.groups if test.name in group.tests)}

    def has_unexpected_verdict(solution: Solution) -> bool:
        covering = [expected for expected in solution.expected if expected.group in groups]
        if not covering or not solution.program:
            return False
        refusal, _ = compile_solution(runner, solution)
        if refusal:
            return False
        verdict = judge_case(runner, problem, solution.program, case).verdict
        return any(verdict not in (Verdict.AC, *expected.verdicts) for expected in covering)

    are_unexpected = runner.map(has_unexpected_verdict, problem.solutions)
    suspects = list(compress(problem.solutions, are_unexpected))
    if not suspects:
        return []
    # An earlier failure may still decide their verdicts, which only a whole run can tell.
    prepared = prepare_problem(runner, problem)
    results = judge_all(runner, [(prepared, solution) for solution in suspects], False)
    return [
        (judged.solution, miss)
        for judged in results
        for miss in judged.missed
        if miss.test == test.name
    ]
