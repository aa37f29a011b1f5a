"""Times the jury's solutions. `judge time` and the audit's check of the limits both rest on it."""

from msgspec.structs import replace

from judge.audit.context import AuditContext
from judge.audit.measurements import Measurement, NoLimit, TimeReport, TimeRole
from judge.audit.suggestion import choose_limit, suggest_limits
from judge.core.execution.verdicts import wall_ms
from judge.core.judging.outcomes import judge_case
from judge.core.runner import Runner
from judge.errors import JudgeError
from judge.model import Expectation, Outcome, Solution, Verdict
from judge.model.timings import TimeLimits
from judge.problems.native.saving_limits import require_spec, save_limits
from judge.selection import Request, read_problems

NOT_TIMED = "contestants send outputs, so no time limit applies to them"

_PATIENCE_MS = 30_000
"""A solution that should be in time, and is not, is given this long."""
_OVERRUN_FACTOR = 2
"""A too slow solution is timed up to this many times any limit that is in question."""
_MOSTLY_WAITING = 10


class TimeRequest(Request, frozen=True, kw_only=True):
    problem: str
    save: bool = False


def time_solutions(runner: Runner, request: TimeRequest) -> TimeReport:
    (problem,) = read_problems(runner, [request.problem], request)
    spec = require_spec(problem) if request.save else None
    report = measure_solutions(AuditContext(runner, problem))
    if spec and isinstance(report.suggested, TimeLimits):
        save_limits(spec, report.present, report.suggested)
        return replace(report, saved=str(spec))
    return report


def measure_solutions(context: AuditContext) -> TimeReport:
    problem = context.problem
    present = TimeLimits(problem.limits.time_ms, problem.language_times_ms)
    if problem.takes_outputs:
        return TimeReport(problem=problem, present=present, suggested=NoLimit(NOT_TIMED))
    timed = [solution for solution in problem.solutions if any(map(_role_of, solution.expected))]
    runnable, unmeasured = context.compile_solutions(timed)

    def measure(roles: set[TimeRole], needed_ms: int = 0) -> list[Measurement]:
        pairs = [(one, due) for one in runnable for due in one.expected if _role_of(due) in roles]
        measured = context.runner.map(lambda pair: _measure(context, *pair, needed_ms), pairs)
        return list(filter(None, measured))

    # The too slow ones come last, since the others tell how long to wait for them.
    measurements = measure({TimeRole.RIGHT, TimeRole.WRONG})
    needs = (measurement.bound_ms for measurement in measurements if not measurement.was_stopped)
    measurements += measure({TimeRole.TOO_SLOW}, choose_limit(max(needs, default=0)))
    return TimeReport(
        problem=problem,
        present=present,
        suggested=suggest_limits(measurements, present),
        measurements=measurements,
        unmeasured=unmeasured,
    )


def _role_of(expected: Expectation) -> TimeRole | None:
    """An expectation that merely allows a timeout, such as [AC, TLE], suits any limit."""
    if Verdict.TLE in expected.verdicts and Verdict.AC not in expected.verdicts:
        return TimeRole.TOO_SLOW
    if expected.must_pass:
        return TimeRole.RIGHT
    if {Verdict.TLE, Verdict.CE} & {*expected.verdicts, *(expected.permitted or ())}:
        return None
    return TimeRole.WRONG


def _measure(
    context: AuditContext, solution: Solution, expected: Expectation, needed_ms: int
) -> Measurement | None:
    """Returns None for one that may time out, and fails as expected in another way."""
    role, cases = _role_of(expected), context.cases_under(expected)
    if not (role and cases and solution.program):
        return None
    limit_ms = context.problem.limits_for(solution.program.language).time_ms
    if role == TimeRole.TOO_SLOW:
        max_ms = _OVERRUN_FACTOR * max(limit_ms, needed_ms)
    else:
        max_ms = max(_PATIENCE_MS, _OVERRUN_FACTOR * limit_ms)
    patient = context.problem.with_limits(max_ms, None)
    times_ms: dict[str, float] = {}
    failure = ""
    for case in cases:
        context.progress.advance(note=solution.name)
        # The runs under the present limit are those of `judge run`, and so may be stored.
        first = patient if role == TimeRole.TOO_SLOW else context.problem
        outcome = judge_case(context.runner, first, solution.program, case)
        if outcome.verdict == Verdict.TLE and first is not patient:
            outcome = judge_case(context.runner, patient, solution.program, case)
        name, verdict = case.test.name, outcome.verdict
        if verdict == Verdict.JE:
            raise JudgeError(f"{solution.name} on {name}: {outcome.message}", detail=outcome.stderr)
        if verdict == Verdict.TLE:
            times_ms[name] = max_ms
            break
        if role == TimeRole.TOO_SLOW and verdict in expected.verdicts:
            return None
        times_ms[name] = _min_limit_ms(outcome)
        if verdict in (Verdict.AC, Verdict.PA):
            continue
        if role == TimeRole.RIGHT:
            failure = failure or f"{solution.name} should be right, but gets {verdict} on {name}"
        elif not expected.permitted:
            break  # only the first failure counts, unless a package's rule is about every test
    test = max(times_ms, key=times_ms.__getitem__)
    return Measurement(
        role=role,
        solution=solution.name,
        language=solution.program.language,
        group=expected.group,
        test=test,
        ms=times_ms[test],
        was_stopped=verdict == Verdict.TLE,
        limit_ms=limit_ms,
        failure=failure,
    )


def _min_limit_ms(outcome: Outcome) -> float:
    """Returns the least time limit that allows the run. One that sleeps needs its wall time."""
    if outcome.wall_ms < _MOSTLY_WAITING * outcome.cpu_ms:
        return outcome.cpu_ms
    wall_per_ms = wall_ms(1) - wall_ms(0)
    return max(outcome.cpu_ms, (outcome.wall_ms - wall_ms(0)) / wall_per_ms)
