"""Writes each contestant's feedback into a folder or a zip, and spares the teacher's own files."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from judge.files.destinations import (
    has_content,
    make_writable_folder,
    require_replaceable,
    write_zip,
)
from judge.files.ownership import refuse_replacing
from judge.files.writing import write_file
from judge.grade.people import Contestant

_MAX_NAME_BYTES = 150
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?")
_FIRST_LINE = re.compile(r"(.+): [0-9.?e+]+ of [0-9.e+]+ points\n")
"""A file of feedback is known by it, whichever version has written it."""


class FeedbackFiles:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.is_zip = path.name.lower().endswith(".zip") and not os.path.isdir(path)

    def check(self, contestants: Iterable[str]) -> None:
        """Finds out whether they can be written, and would replace nothing that is needed."""
        if self.is_zip:
            require_replaceable(self._path)
            return
        make_writable_folder(self._path)
        for name in _name_files(contestants).values():
            path = self._path / name
            if path.is_dir() or (has_content(path) and not _read_addressee(path)):
                raise refuse_replacing(path)

    def write(self, people: Mapping[str, Contestant], texts: Iterable[tuple[str, str]]) -> None:
        """`texts` has each contestant with their feedback. In a folder, ours that are stale go."""
        names = _name_files(people)
        if self.is_zip:
            files = (
                (path, text.encode())
                for contestant, text in texts
                for path in people[contestant].feedback_paths or (names[contestant],)
            )
            write_zip(self._path, files)
            return
        written = set()
        for contestant, text in texts:
            write_file(path := self._path / names[contestant], text.encode())
            written.add(path.stat().st_ino)  # a disk may change a name's case or form
        for path in self._path.glob("*.txt"):
            if path.is_file() and path.stat().st_ino not in written and _is_own_file(path):
                path.unlink()


def _name_files(contestants: Iterable[str]) -> dict[str, str]:
    """They go in the order of the contestants' names, since a late submission changes ranks."""
    taken: set[str] = set()
    return {name: _choose_file_name(name, taken) for name in sorted(contestants)}


def _read_addressee(path: Path) -> str | None:
    """Returns the contestant that the file is for, if it starts as feedback does."""
    with open(path, encoding="utf-8", errors="replace") as file:
        found = _FIRST_LINE.fullmatch(file.readline(2000))
    return found[1] if found else None


def _is_own_file(path: Path) -> bool:
    contestant = _read_addressee(path)
    name = re.sub(r" \([0-9]+\)\.txt$", ".txt", path.name)
    return bool(contestant and _choose_file_name(contestant, set()) in (path.name, name))


def _choose_file_name(contestant: str, taken: set[str]) -> str:
    """Returns a name that any system can hold, and that no other has in any letter case."""
    stem = re.sub(r"[^\w ()',.-]|^[ .-]|[ .]$", "_", contestant)
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    if _DEVICES.fullmatch(stem):
        stem = f"_{stem}"
    name = f"{stem}.txt"
    copy = 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem} ({copy}).txt"
    taken.add(name.casefold())
    return name
