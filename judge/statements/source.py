"""A statement while it is being rendered: the files that it may read, and its warnings."""

from pathlib import Path

from judge.errors import Place
from judge.files.reading import read_bytes
from judge.model import Statement
from judge.statements.reading.files import find_inside

_MAX_WARNINGS = 50
_QUOTED_CHARACTERS = 60


class StatementSource:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.place = Place(statement.path)
        self.warnings = [f"{statement.path}: {warning}" for warning in statement.warnings]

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

    def warn_of_picture(self, name: str, reason: str = "it is damaged") -> None:
        self.warn(f"the picture {shorten(name)} is left out: {reason}", name)

    def read_file(self, name: str, max_bytes: int, endings: tuple[str, ...]) -> bytes:
        """Reads a file of the statement's folder. Its name may leave out one of `endings`."""
        return read_bytes(find_inside(Path(self.statement.path).parent, name, endings), max_bytes)


def shorten(text: str) -> str:
    """Returns the start of the text on one line, to quote in a warning."""
    line = " ".join(text.split())
    return line if len(line) <= _QUOTED_CHARACTERS else f"{line[:_QUOTED_CHARACTERS]}..."
