"""`judge statement`."""

from judge.cli.context import Context
from judge.statements.feature import StatementRequest, write_statements
from judge.units import counted


def main(context: Context) -> int:
    request = context.build_request(StatementRequest)
    result = context.perform(write_statements, request)
    context.screen.print_line(f"Wrote {result.path}: {counted(len(result.problem_ids), 'problem')}")
    return 0
