"""`judge audit`."""

from functools import partial

from judge.audit.feature import AuditRequest, audit_problems
from judge.cli.context import Context
from judge.errors import JudgeError, UsageError
from judge.reports.findings import LiveAudit, as_json


def main(context: Context) -> int:
    request = context.build_request(AuditRequest)
    live = LiveAudit(context.screen, context.errors)
    report = context.perform(partial(audit_problems, listener=live), request)
    live.show_summary(report, context.seconds)
    context.write_report("json", [as_json(report)])
    if live.has_failed:
        return JudgeError.exit_code
    if report.save_errors:
        return UsageError.exit_code
    return 1 if any(finding.severity == "error" for finding in report.findings) else 0
