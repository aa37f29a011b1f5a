"""Notes which of the user's files and folders are read, so that a change to one can be seen."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path


class ReadFiles:
    """Remembers the state of what was read. `is_ignored` tells which entries do not matter."""

    def __init__(self, is_ignored: Callable[[str], bool]) -> None:
        self._is_ignored = is_ignored
        self._states: dict[str, object] = {}

    def add(self, path: str) -> None:
        if path not in self._states:
            self._states[path] = self._state(path)

    def forget_those_under(self, folder: str) -> None:
        for path in [path for path in self._states if path.startswith(f"{folder}/")]:
            del self._states[path]

    def first_changed(self) -> str | None:
        for path, before in self._states.items():
            if (now := self._state(path)) == before:
                continue
            if isinstance(before, set) and isinstance(now, set):
                return os.path.join(path, min(before ^ now))  # what has come or gone in a folder
            return path
        return None

    def _state(self, path: str) -> object:
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                return {name for name in os.listdir(path) if not self._is_ignored(f"{path}/{name}")}
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


_read_files: ContextVar[ReadFiles | None] = ContextVar("read_files", default=None)


@contextmanager
def track_reads(read_files: ReadFiles | None) -> Iterator[None]:
    token = _read_files.set(read_files)
    try:
        yield
    finally:
        _read_files.reset(token)


def note_read(path: Path | str) -> None:
    """Notes a path. Call it before the reading, so that an edit in between counts as a change."""
    if read_files := _read_files.get():
        read_files.add(os.path.abspath(path))


def note_temporary(folder: Path) -> None:
    """Says that the files read there are our own, and will be removed."""
    if read_files := _read_files.get():
        read_files.forget_those_under(str(folder))
