"""Keeps the last few executables, since to copy a static one takes longer than to run it.

A run gets a hard link. The file is read-only, and only the broker can change that.
"""

import os
from itertools import count

from judge.sandbox.server.folder import copy_file

_MAX_KEPT = 6
_MAX_BYTES = 16 << 20
_READ_AND_EXECUTE = 0o555


class Executables:
    def __init__(self, folder: str) -> None:
        """`folder` is on the working folder's file system, and out of any program's reach."""
        os.mkdir(folder)
        self._paths = (f"{folder}/{number}" for number in count())
        self._kept: dict[tuple[str, int, int, int], str] = {}
        """The one that was used longest ago comes first."""

    def link(self, source: str, path: str) -> bool:
        """Returns False for a file that is not to be kept."""
        status = os.stat(source)
        if status.st_size > _MAX_BYTES:
            return False
        version = source, status.st_ino, status.st_size, status.st_ctime_ns
        if not (kept := self._kept.pop(version, None)):
            if len(self._kept) == _MAX_KEPT:
                os.unlink(self._kept.pop(next(iter(self._kept))))
            copy_file(source, kept := next(self._paths))
            os.chmod(kept, _READ_AND_EXECUTE)
        self._kept[version] = kept
        try:
            os.link(kept, path)
        except OSError:  # the file system has no hard links
            return False
        return True

    def count_bytes(self) -> int:
        return sum(size for _, _, size, _ in self._kept)

    def clear(self) -> None:
        while self._kept:
            os.unlink(self._kept.popitem()[1])
