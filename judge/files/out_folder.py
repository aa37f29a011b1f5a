"""The folder that `generate --out` or `stress --out` writes tests into."""

import os
from collections.abc import Mapping
from pathlib import Path

from judge.files.compression import locate_test_file
from judge.files.destinations import make_folder
from judge.files.ownership import Ledger, digest_file
from judge.files.reading import is_half_written, read_test_file
from judge.files.writing import write_file, write_test
from judge.model import Digest
from judge.store import Store, digest_of


def write_files(store: Store, folder: Path, files: Mapping[Path, Digest]) -> Path | None:
    """If one of them would replace a file of the user's, writes none and returns that file.

    A file that holds the right text already is left alone, and stays the user's.
    """
    ledger = Ledger(folder)
    located = {locate_test_file(path): digest for path, digest in files.items()}
    wanted = {path: digest for path, digest in located.items() if not _holds(path, digest)}
    for path in wanted:
        if os.path.lexists(path) and not ledger.has(path):
            return path
    ledger.add(wanted)
    for path in [path for path in wanted if path.suffix == ".in"]:
        make_folder(path.parent)
        if (answer := path.with_suffix(".ans")) in wanted:
            write_test(path, store.read(wanted.pop(path)), store.read(wanted.pop(answer)))
    for path, digest in wanted.items():
        write_file(path, store.read(digest))
    return None


def _holds(path: Path, digest: Digest) -> bool:
    if not os.path.isfile(path) or is_half_written(path):
        return False
    return digest == digest_file(path) or digest == digest_of(read_test_file(path))
