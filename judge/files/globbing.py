"""Finds the paths that a pattern matches. Unlike `glob` alone, it cannot be led in circles."""

import fnmatch
import glob
import os
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.changes import note_read

MAX_REPEATS = 20_000
"""Links may lead to this many entries again, after those have been listed once."""


def match_paths(folder: Path, pattern: str, planned: Path | None = None) -> list[Path]:
    """Returns the matches, following links to folders. `**` stands for any number of folders.

    `planned` is the real path of a file that is yet to be made, and counts as if it were there.
    """
    listed: set[tuple[int, int]] = set()
    repeats = 0

    def list_matches(folder: str, part: str) -> list[str]:
        nonlocal repeats
        names = _name_planned(folder, part, planned) if planned else []
        if os.path.isdir(folder):
            note_read(folder)
            names = glob.glob(part, root_dir=folder) + names
            status = os.stat(folder)
            if (status.st_dev, status.st_ino) in listed:
                repeats += 1 + len(names)
            listed.add((status.st_dev, status.st_ino))
        if repeats > MAX_REPEATS:
            raise UsageError(
                f"links lead into this folder again and again, past the limit of {MAX_REPEATS:,} "
                "repeated entries",
                Place(os.path.relpath(os.path.realpath(folder))),
                "remove the links that lead back to it",
            )
        return [os.path.join(folder, name) for name in names]

    paths = [os.path.join(folder, "/" if pattern.startswith("/") else "")]
    for part in filter(None, pattern.split("/")):
        listed.clear()
        if part == "**":
            for path in paths:  # the list grows as it is walked
                paths += list_matches(path, "*")
        else:
            paths = [found for path in paths for found in list_matches(path, part)]
    return [Path(path) for path in dict.fromkeys(paths)]


def _name_planned(folder: str, part: str, planned: Path) -> list[str]:
    """Returns the entry that the planned file would add to the folder, if the part matches it."""
    if (real := Path(os.path.realpath(folder))) not in planned.parents:
        return []
    name = planned.relative_to(real).parts[0]
    return [name] if fnmatch.fnmatchcase(name, part) and not os.path.lexists(real / name) else []
