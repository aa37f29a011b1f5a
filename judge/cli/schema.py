"""`judge schema`."""

from argparse import Namespace

from judge.cli.examples import SCHEMA


def main(options: Namespace) -> int:
    print(SCHEMA.read_text("utf-8"), end="")
    return 0
