"""Goes through all that judging the problems would look up in the store, and runs nothing."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from judge.core.engines.recalling import RecallingEngine
from judge.core.judging.cases import build_case
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.preparing import derive_time_limit
from judge.core.runner import Runner
from judge.errors import Error
from judge.model import Problem
from judge.problems.workspace import Workspace
from judge.sandbox.levels import LEVELS


def look_up_results(workspace: Workspace, problems: Sequence[Problem]) -> None:
    """It is for the store to note what is looked up."""
    for level in LEVELS:
        with RecallingEngine(workspace.store, level, workspace.hidden) as engine:
            runner = Runner(engine, workspace)
            runner.map(partial(_recall_results, runner), problems)


def _recall_results(runner: Runner, problem: Problem) -> None:
    """What was never stored is an error to this engine, and is passed over."""
    with suppress(Error):
        problem = derive_time_limit(runner, problem)
    cases = []
    for test in problem.tests:
        with suppress(Error):
            cases.append(build_case(runner, problem, test))
    for solution in problem.solutions:
        refusal, _ = compile_solution(runner, solution)
        if solution.program and not refusal:
            for case in cases:
                with suppress(Error):
                    judge_case(runner, problem, solution.program, case)
