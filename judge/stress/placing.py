"""Tells which groups a new test fits, and what it does to the spec's expectations."""

from itertools import compress

from msgspec.structs import replace

from judge.core.judging.cases import build_case, validate_input
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.preparing import derive_time_limit, prepare_problem
from judge.core.judging.scheduler import judge_all
from judge.core.runner import Runner
from judge.model import Digest, Miss, Problem, Solution, Test, Verdict


def find_unfit_groups(runner: Runner, problem: Problem, input: Digest) -> dict[str, str]:
    """Returns the groups that the input does not fit, each with the reason."""
    faults = {
        group.name: validate_input(runner, replace(problem, validators=group.validators), input)
        for group in problem.groups
    }
    return {name: fault for name, fault in faults.items() if fault}


def find_upsets(runner: Runner, problem: Problem, test: Test) -> list[tuple[Solution, Miss]]:
    """Returns the expectations that are missed on this test of the problem."""
    problem = derive_time_limit(runner, problem)
    case = build_case(runner, problem, test)
    groups = {"", *(group.name for group in problem.groups if test.name in group.tests)}

    def is_surprised(solution: Solution) -> bool:
        covering = [expected for expected in solution.expected if expected.group in groups]
        if not covering or not solution.program:
            return False
        refusal, _ = compile_solution(runner, solution)
        if refusal:
            return False
        verdict = judge_case(runner, problem, solution.program, case).verdict
        return any(verdict not in (Verdict.AC, *expected.verdicts) for expected in covering)

    surprises = runner.map(is_surprised, problem.solutions)
    surprised = list(compress(problem.solutions, surprises))
    if not surprised:
        return []
    # An earlier failure may still decide their verdicts, which only a whole run can tell.
    prepared = prepare_problem(runner, problem)
    results = judge_all(runner, [(prepared, solution) for solution in surprised], False)
    return [
        (judged.solution, miss)
        for judged in results
        for miss in judged.missed
        if miss.test == test.name
    ]
