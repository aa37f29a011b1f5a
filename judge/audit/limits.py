"""Checks that the time limit lies well between the right solutions and the too slow ones."""

from collections.abc import Iterator

from judge.audit import slow_inputs
from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.audit.measurements import Calibration, Measurement, NoLimit, TimeRole
from judge.audit.timing import NOT_TIMED, calibrate
from judge.units import show_time


def audit(context: AuditContext) -> Iterator[Finding]:
    if context.problem.takes_outputs:
        context.skip(NOT_TIMED)
        return
    calibration = calibrate(context)
    context.skip_solutions(calibration.unmeasured)
    if not calibration.measurements:
        context.skip("there is no solution to time")
    elif not calibration.with_role(TimeRole.RIGHT):
        context.skip_part("no right solution was timed, so the limit may be too low")
    elif not calibration.with_role(TimeRole.TOO_SLOW):
        context.skip_part("no too slow solution was timed, so the limit may be too high")
    if not calibration.present_fits:
        yield _report_margin(context, calibration)
    yield from slow_inputs.audit(context, calibration.with_role(TimeRole.RIGHT))


def _report_margin(context: AuditContext, calibration: Calibration) -> Finding:
    nearest = {
        role: max(measurements, key=_shortfall)
        for role in TimeRole
        if (measurements := calibration.with_role(role))
    }
    cramped = [measurement for measurement in nearest.values() if not measurement.has_margin]
    crossing = list(filter(_is_on_the_wrong_side, cramped))
    culprit = (crossing or cramped)[0]
    example = {
        role.value: f"{measurement}; {measurement.margin}".encode()
        for role, measurement in nearest.items()
        if role != TimeRole.WRONG or measurement in cramped
    }
    return context.make_finding(
        "error" if crossing else "warning",
        f"too little margin at the limit of {show_time(culprit.limit_ms)}: {culprit}",
        _describe_fix(calibration),
        **example,
    )


def _shortfall(measurement: Measurement) -> float:
    """Grows as the present limit leaves the solution less room."""
    share = measurement.ms / measurement.limit_ms
    return -share if measurement.role == TimeRole.TOO_SLOW else share


def _is_on_the_wrong_side(measurement: Measurement) -> bool:
    is_over = measurement.ms > measurement.limit_ms
    return is_over != (measurement.role == TimeRole.TOO_SLOW)


def _describe_fix(calibration: Calibration) -> str:
    suggested = calibration.suggested
    if isinstance(suggested, NoLimit):
        return f"{suggested.summary}: {suggested.fix}"
    return f"set the time limit to {suggested}, as `judge time` suggests"
