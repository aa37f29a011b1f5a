"""Copies ready-made problems into a workspace, overwriting nothing."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import judge
from judge.errors import Place, UsageError
from judge.files.destinations import make_writable_folder
from judge.files.writing import name_draft

SCHEMA = Path(judge.__file__).parent / "problems" / "problem.schema.json"


def copy_folders(targets: Mapping[Path, Path]) -> None:
    """Copies each key's folder to the path that is its value. They appear whole, in this order."""
    for target in targets.values():
        if os.path.lexists(target):
            raise UsageError("this exists already", Place(str(target)), "choose another name")
    drafts = {target: name_draft(target) for target in targets.values()}
    try:
        for source, target in targets.items():
            make_writable_folder(target.parent)
            shutil.copytree(
                source,
                drafts[target],
                ignore=shutil.ignore_patterns("__pycache__", ".*"),
                copy_function=shutil.copyfile,
            )
        for target, draft in drafts.items():
            draft.rename(target)
    finally:
        for draft in drafts.values():
            shutil.rmtree(draft, ignore_errors=True)
