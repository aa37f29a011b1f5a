"""Chooses the problems and the solutions that a stress request is about."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.core.runner import Runner
from judge.errors import UsageError
from judge.inputs.auto_line import parse_auto_line
from judge.model import OUTPUTS, Batch, Group, Problem, Solution
from judge.problems import pasted
from judge.problems.native import spec
from judge.problems.native.testlist import AUTO, parse_gen_option
from judge.problems.workspace import Workspace
from judge.run.at_home import apply_settings_for_stress
from judge.selection import find_solutions
from judge.stress.placing import find_group
from judge.stress.request import StressRequest

_MIN_MS_FOR_A_REFERENCE = 10_000


def make_empty_problem(workspace: Workspace, request: StressRequest) -> Problem:
    """It stands in where only sources are named."""
    sources = [workspace.locate(name) for name in (*request.names, request.against) if name]
    task = Batch(io=pasted.find_io(sources))
    problem = Problem("stress", "", str(workspace.root), (), (), task=task)
    problem = apply_settings_for_stress(workspace, sources[0], problem)
    return problem.with_limits(request.time_ms, request.memory_bytes)


def apply_request(
    runner: Runner, problem: Problem, request: StressRequest, names: Sequence[str]
) -> Problem:
    """Gives the problem the request's programs, and keeps just the solutions to be tried."""
    workspace, programs = runner.workspace, runner.workspace.programs
    tools = {"checker": request.checker, "validator": request.validator}
    problem = spec.with_tools(problem, tools, programs)
    if request.gen:
        commands = [line for line in request.gen if line.split()[:1] != [AUTO]]
        lines = tuple(parse_gen_option(programs, line, problem) for line in commands)
        problem = replace(problem, stress=lines, wants_auto=len(commands) < len(request.gen))
    if request.against:
        problem = replace(
            problem,
            main=workspace.find_solution(problem.in_any_language(), request.against),
            generating_ms=max(_MIN_MS_FOR_A_REFERENCE, 5 * problem.limits.time_ms),
        )
    group = find_group(problem, request.group)
    named = find_solutions(workspace, problem, names, request.language)
    return replace(problem, solutions=named or _list_defaults(runner, problem, group, request.save))


def needs_a_validator(problem: Problem, request: StressRequest) -> bool:
    """Tells whether inputs are to come from a validator, and there is none."""
    return not (problem.validators or request.input) and (problem.wants_auto or not problem.stress)


def parse_auto_lines(request: StressRequest) -> list[list[str]]:
    """Returns the words after `auto` in each --gen. A finding's `from` line may be pasted whole."""
    lines = [line.partition(", then")[0].split() for line in request.gen]
    own = [words[1:] for words in lines if words[:1] == [AUTO]]
    for words in own:
        try:
            parse_auto_line(words)
        except ValueError as error:
            hint = "write it as a finding does, such as 'auto size=5 shape=path seed=1'"
            raise UsageError(f"--gen: auto does not take {error}", hint=hint) from None
    return own if any(own) else []


def find_obstacle(problem: Problem, solution: Solution, request: StressRequest) -> str:
    """Returns why the solution cannot be tried on a new input, if it cannot."""
    if solution.program and solution.program.language == OUTPUTS:
        return "it is outputs, and cannot run on a new input"
    if problem.takes_outputs and not (problem.stress or problem.wants_auto or request.input):
        return "an output-only task has no inputs but its tests, unless --gen gives some"
    return ""


def _list_defaults(
    runner: Runner, problem: Problem, group: Group | None, is_saving: bool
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
        runner.progress.warn(
            f"the group {group.name} has no bounds or validator, so any valid input counts as in it"
        )
        if is_saving:  # a test that breaks one of these may not belong there at all
            partial = []
    return (*right, *partial, *unlisted)


def _should_pass(solution: Solution, group: Group) -> bool:
    return any(rule.must_pass and rule.group == group.name for rule in solution.expected)
