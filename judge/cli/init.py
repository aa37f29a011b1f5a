"""`judge init`."""

import shlex
from pathlib import Path

from judge.cli.context import Context
from judge.problems.templates import make_workspace
from judge.reports.screen import Styled


def main(context: Context) -> int:
    folder = Path(context.options.folder)
    ids = make_workspace(folder)
    screen = context.screen
    screen.print_line(f"Made a workspace in {folder} with the problems {', '.join(ids)}. Next:")
    screen.print_line(Styled(f"  cd {shlex.quote(str(folder))} && judge run", "cyan"))
    return 0
