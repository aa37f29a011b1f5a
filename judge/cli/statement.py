"""`judge statement`."""

from judge.cli.context import Context
from judge.statements.feature import StatementRequest, write_statements
from judge.units import counted


def main(context: Context) -> int:
    options = context.options
    request = StatementRequest(
        out=options.out or "",
        problems=options.problems,
        title=options.title or "",
        language=options.lang or "",
    )
    result = context.perform(write_statements, request)
    context.screen.print_line(f"Wrote {result.path}: {counted(len(result.problem_ids), 'problem')}")
    return 0
