"""`judge clean`."""

from pathlib import Path

from judge.cli.context import Context
from judge.core.cleaning import prune_store, remove_head_starts
from judge.errors import UsageError
from judge.store import store_root
from judge.units import counted, show_bytes


def main(context: Context) -> int:
    options, root = context.options, store_root()
    if options.all and options.problems:
        raise UsageError("--all keeps nothing, so it takes no problem")
    if options.all and (head_starts := remove_head_starts()):
        context.screen.print_line(f"Removed {_describe_files(head_starts)} of head starts.")
    if not root.is_dir():
        context.screen.print_line(f"There is no store in {root}.")
        return 0
    kept: list[int] = []
    if options.all:
        removed = context.store.empty()
    else:
        removed, kept = prune_store(Path(), options.problems, options.encoding)
    context.screen.print_line(
        f"Removed {_describe_files(removed)} from {root}, and kept {_describe_files(kept)}."
    )
    return 0


def _describe_files(sizes: list[int]) -> str:
    return f"{counted(len(sizes), 'file')} ({show_bytes(sum(sizes))})"
