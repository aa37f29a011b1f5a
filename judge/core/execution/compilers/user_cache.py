"""Folders that depend on a toolchain alone, and so serve all of a user's workspaces.

An entry is `KEY/STAMP/`, where the stamp covers the names, sizes and times of the files in it. It
never changes, so a compiler can read it in place. `KEY/wanted` counts requests, and is the lock.
"""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.model import MIB
from judge.store import key_of

_MAX_BYTES = 512 * MIB
_MAX_ENTRIES = 32
_PRIVATE = 0o700
_OPEN_TO_A_SANDBOX = 0o755
"""A compiler may run as another user. It is shown the entry, but not the private root."""


class CachedFolder(NamedTuple):
    path: str
    names: list[str]


class CacheEntry:
    def __init__(self, key: str) -> None:
        self._folder = _open_root() / key
        self._counter = self._folder / "wanted"

    def find(self) -> CachedFolder | None:
        """Returns None for a folder that has been damaged, too."""
        for folder in self._folder.glob("*/"):
            with suppress(OSError):
                sizes, stamp = _survey(folder)
                if stamp == folder.name:
                    os.utime(self._folder)
                    return CachedFolder(str(folder), list(sizes))
        return None

    def count_request(self) -> int:
        """Returns how many there have been before, in any process."""
        self._folder.mkdir(exist_ok=True)
        with open(self._counter, "ab", 0) as counter:
            counter.write(b".")
            return counter.tell() - 1

    @contextmanager
    def lock(self, waits: bool) -> Iterator[None]:
        """Raises BlockingIOError if another has the lock, unless it `waits`."""
        with open(self._counter, "ab") as counter:
            fcntl.flock(counter, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
            yield

    def fill(self, files: Mapping[str, str]) -> None:
        """Moves the files in, from names to paths. The caller must have the lock."""
        for damaged in list(self._folder.glob("*/")):
            shutil.rmtree(damaged)
        with tempfile.TemporaryDirectory(dir=self._folder) as draft_name:
            draft = Path(draft_name)
            for name, path in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, draft / name)
            for made in (draft, *draft.rglob("*")):
                made.chmod(_OPEN_TO_A_SANDBOX)
            sizes, stamp = _survey(draft)
            if sizes.keys() == files.keys():  # the cache may have been emptied meanwhile
                draft.rename(self._folder / stamp)
        _remove_least_used(self._folder.parent)


def empty_user_cache() -> list[int]:
    """Returns the sizes of the files removed."""
    root = _locate_root()
    sizes = list(_survey(root)[0].values())
    shutil.rmtree(root, ignore_errors=True)
    return sizes


def _locate_root() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "judge/head-starts"


def _open_root() -> Path:
    """Without a private place in the home folder, the entries last as long as the process."""
    root = _locate_root()
    with suppress(OSError):
        root.mkdir(_PRIVATE, parents=True, exist_ok=True)
        status = root.lstat()
        is_private = status.st_uid == os.geteuid() and status.st_mode & 0o777 == _PRIVATE
        if is_private and os.access(root, os.W_OK):
            return root.resolve()
    return Path(_make_temporary_root().name).resolve()


@cache
def _make_temporary_root() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="judge-")


def _survey(folder: Path) -> tuple[dict[str, int], str]:
    """Returns the size of each file, and the stamp."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {str(path.relative_to(folder)): path.stat() for path in paths}
    stamp = key_of([(name, status.st_size, status.st_mtime_ns) for name, status in files.items()])
    return {name: status.st_size for name, status in files.items()}, stamp


def _remove_least_used(root: Path) -> None:
    """A compile that loses its folder meanwhile is repeated without it."""
    total_bytes = 0
    for rank, folder in enumerate(sorted(root.iterdir(), key=os.path.getmtime, reverse=True)):
        total_bytes += sum(_survey(folder)[0].values())
        if total_bytes > _MAX_BYTES or rank >= _MAX_ENTRIES:
            shutil.rmtree(folder, ignore_errors=True)
