"""A statement while it is being rendered: the files that it may read, and its warnings."""

import os
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.model import Statement

_MAX_WARNINGS = 50
_QUOTED_CHARACTERS = 60


class Source:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.place = Place(statement.path)
        self.warnings = [f"{statement.path}: {warning}" for warning in statement.warnings]
        self._folder = Path(os.path.realpath(Path(statement.path).parent))

    def warn(self, message: str, near: str = "") -> None:
        """`near` is a piece of the statement's text, by which the line is found."""
        if len(self.warnings) >= _MAX_WARNINGS:
            self.warnings[_MAX_WARNINGS:] = [f"{self.place}: further warnings are not shown"]
            return
        text = self.statement.text
        offset = text.find(near) if near else -1
        line = text.count("\n", 0, offset) + 1 if offset >= 0 else 0
        warning = f"{Place(self.statement.path, line)}: {message}"
        if warning not in self.warnings:
            self.warnings.append(warning)

    def warn_of_formula(self, tex: str) -> None:
        self.warn(f"the formula ${shorten(tex)}$ cannot be typeset, so its TeX is shown", tex)

    def read_file(self, name: str, most_bytes: int, endings: tuple[str, ...] = ()) -> bytes:
        """Reads a file of the statement's folder. Its name may leave out one of `endings`."""
        if "://" in name or name.startswith("//"):
            raise UsageError("nothing is loaded from the network")
        for ending in ("", *endings):
            path = Path(os.path.realpath(self._folder / (name.replace("\0", "") + ending)))
            if not path.is_relative_to(self._folder):
                raise UsageError("it is outside the statement's folder")
            if os.path.isfile(path):
                return read_bytes(path, most_bytes)
        raise UsageError("there is no such file")


def shorten(text: str) -> str:
    """Returns the start of the text on one line, to quote in a warning."""
    line = " ".join(text.split())
    return line if len(line) <= _QUOTED_CHARACTERS else f"{line[:_QUOTED_CHARACTERS]}..."
