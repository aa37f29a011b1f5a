"""Times the jury's solutions. `judge time` and the audit's check of the limits both rest on it."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.audit.context import AuditContext
from judge.audit.measurements import Calibration, Measurement, NoLimit, TimeReport, TimeRole
from judge.audit.suggestion import choose_limit, suggest_limits
from judge.core.execution.verdicts import wall_ms
from judge.core.judging.outcomes import judge_case
from judge.core.runner import Runner
from judge.errors import JudgeError
from judge.model import Case, Expectation, Outcome, Program, Solution, Verdict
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


class _Subject(NamedTuple):
    solution: Solution
    program: Program
    expected: Expectation
    role: TimeRole


def time_solutions(runner: Runner, request: TimeRequest) -> TimeReport:
    (problem,) = read_problems(runner, [request.problem], request)
    spec = require_spec(problem) if request.save else None
    calibration, saved = calibrate(AuditContext(runner, problem)), None
    if spec and isinstance(calibration.suggested, TimeLimits):
        save_limits(spec, calibration.present, calibration.suggested)
        saved = str(spec)
    return TimeReport(
        problem=problem, calibration=calibration, isolation=runner.engine.isolation, saved=saved
    )


def calibrate(context: AuditContext) -> Calibration:
    problem = context.problem
    present = TimeLimits(problem.limits.time_ms, problem.language_times_ms)
    if problem.takes_outputs:
        return Calibration(present, (), NoLimit(NOT_TIMED))
    timed = [solution for solution in problem.solutions if any(map(_role_of, solution.expected))]
    runnable, unmeasured = context.compile_solutions(timed)
    subjects = [
        _Subject(solution, program, expected, role)
        for solution, program in runnable
        for expected in solution.expected
        if (role := _role_of(expected)) and context.cases_under(expected)
    ]
    timer = _Timer(context)
    measurements = timer.measure_all(subjects)
    suggested = suggest_limits(measurements, present)
    failures = tuple(sorted(timer.failures.values()))
    return Calibration(present, tuple(measurements), suggested, unmeasured, failures)


def _role_of(expected: Expectation) -> TimeRole | None:
    """An expectation that merely allows a timeout, such as [AC, TLE], suits any limit."""
    if Verdict.TLE in expected.verdicts and Verdict.AC not in expected.verdicts:
        return TimeRole.TOO_SLOW
    if expected.must_pass:
        return TimeRole.RIGHT
    if {Verdict.TLE, Verdict.CE} & {*expected.verdicts, *(expected.permitted or ())}:
        return None
    return TimeRole.WRONG


class _Timer:
    def __init__(self, context: AuditContext) -> None:
        self.failures: dict[str, str] = {}
        self._context = context
        self._needed_ms = 0

    def measure_all(self, subjects: Sequence[_Subject]) -> list[Measurement]:
        """Times the too slow ones last, since the others tell how long to wait for them."""
        runner = self._context.runner
        slow = [subject for subject in subjects if subject.role == TimeRole.TOO_SLOW]
        others = [subject for subject in subjects if subject.role != TimeRole.TOO_SLOW]
        measurements = list(filter(None, runner.map(self._measure, others)))
        needs = (measured.bound_ms for measured in measurements if not measured.was_stopped)
        self._needed_ms = choose_limit(max(needs, default=0))
        return [*measurements, *filter(None, runner.map(self._measure, slow))]

    def _measure(self, subject: _Subject) -> Measurement | None:
        """Returns None for one that may time out, and fails as expected in another way."""
        solution, program, expected, role = subject
        limit_ms = self._context.problem.limits_for(program.language).time_ms
        if role == TimeRole.TOO_SLOW:
            allowances = [_OVERRUN_FACTOR * max(limit_ms, self._needed_ms)]
        else:
            # The runs under the present limit are those of `judge run`, and so may be stored.
            allowances = [limit_ms, max(_PATIENCE_MS, _OVERRUN_FACTOR * limit_ms)]
        times_ms: dict[str, float] = {}
        was_stopped = False
        for case in self._context.cases_under(expected):
            outcome = self._run(subject, case, allowances)
            name, was_stopped = case.test.name, outcome.verdict == Verdict.TLE
            if (
                role == TimeRole.TOO_SLOW
                and not was_stopped
                and outcome.verdict in expected.verdicts
            ):
                return None
            times_ms[name] = allowances[-1] if was_stopped else _min_limit_ms(outcome)
            has_failed = outcome.verdict not in (Verdict.AC, Verdict.PA)
            # Only the first failure counts, unless a package's rule is about every test.
            if was_stopped or (has_failed and role != TimeRole.RIGHT and not expected.permitted):
                break
            if has_failed and role == TimeRole.RIGHT:
                failure = f"{solution.name} should be right, but gets {outcome.verdict} on {name}"
                self.failures.setdefault(solution.name, failure)
        test = max(times_ms, key=times_ms.__getitem__)
        return Measurement(
            role=role,
            solution=solution.name,
            language=program.language,
            group=expected.group,
            test=test,
            ms=times_ms[test],
            was_stopped=was_stopped,
            limit_ms=limit_ms,
        )

    def _run(self, subject: _Subject, case: Case, allowances: Sequence[int]) -> Outcome:
        """Tries each time limit in turn, until one is enough."""
        context = self._context
        context.progress.advance(note=subject.solution.name)
        for time_ms in allowances:
            problem = context.problem
            if time_ms != problem.limits_for(subject.program.language).time_ms:
                problem = problem.with_limits(time_ms, None)
            outcome = judge_case(context.runner, problem, subject.program, case)
            if outcome.verdict != Verdict.TLE:
                break
        if outcome.verdict == Verdict.JE:
            message = f"{subject.solution.name} on {case.test.name}: {outcome.message}"
            raise JudgeError(message, detail=outcome.stderr)
        return outcome


def _min_limit_ms(outcome: Outcome) -> float:
    """Returns the least time limit that allows the run. One that sleeps needs its wall time."""
    if outcome.wall_ms < _MOSTLY_WAITING * outcome.cpu_ms:
        return outcome.cpu_ms
    wall_per_ms = wall_ms(1) - wall_ms(0)
    return max(outcome.cpu_ms, (outcome.wall_ms - wall_ms(0)) / wall_per_ms)
