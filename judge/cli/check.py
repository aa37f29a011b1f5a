"""`judge check`."""

from judge.audit.check_files import CheckRequest, check_files
from judge.cli.context import Context
from judge.model import Verdict
from judge.reports.screen import VERDICT_STYLES, Styled


def main(context: Context) -> int:
    screen, request = context.screen, context.build_request(CheckRequest)
    result = context.perform(check_files, request)
    if result.input_fault:
        screen.print_line(Styled("invalid", "red"), f"  {request.input}: {result.input_fault}")
        return 1
    if not (outcome := result.outcome):
        note = "" if result.has_validator else " (the problem has no validator)"
        screen.print_line(Styled("valid", "green"), f"  {request.input}{note}")
        return 0
    verdict = Styled(outcome.verdict, VERDICT_STYLES[outcome.verdict])
    screen.print_line(verdict, f"  {outcome.message or request.output}")
    return 0 if outcome.verdict == Verdict.AC else 1
