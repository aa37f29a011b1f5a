"""Reads a list of people, checks what it says of each, and makes up passwords."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.headings import (
    NAME_HEADINGS,
    find_column,
    find_heading_row,
    find_name_columns,
    fold_heading,
    list_rows_below,
)
from judge.files.spreadsheet import render_csv
from judge.files.table import Table
from judge.quoting import printable
from judge.units import list_some

ORGANISER = "organiser"
MAX_PEOPLE = 20_000
MAX_NAME_LENGTH = 100
MAX_USERNAME_LENGTH = 100
MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 200

_USERNAME = re.compile(r"\w[\w.@+-]*")
_PASTED_HEADINGS = (
    *NAME_HEADINGS,
    *("names", "students", "people", "team", "teams", "teamname", "username"),
    *("participant", "participants", "contestant", "contestants"),
)
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"
"""None looks like another, or like a digit. Twelve of them make 54 bits."""


class Person(NamedTuple):
    name: str
    username: str = ""
    password: str = ""


def read_people(path: Path, encoding: str, warn: Callable[[str], None]) -> list[Person]:
    """Reads the column `name`, and `username` and `password` if the list has them.

    `warn` hears of a guessed encoding, if the guess bears on what is read.
    """
    table = Table(path, encoding)
    if (heading_row := find_heading_row(table)) is None:
        hint = "write `name` on the first line, and one person on each line below it"
        raise UsageError("the list has no column called name", Place(str(path)), hint)
    headings, rows = table.rows[heading_row], list_rows_below(table, heading_row)
    if len(rows) > MAX_PEOPLE:
        raise UsageError(f"the list passes the limit of {MAX_PEOPLE:,} people", Place(str(path)))
    name_column = find_column(headings, "name")
    name_columns = find_name_columns(headings) if name_column is None else [name_column]
    columns = find_column(headings, "username"), find_column(headings, "password")
    people, usernames = [], set()
    for _, row in rows:
        try:
            if any(row.texts[len(headings.cells) :]):
                raise ValueError(
                    "it has more cells than headings: put a name with a comma in quotes"
                )
            username, password = (row[column] for column in columns)
            person = Person(
                check_name(row.join(name_columns)),
                check_username(username) if username else "",
                check_password(password) if password else "",
            )
            if person.username and person.username in usernames:
                raise ValueError(f"the username {person.username} is listed twice")
        except ValueError as error:
            message = f"the row {', '.join(row.texts)[:80]!r}: {error}"
            raise UsageError(message, Place(str(path))) from None
        usernames.add(person.username)
        people.append(person)
    if not people:
        raise UsageError("the list names nobody", Place(str(path)))
    doubtful = [text for person in people for text in person if not text.isascii()]
    if table.guessed_encoding and doubtful:
        warn(
            f"the list is not UTF-8, and was read as {table.guessed_encoding}: check "
            f"{list_some(doubtful)}, and save it as UTF-8 if any is wrong"
        )
    return people


def read_pasted(path: Path, warn: Callable[[str], None]) -> tuple[list[Person], list[Person]]:
    """Returns the people, and apart from them the lines that look like headings.

    Each line is one name, commas and all, unless there are headings of several columns.
    """
    table = Table(path, "utf-8")
    heading_row = find_heading_row(table)
    if heading_row is not None and len(headings := table.rows[heading_row].texts) > 1:
        warn(f"the text was read as a table with the columns {list_some(headings)}")
        return read_people(path, "utf-8", warn), []
    if heading_row:
        warn("the heading is not the first line, so check that no title is taken for a name")
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    if any("\t" in line.strip() for line in lines):
        warn("the text has columns but no heading called name, so each whole line is a name")
    names = [check_name(line) for line in lines]
    people = [Person(name) for name in names if not _looks_like_heading(name)]
    return people, [Person(name) for name in dict.fromkeys(names) if _looks_like_heading(name)]


def render_people(people: Iterable[Person]) -> str:
    return render_csv([Person._fields, *people])


def check_name(text: str) -> str:
    """Returns the name without stray spaces. This and the next two raise ValueError."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"a name has from 1 to {MAX_NAME_LENGTH} characters")
    if printable(name) != name:
        raise ValueError("a name cannot hold control characters")
    return name


def check_username(text: str) -> str:
    """A phone's keyboard begins with a capital, and ends with a space."""
    username = unicodedata.normalize("NFKC", text).strip().lower()
    if len(username) > MAX_USERNAME_LENGTH or not _USERNAME.fullmatch(username):
        raise ValueError(
            f"a username has up to {MAX_USERNAME_LENGTH} letters, digits and the signs . _ - + @, "
            "and starts with a letter or a digit"
        )
    return username


def check_password(text: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(text) <= MAX_PASSWORD_LENGTH:
        raise ValueError(
            f"a password has from {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters"
        )
    return text


def make_password() -> str:
    groups = ("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))
    return "-".join(groups)


def _looks_like_heading(line: str) -> bool:
    return line.endswith(":") or fold_heading(line) in _PASTED_HEADINGS
