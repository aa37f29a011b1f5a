"""`judge time`."""

from judge.audit.context import AuditContext
from judge.audit.timing import calibrate
from judge.cli.context import Context
from judge.errors import JudgeError, UsageError
from judge.model import Problem
from judge.model.timings import Calibration, NoLimit, Role
from judge.problems.native import saving_limits
from judge.reports import timings as report
from judge.reports.screen import Styled


def main(context: Context) -> int:
    options, screen = context.options, context.screen
    (problem,) = context.read_problems([options.problem])
    spec = saving_limits.require_spec(problem) if options.save else None
    screen.print_line(
        Styled(problem.id, "bold"), "" if problem.name == problem.id else f"  {problem.name}"
    )
    calibration = calibrate(AuditContext(context.runner, problem))
    context.progress.end()
    report.show(screen, calibration)
    suggested, saved = calibration.suggested, None
    if spec and not isinstance(suggested, NoLimit):
        saving_limits.save_limits(spec, calibration.present, suggested)
        saved = str(spec)
    if spec:
        report.show_line(screen, "saved", saved or "nothing")
    json = report.as_json(problem.id, calibration, saved, context.judge.isolation)
    context.write_report("json", [json])
    return _exit_code(problem, calibration)


def _exit_code(problem: Problem, calibration: Calibration) -> int:
    if problem.takes_outputs or not isinstance(calibration.suggested, NoLimit):
        return 1 if calibration.failures else 0
    if calibration.with_role(Role.RIGHT):
        return 1
    return JudgeError.exit_code if calibration.unmeasured else UsageError.exit_code
