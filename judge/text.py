"""Files as people save them, made clean."""

import codecs
import re

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251")
DECLARED_ENCODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
"""Python would obey it, and decode a converted source a second time."""


def decode(data: bytes) -> str:
    """A source or a spec, with line feeds for line ends."""
    encoding = encoding_of(data)
    text = data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    return text if encoding.startswith("utf-8") else DECLARED_ENCODING.sub(r"\1utf-8", text)


def decode_name(data: bytes) -> str:
    """A file's name in a zip. Windows writes those in its DOS code page."""
    return data.decode(encoding_of(data, ("utf-8", "cp866", "cp850")), errors="replace")


def clean_test(data: bytes) -> bytes:
    """No byte order mark, and a line feed after every line. A test is bytes: nothing is guessed."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data + b"\n" if data and not data.endswith(b"\n") else data


def encoding_of(data: bytes, encodings: tuple[str, ...] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8"
    )
    return found["encoding"] or "utf-8"
