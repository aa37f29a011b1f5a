"""Tells the files that judge wrote, which it may replace, from those of the user.

A report or a document shows by its content who wrote it. A test or a filled roster cannot, so
those are listed in a ledger.
"""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.writing import write_file
from judge.model import Digest
from judge.store import key_of

_SIGNATURE = b"Written by judge"
_PEEKED_BYTES = 1 << 16
_OWN_STARTS = (
    rb'\{\s*"schema": [0-9]+,\s*"(isolation|seed|attempts)": ',
    rb'<\?xml [^>]*>\n<testsuites name="judge"',
    rb"\xef\xbb\xbfcontestant,.*total\r\n",
    rb'(?s)<!doctype html>.{0,200}Policy" content="default-src .none.; img-src data:; style-src',
)
_SIGNED_PDF = re.compile(rb"%" + _SIGNATURE + rb"\nstartxref\s+[0-9]+\s+%%EOF\s*\Z")


def is_own_document(path: Path) -> bool:
    with open(path, "rb") as file:
        start = file.read(_PEEKED_BYTES)
        if start.startswith(b"PK"):
            from judge.files.zips import is_packed_by_us

            return is_packed_by_us(file)
        if start.startswith(b"%PDF"):
            file.seek(max(0, path.stat().st_size - _PEEKED_BYTES))
            return bool(_SIGNED_PDF.search(file.read()))
    return any(re.match(pattern, start) for pattern in _OWN_STARTS)


def sign_pdf(pdf: bytes) -> bytes:
    """Adds a comment after all of its objects, so that no offset changes."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return body + b"%" + _SIGNATURE + b"\n" + keyword + end


def refuse_replacing(path: Path) -> UsageError:
    return UsageError(
        "this file would be replaced, and it is not as judge wrote it",
        Place(str(path)),
        "choose another name, or remove the file first",
    )


def digest_file(path: Path) -> Digest:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Ledger:
    """Lists all that judge has written to one file, or into one folder.

    It is a hidden file beside that, so that a folder of tests holds nothing else. The store
    could not keep it, since that may be deleted.
    """

    def __init__(self, destination: Path) -> None:
        self._destination = destination
        real = Path(os.path.realpath(destination))
        is_inside = real.is_dir() and not os.access(real.parent, os.W_OK)
        self._path = (real if is_inside else real.parent) / f".{real.name[:60]}.judge-ledger"
        self._entries = set(self._path.read_bytes().split()) if self._path.exists() else set()

    def has(self, path: Path) -> bool:
        """Tells whether the file is there, exactly as judge wrote it."""
        return path.is_file() and self._make_entry(path, digest_file(path)) in self._entries

    def add(self, files: Mapping[Path, Digest]) -> None:
        """Call it before writing them, so that a kill leaves none that is not listed."""
        entries = {self._make_entry(path, digest) for path, digest in files.items()}
        if not entries <= self._entries:
            self._entries |= entries
            write_file(self._path, b"".join(entry + b"\n" for entry in sorted(self._entries)))

    def _make_entry(self, path: Path, digest: Digest) -> bytes:
        return key_of(os.fsencode(path.relative_to(self._destination)), digest).encode()
