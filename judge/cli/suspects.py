"""Chooses the solutions that `judge stress` tries."""

from judge.cli.context import Context
from judge.errors import UsageError
from judge.model import OUTPUTS, Group, Outcome, Problem, Solution, Verdict
from judge.model.findings import StressResult


def list_default_suspects(
    context: Context, problem: Problem, group: Group | None
) -> tuple[Solution, ...]:
    """Returns those that should pass, and the contestants' files."""
    right = problem.right_solutions
    unlisted = [solution for solution in problem.solutions if not solution.expected]
    partial = [
        solution
        for solution in problem.solutions
        if group and solution not in right and _should_pass(solution, group)
    ]
    if group and partial and not group.validators:
        context.progress.warn(
            f"the group {group.name} has no bounds or validator, so any valid input counts as in it"
        )
        if context.options.save:  # a test that breaks one of these may not belong there at all
            partial = []
    return (*right, *partial, *unlisted)


def set_aside_untriable(
    context: Context, problem: Problem
) -> tuple[list[Solution], list[StressResult]]:
    """Returns the solutions that can be tried on a new input, and a SKIP for each of the others."""
    obstacle = ""
    if problem.takes_outputs and not (
        problem.stress or problem.wants_auto or context.options.input
    ):
        obstacle = "an output-only task has no inputs but its tests, unless --gen gives some"
    suspects, skipped = [], []
    for solution in problem.solutions:
        reason = (
            "it is outputs, and cannot run on a new input" if _is_outputs(solution) else obstacle
        )
        if reason and context.options.solutions:
            raise UsageError(f"{solution.name} cannot be stressed: {reason}")
        if reason:
            skipped.append(StressResult(problem, solution, Outcome(Verdict.SKIP, reason)))
        else:
            suspects.append(solution)
    return suspects, skipped


def _should_pass(solution: Solution, group: Group) -> bool:
    return any(rule.must_pass and rule.group == group.name for rule in solution.expected)


def _is_outputs(solution: Solution) -> bool:
    return bool(solution.program and solution.program.language == OUTPUTS)
