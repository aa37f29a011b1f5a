"""`judge init`."""

import shlex
from pathlib import Path

from judge.cli.context import Context
from judge.cli.examples import copy_folders
from judge.problems.examples import examples_folder
from judge.problems.workspace import PROBLEMS, SOLUTIONS
from judge.reports.screen import Styled


def main(context: Context) -> int:
    folder, examples = Path(context.options.folder), examples_folder()
    ids = sorted(spec.parent.name for spec in (examples / PROBLEMS).glob("*/problem.yaml"))
    copy_folders(
        {examples / part / id: folder / part / id for part in (SOLUTIONS, PROBLEMS) for id in ids}
    )
    screen = context.screen
    screen.print_line(f"Made a workspace in {folder} with the problems {', '.join(ids)}. Next:")
    screen.print_line(Styled(f"  cd {shlex.quote(str(folder))} && judge run", "cyan"))
    return 0
