"""Checks that the time limit lies well between the right solutions and the too slow ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.audit.context import AuditContext
from judge.audit.measurements import Measurement, NoLimit, TimeReport, TimeRole
from judge.audit.searches import search_inputs
from judge.audit.timing import NOT_TIMED, measure_solutions
from judge.core.execution.jobs import Solve
from judge.errors import UsageError
from judge.model import Verdict
from judge.stress.stressing import StressPlan
from judge.stress.tester import ProblemFault
from judge.units import show_time

_PLAN = StressPlan(seed=1, runs=16, seeks_slowest=True)
_SLOWER_FACTOR = 2
_MIN_SHARE = 0.1
_MIN_MS = 100
"""A time below this, or below that share of the limit, is noise or does not matter."""


def audit(context: AuditContext) -> None:
    if context.problem.takes_outputs:
        context.skip(NOT_TIMED)
        return
    times = measure_solutions(context)
    for name, reason in times.unmeasured.items():
        context.skip(f"{name}: {reason}", partly=True)
    if not times.measurements:
        context.skip("there is no solution to time")
    elif not times.with_role(TimeRole.RIGHT):
        context.skip("no right solution was timed, so the limit may be too low", partly=True)
    elif not times.with_role(TimeRole.TOO_SLOW):
        context.skip("no too slow solution was timed, so the limit may be too high", partly=True)
    if not times.present_fits:
        _report_margin(context, times)
    _search_slower_inputs(context, times.with_role(TimeRole.RIGHT))


def _report_margin(context: AuditContext, times: TimeReport) -> None:
    nearest = [max(own, key=_excess) for role in TimeRole if (own := times.with_role(role))]
    cramped = [measurement for measurement in nearest if not measurement.has_margin]
    crossing = [measurement for measurement in cramped if _excess(measurement) > 0]
    culprit = (crossing or cramped)[0]
    example = {
        measurement.role.value: f"{measurement}; {measurement.margin}".encode(errors="replace")
        for measurement in nearest
        if measurement.role != TimeRole.WRONG or measurement in cramped
    }
    message = f"too little margin at the limit of {show_time(culprit.limit_ms)}: {culprit}"
    if isinstance(times.suggested, NoLimit):
        fix = f"{times.suggested.summary}: {times.suggested.fix}"
    else:
        fix = f"set the time limit to {times.suggested}, as `judge time` suggests"
    context.report("error" if crossing else "warning", message, fix, **example)


def _excess(measurement: Measurement) -> float:
    """Returns by what share of the present limit the time is on the wrong side of it."""
    excess = measurement.ms / measurement.limit_ms - 1
    return -excess if measurement.is_too_slow else excess


def _search_slower_inputs(context: AuditContext, measurements: Sequence[Measurement]) -> None:
    """Looks for an input on which a right solution is far slower than on its slowest test."""
    problem = replace(context.problem, wants_auto=bool(context.problem.validators), timing=None)
    if not (problem.stress or problem.validators):
        reason = "with no validator or stress: line, no slower input was looked for"
        context.skip(reason, partly=True)
        return
    timed = {measurement.solution for measurement in measurements}
    rights = [solution for solution in problem.right_solutions if solution.name in timed]
    try:
        found = search_inputs(context, problem, rights, _PLAN)
    except (ProblemFault, UsageError) as error:
        context.skip(f"no slower input was looked for: {error.message}", partly=True)
        return
    for solution, slowest in zip(rights, found, strict=True):
        name, program = solution.name, solution.program
        if not (program and slowest.input):
            continue
        limits = problem.limits_for(program.language)
        job = Solve(program, limits, problem.task.for_solving(), slowest.input)
        outcome = context.runner.run(job)
        tests_ms = max(one.ms for one in measurements if one.solution == name)
        if outcome.verdict != Verdict.AC:
            message = f"{name} gets {outcome.verdict} on a valid input: {outcome.message}"
        elif outcome.cpu_ms > max(_SLOWER_FACTOR * tests_ms, _MIN_SHARE * limits.time_ms, _MIN_MS):
            message = (
                f"{name} takes {outcome.cpu_ms / 1000:.2f} s on a valid input, over twice as long "
                f"as on its slowest test ({tests_ms / 1000:.2f} s)"
            )
        else:
            continue
        fix = f"add such a test: judge stress {problem.id} {name} --slowest --gen auto --save"
        if not slowest.is_auto:
            fix = f"add the test `{slowest.origin}`"
        input = context.store.read(slowest.input)
        context.report("warning", message, fix, input=input, origin=slowest.origin.encode())
