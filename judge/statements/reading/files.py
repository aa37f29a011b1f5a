"""Reads the text files that statements are made of."""

import os
from pathlib import Path
from typing import Literal

from judge.errors import UsageError
from judge.files.reading import read_bytes, read_test_file
from judge.model import MIB
from judge.problems.package import Package
from judge.text import find_encoding

MAX_STATEMENT_BYTES = MIB


def markup_of(path: Path) -> Literal["markdown", "latex"]:
    return "markdown" if path.suffix.lower() == ".md" else "latex"


def find_inside(folder: Path, name: str, endings: tuple[str, ...]) -> Path:
    """Finds a file that a statement names, perhaps without one of `endings`. Raises UsageError."""
    if "://" in name or name.startswith("//"):
        raise UsageError("nothing is loaded from the network")
    folder = folder.resolve()
    for ending in ("", *endings):
        path = Path(os.path.realpath(folder / (name.replace("\0", "") + ending)))
        if not path.is_relative_to(folder):
            raise UsageError("it is outside the statement's folder")
        if os.path.isfile(path):
            return path
    raise UsageError("there is no such file")


def decode_text(data: bytes, given_encoding: str = "") -> str:
    """Unlike a program's source, prose that looks like an encoding's declaration is kept."""
    encoding, _ = find_encoding(data, given_encoding)
    text = data.decode(encoding, errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def read_text(package: Package, path: Path) -> str:
    data = read_bytes(package.require_inside(path), MAX_STATEMENT_BYTES)
    return decode_text(data, package.programs.encoding)


def read_sample_file(package: Package, path: Path | None) -> bytes:
    """A file that is not there counts as an empty one."""
    if path is None or not path.exists():
        return b""
    return read_test_file(package.require_inside(path))
