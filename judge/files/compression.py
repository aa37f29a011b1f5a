"""A test's file may be compressed: NAME.in.gz stands for NAME.in.

Where both are there, readers take the compressed one, and `add_test_files` compares the two.
"""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from judge.errors import Place, UsageError
from judge.units import show_bytes

AnyPath = TypeVar("AnyPath", Path, str)

_ENDINGS = (".gz", ".GZ", ".Gz", ".gZ")
_LEVEL = 6
_BLOCK_BYTES = 1 << 20


def is_compressed(path: Path | str) -> bool:
    name = os.fspath(path)
    return name.endswith(_ENDINGS) and os.path.basename(name)[:-3] not in ("", ".", "..")


def drop_gz(path: AnyPath) -> AnyPath:
    if not is_compressed(path):
        return path
    return path[:-3] if isinstance(path, str) else path.with_name(path.name[:-3])


def locate_test_file(path: Path) -> Path:
    """Returns the compressed file that stands for this one, or else the path as it is."""
    spellings = (f"{path}{ending}" for ending in _ENDINGS)
    return next(map(Path, filter(os.path.lexists, spellings)), path)


def drop_plain_copies(paths: Iterable[AnyPath]) -> list[AnyPath]:
    """Leaves out each file that is also listed compressed, as after `gunzip -k`."""
    listed = list(paths)
    copies = {drop_gz(path) for path in listed if is_compressed(path)}
    return [path for path in listed if path not in copies] if copies else listed


def compress(data: bytes) -> bytes:
    """The same data gives the same bytes."""
    import gzip

    return gzip.compress(data, _LEVEL, mtime=0)


def decompress(data: bytes, max_bytes: int, place: Place) -> bytes:
    import gzip
    import zlib

    plain = io.BytesIO()
    try:
        if not data:  # the library would take it for an empty test
            raise EOFError("the file is empty")
        with gzip.open(io.BytesIO(data)) as source:
            while block := source.read(_BLOCK_BYTES):
                if plain.tell() + len(block) > max_bytes:
                    raise UsageError(f"it unpacks past the limit of {show_bytes(max_bytes)}", place)
                plain.write(block)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        hint = "it is damaged, cut short, or not made by gzip"
        raise UsageError(f"cannot unpack it: {error}", place, hint) from None
    return plain.getvalue()
