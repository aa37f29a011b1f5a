"""`judge run --watch`: runs the command again whenever a file that it has read changes."""

import os
import sys
import time
from collections.abc import Callable
from typing import NoReturn

from judge.cli.context import Context, run_in_context
from judge.cli.failure import report_error
from judge.cli.options import Options
from judge.core.isolation import IsolationPolicy
from judge.files.changes import ReadFiles, track_reads
from judge.files.reading import is_litter
from judge.reports.screen import Screen, Styled
from judge.store import store_root

_POLL_SECONDS = 0.1
_REST_PER_SCAN = 10
"""With very many files, looking at them takes at most a tenth of the time."""


def watch(
    subcommand: Callable[[Context], int], options: Options, policy: IsolationPolicy
) -> NoReturn:
    """Ends only by Ctrl-C. The store sees to it that only what has changed runs again."""
    screen = Screen(sys.stderr)
    own_files = {os.path.abspath(path) for path in (*options.reports.values(), str(store_root()))}
    contexts: list[Context] = []

    def run_once(context: Context) -> int:
        contexts[:] = [context]
        return subcommand(context)

    def is_ignored(path: str) -> bool:
        return path in own_files or is_litter(os.path.basename(path))

    while True:
        read_files = ReadFiles(is_ignored)
        contexts.clear()
        with track_reads(read_files):
            try:
                run_in_context(run_once, options, policy)
            except Exception as error:  # the next save may well fix it
                report_error(error)
        sys.stdout.flush()
        screen.print_line(Styled("Watching for changes. Ctrl-C stops.", "dim"))
        changed = _wait_for_change(read_files, contexts)
        screen.clear()
        screen.print_line(Styled(f"{time.strftime('%H:%M:%S')}  {changed} has changed", "dim"))


def _wait_for_change(read_files: ReadFiles, contexts: list[Context]) -> str:
    """Polls, since that also sees files on a shared or mounted disk. Returns what has changed."""
    while True:
        start = time.monotonic()
        changed = read_files.first_changed()
        if changed or any(context.has_toolchain_changed() for context in contexts):
            time.sleep(_POLL_SECONDS)  # an editor may save in several steps
            return os.path.relpath(changed) if changed else "a toolchain or library"
        time.sleep(max(_POLL_SECONDS, _REST_PER_SCAN * (time.monotonic() - start)))
