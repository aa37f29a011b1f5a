"""`judge schema`."""

from judge.cli.context import Context
from judge.problems.templates import read_schema


def main(context: Context) -> int:
    print(read_schema(), end="")
    return 0
