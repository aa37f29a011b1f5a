"""How much memory an executable asks for before its first instruction."""

import struct

_MAGIC_64_BIT_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_LOADED = 1


def static_bytes(executable: bytes) -> int:
    if not executable.startswith(_MAGIC_64_BIT_LITTLE_ENDIAN):
        return 0
    table, entry_bytes, entries = struct.unpack_from("<32xQ14xHH", executable)
    segments = (
        struct.unpack_from("<I36xQ", executable, table + i * entry_bytes) for i in range(entries)
    )
    return sum(size for kind, size in segments if kind == _LOADED)
