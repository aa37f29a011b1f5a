"""Judges the solutions of several problems at once."""

from collections.abc import Iterable, Sequence

from judge.core.judging.jury import check_graders, require_passable_tests
from judge.core.judging.preparing import prepare_problem
from judge.core.judging.scheduler import judge_all
from judge.core.judging.warnings import find_answer_warnings
from judge.core.runner import Runner
from judge.model import JudgedSolution, Problem, Solution


def judge_problems(
    runner: Runner,
    entries: Iterable[tuple[Problem, Sequence[Solution]]],
    all_tests: bool = False,
    gives_marks: bool = False,
) -> list[JudgedSolution]:
    """Judges each problem's solutions. A problem without any is not even prepared.

    Where it `gives_marks`, a test that the problem's own solutions fail is a judge error.
    """
    problems, submissions = [], []
    for problem, solutions in entries:
        if not solutions:
            continue
        prepared = prepare_problem(runner, problem)
        if gives_marks:
            require_passable_tests(runner, prepared)
        problems.append(prepared)
        submissions += [(prepared, solution) for solution in solutions]
    results = judge_all(runner, submissions, all_tests)
    for prepared in problems:
        contestants = [
            judged
            for judged in results
            if judged.problem is prepared.problem and judged.solution.contestant
        ]
        for warning in (
            *find_answer_warnings(runner.store, prepared),
            *check_graders(runner, prepared, contestants),
        ):
            runner.progress.warn(f"{prepared.id}: {warning}")
    return results
