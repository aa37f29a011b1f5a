"""Tells, without reading them, whether files outside the store have changed."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from judge.store import key_of


def take_fingerprint(paths: Iterable[str], trees: Iterable[str], hidden: Collection[str]) -> str:
    """Covers each of `paths` itself, and every file under `trees` that is not `hidden`."""
    stamps = []
    for path in (*paths, *(file for tree in trees for file in _files_in(tree, hidden))):
        with suppress(OSError):
            status = os.stat(path)
            # Tools such as `cp -p` keep the time of modification, but not that of the change.
            stamps.append(
                (os.fsencode(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            )
    return key_of(sorted(stamps))


def _files_in(tree: str, hidden: Collection[str]) -> Iterator[str]:
    if os.path.isfile(tree):
        yield tree
    for folder, folders, files in os.walk(tree):
        folders[:] = [name for name in folders if os.path.join(folder, name) not in hidden]
        yield from (os.path.join(folder, name) for name in files)
