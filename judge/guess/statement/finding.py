"""Finds the statement beside some samples, and reads it."""

import re
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.reading import list_folder, read_bytes
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.statement.reading import parse_statement
from judge.model import MIB
from judge.text import decode

MAX_STATEMENT_BYTES = MIB

_NAME = re.compile(r"(?i)statement(\.[a-z]{2})?(\.(txt|md|tex|html?))*")


def find_statement(folder: Path) -> Path | None:
    """A picture or a PDF of that name is passed over. English is preferred among translations."""
    found = [path for path in list_folder(folder) if _NAME.fullmatch(path.name) and path.is_file()]
    return min(found, key=lambda path: (".en." not in path.name, len(path.name)), default=None)


def read_statement(path: Path, encoding: str = "") -> ParsedStatement:
    data = read_bytes(path, MAX_STATEMENT_BYTES)
    text = decode(data, encoding).text
    if data.startswith((b"%PDF", b"PK\3\4")) or "\0" in text:
        hint = "paste its text into statement.txt"
        raise UsageError("a statement must be text, Markdown, TeX or HTML", Place(str(path)), hint)
    return parse_statement(text)
