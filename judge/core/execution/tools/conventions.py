"""What the judge and a problem's program, inside the sandbox, agree on."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checkers.reader import Rejected

INPUT, OUTPUT, ANSWER, CHOICES = "judge.in", "judge.out", "judge.ans", "judge.choices"
REPORT = "judge.report"
"""Where a hosted interactor, whose standard output is taken, leaves its verdict."""

KNOWN = "judge.known"
"""The folder in which a format tool finds valid inputs."""
END_OF_BOUNDS = "--end-of-bounds"

GIVE_VALUE = "value"
"""The argument that asks a hosted checker or interactor for a value, and not a score."""

BAD_ARGUMENTS = 64
"""A hosted generator's exit status when the fault is in the spec's line."""
NOT_MARKED = 4
"""The exit status for a file in which no function has the decorator of its role."""

ICPC_ACCEPTED, ICPC_REJECTED = 42, 43
FEEDBACK = "feedback/"
NEXT_PASS = f"{FEEDBACK}nextpass.in"
NO_FEEDBACK = ((f"{FEEDBACK}.keep", os.devnull),)
"""An ICPC validator needs the folder to be there, even when it is empty."""
LEMON_FILES = ("judge.score", "judge.message")


def report_rejection(rejected: "Rejected") -> dict[str, object]:
    """Returns the JSON object that `dialects.Report` is read from."""
    return {"blame": rejected.stream, "message": str(rejected), "position": rejected.position}
