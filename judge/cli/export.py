"""`judge export`."""

from judge.cli.context import Context
from judge.export.feature import ExportRequest, export_problem
from judge.units import counted


def main(context: Context) -> int:
    options = context.options
    request = context.build_request(ExportRequest)
    result = context.perform(export_problem, request)
    for note in result.notes:
        context.progress.note(note)
    if not options.target:
        context.progress.note(
            "this is for Kattis and problemtools; DOMjudge needs --format domjudge"
        )
    kind = "a DOMjudge" if request.target == "domjudge" else "an ICPC"
    tests = counted(result.test_count, "test")
    context.screen.print_line(f"Wrote {result.path}: {kind} package with {tests}")
    return 0
