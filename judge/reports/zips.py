"""Packs files into a zip. The same files give the same bytes."""

import io
import os
import stat
import zipfile
from collections.abc import Iterable
from typing import IO


def pack_zip(
    destination: IO[bytes], files: Iterable[tuple[str, bytes]], comment: bytes = b""
) -> None:
    with zipfile.ZipFile(destination, "w") as archive:
        archive.comment = comment
        for name, content in files:
            entry = zipfile.ZipInfo(os.fsencode(name).decode(errors="replace"))
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def make_zip(files: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    pack_zip(content, files)
    return content.getvalue()
