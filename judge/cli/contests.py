"""What `serve`, `accounts` and `backup` share: finding the contest, its problems and its data."""

import os
from importlib.util import find_spec
from pathlib import Path

from judge.cli.options import Options
from judge.contest.spec import DATA_FOLDER, SPEC_NAMES, Contest, make_practice, read_contest
from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.problems.examples import examples_folder
from judge.problems.workspace import PROBLEMS, Workspace
from judge.store import Store, store_root

_EXTRA_MODULES = (
    *("django", "waitress", "dj_database_url", "argon2", "anyascii", "confusable_homoglyphs"),
    *("pyuca", "nh3", "pypandoc", "typst"),
)


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise UsageError(
            "a contest needs the `serve` extra, which is not installed",
            hint="pip install 'judge-harness[serve]'",
        )


def open_contest(options: Options) -> tuple[Contest, Workspace]:
    """With no spec, it is practice on the problems here, or else on those that ship."""
    here = Path.cwd()
    if spec := options.contest or find(Path(), *SPEC_NAMES):
        contest = read_contest(Path(spec), options.encoding)
        root = next((top for top in (contest.folder, here) if (top / PROBLEMS).is_dir()), None)
        return contest, Workspace(root or contest.folder, options.encoding)
    workspace = Workspace(here, options.encoding)
    if not workspace.problem_ids():
        workspace = Workspace(examples_folder(), options.encoding, Store(store_root()))
    return make_practice(here, workspace.problem_ids()), workspace


def locate_data(options: Options, contest: Contest, workspace: Workspace) -> Path:
    folder = Path(options.data or os.path.relpath(contest.folder / DATA_FOLDER / contest.id))
    if Path(os.path.realpath(folder)).is_relative_to(workspace.store.root):
        message = "the data cannot be in the store, which is only a cache"
        raise UsageError(message, Place(str(folder)), "give another --data")
    return folder
