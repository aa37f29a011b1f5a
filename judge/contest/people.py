"""Reads a list of people, and makes up their usernames and passwords."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.formats.reading.headings import (
    find_column,
    find_heading_row,
    find_name_columns,
    list_rows_below,
)
from judge.formats.reading.table import Row, Table
from judge.reports.safe import printable
from judge.reports.spreadsheet import render_csv
from judge.text import fold_name
from judge.units import list_some

MOST_PEOPLE = 20_000
LONGEST_NAME = 100
LONGEST_USERNAME = 100
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200

_USERNAME = re.compile(r"\w[\w.@+-]*")
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"
"""None looks like another, or like a digit. Twelve of them make 54 bits."""


class Person(NamedTuple):
    name: str
    username: str = ""
    password: str = ""


class _Columns(NamedTuple):
    names: list[int]
    username: int | None
    password: int | None


def read_people(path: Path, encoding: str, warn: Callable[[str], None]) -> list[Person]:
    """Reads the column `name`, and `username` and `password` if the list has them."""
    table = Table(path, encoding)
    if (heading_row := find_heading_row(table)) is None:
        hint = "write `name` on the first line, and one person on each line below it"
        raise UsageError("the list has no column called name", Place(str(path)), hint)
    headings, rows = table.rows[heading_row], list_rows_below(table, heading_row)
    if len(rows) > MOST_PEOPLE:
        raise UsageError(f"the list passes the limit of {MOST_PEOPLE:,} people", Place(str(path)))
    columns = _find_columns(headings)
    people, usernames = [], set()
    for _, row in rows:
        try:
            if any(row.texts[len(headings.cells) :]):
                raise ValueError(
                    "it has more cells than headings: put a name with a comma in quotes"
                )
            person = _read_person(row, columns)
            if person.username and person.username in usernames:
                raise ValueError(f"the username {person.username} is listed twice")
        except ValueError as error:
            message = f"the row {', '.join(row.texts)[:80]!r}: {error}"
            raise UsageError(message, Place(str(path))) from None
        usernames.add(person.username)
        people.append(person)
    if not people:
        raise UsageError("the list names nobody", Place(str(path)))
    names = Counter(person.name for person in people)
    if table.guessed_encoding and (doubtful := [name for name in names if not name.isascii()]):
        warn(
            f"the list is not UTF-8, and was read as {table.guessed_encoding}: check "
            f"{list_some(doubtful)}, and rename under People any that is wrong"
        )
    if shared := [name for name, times in names.items() if times > 1]:
        warn(f"the scoreboard cannot tell apart the people who are called {list_some(shared)}")
    return people


def render_people(people: Iterable[Person]) -> str:
    return render_csv([Person._fields, *people])


def check_name(text: str) -> str:
    """Returns the name without stray spaces. This and the next two raise ValueError."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has from 1 to {LONGEST_NAME} characters")
    if printable(name) != name:
        raise ValueError("a name cannot hold control characters")
    return name


def check_username(text: str) -> str:
    username = fold_username(text)
    if len(username) > LONGEST_USERNAME or not _USERNAME.fullmatch(username):
        raise ValueError(
            f"a username has up to {LONGEST_USERNAME} letters, digits and the signs . _ - + @, "
            "and starts with a letter or a digit"
        )
    return username


def check_password(text: str) -> str:
    if not SHORTEST_PASSWORD <= len(text) <= LONGEST_PASSWORD:
        raise ValueError(
            f"a password has from {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters"
        )
    return text


def fold_username(text: str) -> str:
    """A phone's keyboard begins with a capital, and ends with a space."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def make_username(name: str, taken: Container[str]) -> str:
    """Returns one that any keyboard can type, such as ann.lee, or ann.lee2 if that is taken."""
    latin = fold_name(name).encode("ascii", "ignore").decode()
    base = ".".join(re.findall("[a-z0-9]+", latin))[:24].rstrip(".")
    if not base[:1].isalpha():  # a spreadsheet would make a number or a date of it
        base = f"user{base}"
    if base not in taken:
        return base
    return next(numbered for number in count(2) if (numbered := f"{base}{number}") not in taken)


def make_password() -> str:
    groups = ("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))
    return "-".join(groups)


def _find_columns(headings: Row) -> _Columns:
    name = find_column(headings, "name")
    return _Columns(
        find_name_columns(headings) if name is None else [name],
        find_column(headings, "username"),
        find_column(headings, "password"),
    )


def _read_person(row: Row, columns: _Columns) -> Person:
    username, password = row[columns.username], row[columns.password]
    return Person(
        check_name(row.join(columns.names)),
        check_username(username) if username else "",
        check_password(password) if password else "",
    )
