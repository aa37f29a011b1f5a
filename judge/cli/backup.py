"""`judge backup`."""

import os
import shlex
from pathlib import Path

from judge.cli import contests
from judge.cli.context import Context
from judge.contest.times import show_moment
from judge.errors import Place, UsageError
from judge.files.destinations import make_writable_folder
from judge.units import counted


def main(context: Context) -> int:
    contests.require_extra()
    from judge.web.data.opening import KEY_FILE, is_being_served, open_data

    options, out = context.options, Path(context.options.out or "")
    contest, workspace = contests.open_contest(options)
    folder = contests.locate_data(options, contest, workspace)
    if not (folder / KEY_FILE).exists():
        hint = "give the contest and the --data that `judge serve` has"
        raise UsageError("there is no contest's data here", Place(str(folder)), hint)
    if os.path.lexists(out):
        raise UsageError("this exists, and a backup replaces nothing", Place(str(out)))
    make_writable_folder(out.parent)
    open_data(folder, options.database, contest.id)
    from judge.web.data.backup import back_up

    contents = back_up(folder, out)
    command = shlex.join(["judge", "serve", *filter(None, [options.contest]), "--data", str(out)])
    source = f"{folder} and its PostgreSQL" if options.database else folder
    counts = f"{counted(contents.accounts, 'account')} and {counted(contents.sent, 'submission')}"
    last = f", the last sent at {show_moment(contents.last_at)}" if contents.last_at else ""
    context.screen.print_line(f"Copied {source} to {out}: {counts}{last}.")
    context.screen.print_line(f"To go on from it: {command}")
    if not options.data and not is_being_served(folder):
        context.progress.warn(
            f"no server is using {folder}: if yours has another --data, give that here"
        )
    return 0
