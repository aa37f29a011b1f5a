"""Reads executables, object files and libraries. See elf(5)."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_MAGIC_64_BIT_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_LOADED = 1
_SYMBOL_TABLES = (2, 11)
_LOCAL, _GLOBAL = 0, 1
_MAX_NAME_BYTES = 256


class Symbol(NamedTuple):
    name: str
    is_defined: bool
    is_weak: bool


def static_bytes(executable: bytes) -> int:
    """Returns how much memory it asks for before its first instruction."""
    if not executable.startswith(_MAGIC_64_BIT_LITTLE_ENDIAN):
        return 0
    table, entry_bytes, entries = struct.unpack_from("<32xQ14xHH", executable)
    segments = (
        struct.unpack_from("<I36xQ", executable, table + i * entry_bytes) for i in range(entries)
    )
    return sum(size for kind, size in segments if kind == _LOADED)


def list_symbols(content: bytes) -> Iterator[Symbol]:
    """Yields those that other files can see, with long names cut. Another format has none.

    Raises struct.error or IndexError if a table is malformed.
    """
    if not content.startswith(_MAGIC_64_BIT_LITTLE_ENDIAN):
        return
    table, entry_bytes, entries = struct.unpack_from("<40xQ10xHH", content)
    sections = [
        struct.unpack_from("<4xI16xQQI", content, table + i * entry_bytes) for i in range(entries)
    ]
    for kind, start, size, link in sections:
        if kind in _SYMBOL_TABLES:
            names = sections[link][1]
            for at, info, section in struct.iter_unpack("<IBxH16x", content[start : start + size]):
                if (binding := info >> 4) != _LOCAL:
                    name = content[names + at : names + at + _MAX_NAME_BYTES].partition(b"\0")[0]
                    yield Symbol(name.decode("latin-1"), section != 0, binding != _GLOBAL)


def list_archive_names(path: str) -> list[str]:
    """Returns the names that a static library defines, from the index at its start."""
    with open(path, "rb") as archive:
        magic, member, size = struct.unpack("8s16s32x10s2x", archive.read(68))
        if magic != b"!<arch>\n" or member.strip() != b"/":
            return []
        index = archive.read(int(size))
    offsets_bytes = 4 * int.from_bytes(index[:4])
    return index[4 + offsets_bytes :].decode("latin-1").split("\0")
