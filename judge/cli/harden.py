"""`judge harden`."""

from judge.cli import INTERRUPTED
from judge.cli.context import Context
from judge.harden.feature import HardenRequest, harden_problem
from judge.reports import hardening


def main(context: Context) -> int:
    request = context.build_request(HardenRequest)
    report = context.perform(harden_problem, request)
    is_verbose = context.options.verbose
    hardening.show(context.screen, context.store.read, report, request.problem, is_verbose)
    context.write_report("json", [hardening.as_json(report)])
    if report.was_interrupted:
        return INTERRUPTED
    broken = report.tallies["wrong solutions"]
    return 1 if report.disputes or broken.met < broken.total else 0
