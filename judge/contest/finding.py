"""Finds a contest, its problems and its data."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.contest.spec import DATA_FOLDER, SPEC_NAMES, Contest, read_contest
from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.problems.examples import examples_folder
from judge.problems.workspace import PROBLEMS, Workspace
from judge.store import Store, store_root


class FoundContest(NamedTuple):
    spec: Contest
    workspace: Workspace
    data_folder: Path
    database: str | None
    """The URL of a PostgreSQL that takes the place of SQLite."""


def find_contest(
    path: str | None, *, data: str | None, database: str | None, encoding: str
) -> FoundContest:
    """With no spec, it is practice on the problems here, or else on those that ship."""
    here = Path.cwd()
    if spec_path := path or find(Path(), *SPEC_NAMES):
        spec = read_contest(Path(spec_path), encoding)
        roots = (top for top in (spec.folder, here) if (top / PROBLEMS).is_dir())
        workspace = Workspace(next(roots, spec.folder), encoding)
    else:
        workspace = Workspace(here, encoding)
        if not workspace.problem_ids():
            workspace = Workspace(examples_folder(), encoding, Store(store_root()))
        problems = dict.fromkeys(workspace.problem_ids())
        spec = Contest("practice", "Practice", here, problems, is_registration_open=True)
    folder = Path(data or os.path.relpath(spec.folder / DATA_FOLDER / spec.id))
    if Path(os.path.realpath(folder)).is_relative_to(workspace.store.root):
        message = "the data cannot be in the store, which is only a cache"
        raise UsageError(message, Place(str(folder)), "give another --data")
    return FoundContest(spec, workspace, folder, database)


def locate_problem(spec: Contest, workspace: Workspace, name: str) -> str:
    """An id comes first, and then a path from the spec's folder."""
    beside_spec = spec.folder / os.path.expanduser(name)
    if name not in workspace.problem_ids() and os.path.exists(beside_spec):
        return str(beside_spec)
    try:
        return str(workspace.locate_problem(name))
    except UsageError as error:
        raise UsageError(error.message, spec.problems.get(name), error.hint) from None
