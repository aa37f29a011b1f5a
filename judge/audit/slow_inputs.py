"""Looks for an input on which a right solution is far slower than on any of the tests."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.audit.measurements import Measurement
from judge.audit.searches import FoundInput, recall_or_search
from judge.core.execution.jobs import Solve
from judge.core.execution.machine import hardware
from judge.errors import UsageError
from judge.model import Program, Solution, Verdict
from judge.stress.results import StressResult
from judge.stress.stressing import StressPlan, StressTest
from judge.stress.tester import ProblemFault

_PLAN = StressPlan(seed=1, runs=16, seeks_slowest=True)
_FACTOR = 2
_MIN_SHARE = 0.1
_MIN_MS = 100
"""A time below this, or below that share of the limit, is noise or does not matter."""


def audit(context: AuditContext, measurements: Sequence[Measurement]) -> Iterator[Finding]:
    """`measurements` are those of the right solutions on their slowest tests."""
    problem = replace(context.problem, wants_auto=bool(context.problem.validators), timing=None)
    if not (problem.stress or problem.validators):
        context.skip_part("with no validator or stress: line, no slower input was looked for")
        return
    timed = {measurement.solution for measurement in measurements}
    rights = [one for one in problem.right_solutions if one.name in timed and one.program]

    def search(suspects: list[Solution]) -> list[StressResult]:
        stress = StressTest(context.runner, problem, suspects, _PLAN)
        stress.run()
        return stress.results

    try:
        found = recall_or_search(context, ("slowest", hardware()), rights, search)
    except (ProblemFault, UsageError) as error:
        context.skip_part(f"no slower input was looked for: {error.message}")
        return
    for solution, slowest in zip(rights, found, strict=True):
        if solution.program and slowest.input:
            tests_ms = max(one.ms for one in measurements if one.solution == solution.name)
            yield from _compare(context, solution.name, solution.program, slowest, tests_ms)


def _compare(
    context: AuditContext, name: str, program: Program, slowest: FoundInput, tests_ms: float
) -> Iterator[Finding]:
    problem = context.problem
    limits = problem.limits_for(program.language)
    outcome = context.runner.run(Solve(program, limits, problem.task.for_solving(), slowest.input))
    if outcome.verdict != Verdict.AC:
        message = f"{name} gets {outcome.verdict} on a valid input: {outcome.message}"
    elif outcome.cpu_ms > max(_FACTOR * tests_ms, _MIN_SHARE * limits.time_ms, _MIN_MS):
        message = (
            f"{name} takes {outcome.cpu_ms / 1000:.2f} s on a valid input, over twice as long as "
            f"on its slowest test ({tests_ms / 1000:.2f} s)"
        )
    else:
        return
    fix = f"add such a test: judge stress {problem.id} {name} --slowest --gen auto --save"
    if not slowest.is_auto:
        fix = f"add the test `{slowest.origin}`"
    input = context.store.read(slowest.input)
    yield context.make_finding("warning", message, fix, input=input, origin=slowest.origin.encode())
