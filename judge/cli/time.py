"""`judge time`."""

from judge.audit.measurements import NoLimit, TimeReport, TimeRole
from judge.audit.timing import TimeRequest, time_solutions
from judge.cli.context import Context
from judge.errors import JudgeError, UsageError
from judge.reports import timings


def main(context: Context) -> int:
    options = context.options
    assert options.problem is not None
    request = context.build_request(TimeRequest)
    report = context.perform(time_solutions, request)
    timings.show(context.screen, report, request.save)
    context.write_report("json", [timings.as_json(report)])
    return _choose_status(report)


def _choose_status(report: TimeReport) -> int:
    calibration = report.calibration
    if report.problem.takes_outputs or not isinstance(calibration.suggested, NoLimit):
        return 1 if calibration.failures else 0
    if calibration.with_role(TimeRole.RIGHT):
        return 1
    return JudgeError.exit_code if calibration.unmeasured else UsageError.exit_code
