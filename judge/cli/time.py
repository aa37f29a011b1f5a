"""`judge time`."""

from judge.audit.measurements import NoLimit, TimeRole
from judge.audit.timing import TimeRequest, time_solutions
from judge.cli.context import Context
from judge.errors import JudgeError, UsageError
from judge.reports import timings


def main(context: Context) -> int:
    request = context.build_request(TimeRequest)
    report = context.perform(time_solutions, request)
    timings.show(context.screen, report, request.save)
    context.write_report("json", [timings.as_json(report, context.judge.isolation)])
    if report.problem.takes_outputs or not isinstance(report.suggested, NoLimit):
        return 1 if report.failures else 0
    if report.with_role(TimeRole.RIGHT):
        return 1
    return JudgeError.exit_code if report.unmeasured else UsageError.exit_code
