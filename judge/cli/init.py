"""`judge init`."""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from judge.cli.examples import copy_folders, examples_folder
from judge.formats.workspace import PROBLEMS, SOLUTIONS
from judge.reports.screen import Screen, Styled


def main(options: Namespace) -> int:
    folder, examples = Path(options.folder), examples_folder()
    ids = sorted(spec.parent.name for spec in (examples / PROBLEMS).glob("*/problem.yaml"))
    copy_folders(
        {examples / part / id: folder / part / id for part in (PROBLEMS, SOLUTIONS) for id in ids}
    )
    screen = Screen(sys.stdout)
    screen.line(f"Made a workspace in {folder} with the problems {', '.join(ids)}. Next:")
    screen.line(Styled(f"  cd {shlex.quote(str(folder))} && judge run", "cyan"))
    return 0
