"""Finds the paths that a pattern matches. Unlike `glob` alone, it cannot be led in circles."""

import fnmatch
import glob
import os
from collections.abc import Iterator
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.changes import note_read

MAX_REPEATS = 20_000
"""Links may lead to this many entries again, after those have been listed once."""


def match_paths(folder: Path, pattern: str, planned: Path | None = None) -> list[Path]:
    """Returns the matches, following links to folders. `**` stands for any number of folders.

    `planned` is the real path of a file that is yet to be made, and counts as if it were there.
    """
    matcher = _PathMatcher(planned)
    paths = [os.path.join(folder, "/" if pattern.startswith("/") else "")]
    for part in filter(None, pattern.split("/")):
        paths = [found for path in paths for found in matcher.match(path, part)]
        matcher.begin_part()
    return [Path(path) for path in dict.fromkeys(paths)]


class _PathMatcher:
    def __init__(self, planned: Path | None) -> None:
        self._planned = planned
        self._listed: set[tuple[int, int]] = set()
        self._repeats = 0

    def begin_part(self) -> None:
        self._listed.clear()

    def match(self, folder: str, part: str) -> Iterator[str]:
        if part != "**":
            yield from self._list(folder, part)
            return
        pending = [folder]
        while pending:
            path = pending.pop()
            yield path
            pending += self._list(path, "*")

    def _list(self, folder: str, part: str) -> list[str]:
        found = self._list_present(folder, part)
        if self._planned and (real := Path(os.path.realpath(folder))) in self._planned.parents:
            name = self._planned.relative_to(real).parts[0]
            if fnmatch.fnmatchcase(name, part) and not os.path.lexists(real / name):
                found.append(os.path.join(folder, name))
        return found

    def _list_present(self, folder: str, part: str) -> list[str]:
        if not os.path.isdir(folder):
            return []
        note_read(folder)
        names = glob.glob(part, root_dir=folder)
        status = os.stat(folder)
        if (status.st_dev, status.st_ino) in self._listed:
            self._repeats += 1 + len(names)
        self._listed.add((status.st_dev, status.st_ino))
        if self._repeats > MAX_REPEATS:
            raise UsageError(
                f"links lead into this folder again and again, past the limit of {MAX_REPEATS:,} "
                "repeated entries",
                Place(os.path.relpath(os.path.realpath(folder))),
                "remove the links that lead back to it",
            )
        return [os.path.join(folder, name) for name in names]
