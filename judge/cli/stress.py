"""`judge stress`."""

from functools import partial

from judge.cli import INTERRUPTED
from judge.cli.context import Context
from judge.errors import JudgeError, UsageError
from judge.model import Verdict
from judge.reports import stress as rendering
from judge.stress.feature import stress_solutions
from judge.stress.request import StressRequest
from judge.stress.results import StressInterrupted, StressReport


def main(context: Context) -> int:
    request = context.build_request(StressRequest)
    feature = partial(stress_solutions, spell_command=context.command_line)
    try:
        report = context.perform(feature, request)
    except StressInterrupted as interruption:
        _show(context, interruption.report)
        return INTERRUPTED
    _show(context, report)
    names = request.names
    are_named = len(names) > 1 or any(not context.workspace.is_problem(name) for name in names)
    if any(are_named or entry.verdict == Verdict.JE for entry in report.skipped):
        return JudgeError.exit_code
    if report.save_errors:
        return UsageError.exit_code
    return 1 if report.failures else 0


def _show(context: Context, report: StressReport) -> None:
    for error in report.save_errors:
        context.errors.print_error(error)
    rendering.show(context.screen, context.store.read, report)
    context.write_report("json", [rendering.as_json(report)])
