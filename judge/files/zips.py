"""Packs files into a zip. The same files give the same bytes."""

import io
import os
import stat
import zipfile
from collections.abc import Iterable
from typing import IO

_NO_DATE = (1980, 1, 1, 0, 0, 0)
_LEVEL = 4
"""On tests full of numbers, the default takes three times as long, to save a fiftieth."""


def pack_zip(destination: IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(destination, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(os.fsencode(name).decode(errors="replace"), _NO_DATE)
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, _LEVEL)


def is_packed_by_us(file: IO[bytes]) -> bool:
    """An archiver keeps each file's date, and we write none."""
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
    except zipfile.BadZipFile:
        return False
    return all(
        one.date_time == _NO_DATE and stat.S_ISREG(one.external_attr >> 16) for one in entries
    )


def make_zip(files: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    pack_zip(content, files)
    return content.getvalue()
