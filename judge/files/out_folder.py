"""The folder that `generate --out` or `stress --out` writes tests into."""

import os
from collections.abc import Mapping
from pathlib import Path

from judge.files.destinations import make_folder
from judge.files.ownership import Ledger, digest_file
from judge.files.reading import is_half_written, read_test_file
from judge.files.writing import write_file, write_test
from judge.model import Digest
from judge.store import Store, digest_of


class OutFolder:
    def __init__(self, path: Path, store: Store) -> None:
        self._store = store
        self._ledger = Ledger(path)

    def find_obstacle(self, files: Mapping[Path, Digest]) -> Path | None:
        """Returns a file of the user's that writing these would replace."""
        for path in self._drop_present(files):
            if os.path.lexists(path) and not self._ledger.has(path):
                return path
        return None

    def write(self, files: Mapping[Path, Digest]) -> None:
        """Ask `find_obstacle` first."""
        wanted, read = self._drop_present(files), self._store.read
        self._ledger.add(wanted)
        for path in [path for path in wanted if path.suffix == ".in"]:
            make_folder(path.parent)
            if (answer := path.with_suffix(".ans")) in wanted:
                write_test(path, read(wanted.pop(path)), read(wanted.pop(answer)))
        for path, digest in wanted.items():
            write_file(path, read(digest))

    def _drop_present(self, files: Mapping[Path, Digest]) -> dict[Path, Digest]:
        """A file that holds the right text already is left alone, and stays the user's."""
        return {path: digest for path, digest in files.items() if not _holds(path, digest)}


def _holds(path: Path, digest: Digest) -> bool:
    if not os.path.isfile(path) or is_half_written(path):
        return False
    return digest in (digest_file(path), digest_of(read_test_file(path)))
