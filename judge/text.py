"""Files as people save them, made clean."""

import codecs
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARATION = re.compile(
    r"\A(?:.*\n)??[ \t]*(?:#.*?|(?P<comment>//|/\*).*?-\*-.*?)coding[:=][ \t]*(?P<name>[-\w.]+)",
    re.ASCII,
)
"""Python's, or the Emacs line that it comes from."""
_PASCAL_DECLARATION = re.compile(r"(?i)\{\$codepage +(?P<name>[-\w]+) *\}", re.ASCII)
_DECLARING_BYTES = 2000
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o", "œ": "oe", "þ": "th"}
)
"""Unicode does not take these apart into a letter and an accent."""


class Decoded(NamedTuple):
    text: str
    """With line feeds for line ends."""
    assumed_encoding: str = ""
    """Empty if the file itself tells its encoding."""


def decode(data: bytes, given_encoding: str = "") -> Decoded:
    """Reads a source or a spec. `given_encoding` is for one that does not tell its own."""
    encoding, is_assumed = find_encoding(data, given_encoding)
    text = data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    # The compiler would obey a declaration, and decode the converted source a second time.
    if found := _DECLARATION.match(text[:_DECLARING_BYTES]):
        text = f"{text[: found.start('name')]}utf-8{text[found.end('name') :]}"
    if not encoding.startswith("utf"):
        text = _PASCAL_DECLARATION.sub("", text)
    return Decoded(text, encoding if is_assumed else "")


def find_encoding(data: bytes, given_encoding: str = "") -> tuple[str, bool]:
    """Returns the encoding, and whether it is only assumed."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig", False
    if data.startswith(UTF16_MARKS) or b"\0" in data[:4]:
        return _detect(data), False
    start = data[:_DECLARING_BYTES].decode("latin-1")
    declared = _DECLARATION.match(start) or _PASCAL_DECLARATION.search(start)
    # Editors keep a declaration when they save in another encoding, so it has to fit.
    encodings = [declared["name"], "utf-8"] if declared else ["utf-8"]
    if declared and declared.groupdict().get("comment"):  # no compiler heeds such a comment
        encodings.reverse()
    for encoding in encodings:
        with suppress(LookupError, ValueError):
            data.decode(encoding).encode()
            return codecs.lookup(encoding).name, False
    return given_encoding or _detect(data), True


def check_encoding(name: str) -> str:
    """Returns the name in its plain form. Raises ValueError if it is no text encoding."""
    try:
        b"text".decode(name.strip(), "replace")
    except (LookupError, ValueError):
        message = f"{name!r} is not an encoding: write one like cp1251, cp1252, gbk or shift_jis"
        raise ValueError(message) from None
    return name.strip().lower()


def decode_name(data: bytes) -> str:
    """Decodes a file's name in a zip. Windows writes those in its DOS code page."""
    return data.decode(_detect(data, ("utf-8", "cp866", "cp850")), errors="replace")


def fold_name(name: str) -> str:
    """Drops a person's name's capitals, accents and apostrophes."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return re.sub("['’\\u0300-\\u036f]", "", letters)


def clean_test(data: bytes) -> bytes:
    """Drops a byte order mark, and ends every line with a line feed. No encoding is guessed."""
    if data.startswith(UTF16_MARKS):
        data = data.decode("utf-16", errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:  # one byte is found many times as fast as two
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data + b"\n" if data and not data.endswith(b"\n") else data


def normalize_spaces(test: bytes) -> bytes:
    """Pasting from a page adds spaces and empty lines that a strict validator refuses."""
    return b"".join(b" ".join(line.split()) + b"\n" for line in test.strip().splitlines())


@lru_cache(maxsize=8)
def _detect(data: bytes, choices: tuple[str, ...] | None = None) -> str:
    import chardet  # loading it takes longer than a whole unchanged run

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=choices, no_match_encoding="utf-8"
    )
    return (found["encoding"] or "utf-8").lower()
