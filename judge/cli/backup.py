"""`judge backup`."""

import shlex
from pathlib import Path

from judge.cli.contests import find_named_contest
from judge.cli.context import Context
from judge.contest.times import show_moment
from judge.units import counted


def main(context: Context) -> int:
    options, out = context.options, Path(context.options.out or "")
    found = find_named_contest(options)
    from judge.web.data.opening import is_being_served
    from judge.web.feature import back_up

    copy, folder = back_up(found, out), found.data_folder
    command = shlex.join(["judge", "serve", *filter(None, [options.contest]), "--data", str(out)])
    source = f"{folder} and its PostgreSQL" if options.database else folder
    counts = f"{counted(copy.accounts, 'account')} and {counted(copy.submissions, 'submission')}"
    last = f", the last sent at {show_moment(copy.last_at)}" if copy.last_at else ""
    context.screen.print_line(f"Copied {source} to {out}: {counts}{last}.")
    context.screen.print_line(f"To go on from it: {command}")
    if not options.data and not is_being_served(folder):
        context.progress.warn(
            f"no server is using {folder}: if yours has another --data, give that here"
        )
    return 0
