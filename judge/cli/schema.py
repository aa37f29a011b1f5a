"""`judge schema`."""

from judge.cli.context import Context
from judge.problems.templates import SCHEMA


def main(context: Context) -> int:
    print(SCHEMA.read_text("utf-8"), end="")
    return 0
