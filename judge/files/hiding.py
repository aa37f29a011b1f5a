"""The folders that no program may read.

A program sees only toolchains, so these matter only where they lie under a toolchain's folder.
"""

import os
import threading
from collections.abc import Iterable

_NEVER_HIDDEN = {"/", "/usr", "/usr/local"} | {
    f"{prefix}/{name}"
    for prefix in ("/usr", "/usr/local")
    for name in ("bin", "lib", "lib64", "include", "share")
}


class HiddenFolders:
    """Whoever reads a secret adds its folder. Each job is run with the `paths` of that moment."""

    def __init__(self, folders: Iterable[str | os.PathLike[str]] = ()) -> None:
        self.paths: frozenset[str] = frozenset()
        self._lock = threading.Lock()
        self.add(folders)

    def add(self, folders: Iterable[str | os.PathLike[str]]) -> None:
        real = {os.path.realpath(os.path.expanduser(folder)) for folder in folders}
        with self._lock:
            if new := real - _NEVER_HIDDEN - self.paths:
                self.paths |= new
