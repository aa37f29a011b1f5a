"""Finds the statement beside some samples, and reads it."""

import re
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.reading import list_folder, read_bytes
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.statement.reading import parse_statement
from judge.model import MIB
from judge.problems.workspace import Workspace
from judge.text import decode

_MAX_BYTES = MIB
_NAME = re.compile(r"(?i)statement(\.[a-z]{2})?(\.(txt|md|tex|html?))*")


def read_statement(workspace: Workspace, folder: Path, name: str | None) -> ParsedStatement:
    """Reads the file that is named, or else the folder's. With neither, the result is empty."""
    if not (path := workspace.locate(name) if name else _find_statement(folder)):
        return ParsedStatement()
    data = read_bytes(path, _MAX_BYTES)
    text = decode(data, workspace.programs.encoding).text
    if data.startswith(b"%PDF") or "\0" in text:
        hint = "paste its text into statement.txt"
        raise UsageError("a statement must be text, Markdown, TeX or HTML", Place(str(path)), hint)
    statement = parse_statement(text)
    statement.path = str(path)
    return statement


def _find_statement(folder: Path) -> Path | None:
    """A picture or a PDF of that name is passed over. English is preferred among translations."""
    found = [path for path in list_folder(folder) if _NAME.fullmatch(path.name) and path.is_file()]
    return min(found, key=lambda path: (".en." not in path.name, len(path.name)), default=None)
