"""Makes a standard comparison. For large files, `main` does so in a confined process."""

import json
import os
from collections.abc import Sequence
from typing import TypedDict

from checkers import icpc
from checkers.comparisons import COMPARISONS
from checkers.reader import Rejected
from judge.core.execution.tools.conventions import ANSWER, OUTPUT
from judge.core.execution.tools.line_comparisons import LINE_COMPARISONS

_COMPARISONS = COMPARISONS | LINE_COMPARISONS | {"icpc": icpc.compare}


class Rejection(TypedDict):
    stream: str
    message: str


def find_rejection(output: str, answer: str, name: str, *args: str) -> Rejection | None:
    """`output` and `answer` are paths."""
    with open(output, "rb") as got, open(answer, "rb") as due:
        try:
            _COMPARISONS[name](got, due, *args)
        except Rejected as rejected:
            return Rejection(stream=rejected.stream, message=str(rejected))
    return None


def main(argv: Sequence[str]) -> int:
    os.write(1, json.dumps(find_rejection(OUTPUT, ANSWER, *argv)).encode())
    return 0
