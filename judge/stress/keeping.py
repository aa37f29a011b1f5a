"""Writes what a stress test has found to files that the user can open."""

import re
from collections.abc import Mapping
from pathlib import Path

from judge.files.out_folder import write_files
from judge.files.writing import write_file
from judge.model import Digest
from judge.store import Store

_ENDINGS = {"input": "in", "output": "out", "answer": "ans"}


def keep_files(
    store: Store, out: Path | None, label: str, digests: Mapping[str, Digest]
) -> dict[str, str]:
    """Writes an `input`, and any `output` and `answer`, and returns their paths by those names.

    The files are named after the label and the input. Without `out`, they go in the store.
    """

    def name_files(folder: Path, label: str) -> dict[Path, Digest]:
        stem = f"{label}-{digests['input'][:8]}"
        return {folder / f"{stem}.{_ENDINGS[name]}": digest for name, digest in digests.items()}

    label = re.sub(r"[^\w.-]", "_", label)[:60].lstrip(".-")
    if out:
        files, copy = name_files(out, label), 1
        while write_files(store, out, files):  # the user has edited an earlier finding
            copy += 1
            files = name_files(out, f"{label}-{copy}")
    else:
        folder = store.folder("stress")
        if folder.is_relative_to(Path.cwd()):
            folder = folder.relative_to(Path.cwd())
        files = name_files(folder, label)
        for path, digest in files.items():
            write_file(path, store.read(digest))
    return dict(zip(digests, map(str, files), strict=True))
