"""Removes from the store what is no longer used."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from judge.core.judging.usage import look_up_results
from judge.problems.workspace import Workspace
from judge.store import TracingStore, store_root


def prune_store(root: Path, names: Sequence[str], encoding: str) -> tuple[list[int], list[int]]:
    """Keeps what the named problems use, or else all those of the workspace at `root`.

    Returns the sizes of the files removed, and of those kept.
    """
    store = TracingStore(store_root(root))
    workspace = Workspace(root, encoding, store)
    with ExitStack() as cleanup:
        problems = [
            workspace.read_problem(name, cleanup) for name in names or workspace.problem_names()
        ]
    look_up_results(workspace, problems)
    return store.prune(store.used)
