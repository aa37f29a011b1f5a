"""`judge new`."""

import re
from pathlib import Path

import judge
from judge.cli.context import Context
from judge.cli.examples import copy_folders
from judge.errors import UsageError
from judge.problems.workspace import PROBLEMS, SOLUTIONS
from judge.reports.screen import Styled

_TEMPLATES = Path(judge.__file__).parent / "problems" / "new-problem"


def main(context: Context) -> int:
    id = context.options.id
    if not re.fullmatch(r"\w[\w.-]{0,63}", id):
        raise UsageError(f"{id!r} cannot be a problem's id", hint="use letters, digits, - and _")
    template = _TEMPLATES / context.options.kind
    copy_folders({template / "solutions": SOLUTIONS / id, template / "problem": PROBLEMS / id})
    screen = context.screen
    screen.print_line(
        f"Made {PROBLEMS / id} and {SOLUTIONS / id}. Start at its problem.yaml, and try:"
    )
    screen.print_line(Styled(f"  judge run {id}", "cyan"))
    return 0
