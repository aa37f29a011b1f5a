"""Where a roster has its people and its columns for marks, and how their cells are read."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from judge.files.table import Row
from judge.grade.people import Identity

_ID_HEADING = re.compile(r"(?i)(\bid|definedid|user ?name|login|number)\b")


class RosterEntry(NamedTuple):
    """One person's row."""

    row: int
    identity: Identity
    sent_at: datetime | None = None
    extension: datetime | None = None
    """Their own deadline, if it is later than the assignment's."""
    is_draft: bool = False


class Column(NamedTuple):
    number: int
    heading: str
    title: str
    most: str = ""
    """The highest mark, as the file writes it."""
    is_usual: bool = True
    """Whether it may be chosen without being named."""

    @property
    def maximum(self) -> Decimal | None:
        return parse_number(self.most)


class GroupColumn(NamedTuple):
    groups: Mapping[int, str]
    """By row."""
    is_certain: bool
    """Under a translated heading, it may hold something else."""


class RosterLayout(NamedTuple):
    entries: list[RosterEntry]
    columns: list[Column]
    group_columns: Sequence[GroupColumn] = ()
    time_fault: str = ""
    """Why one of its times cannot be read."""
    system: str = ""
    heading_row: int | None = None
    """The last two are filled in by whoever has found the headings."""


def list_other_ids(headings: Row, row: Row) -> tuple[str, ...]:
    """Returns the student's number, login and address, by which folders are often named."""
    ids = []
    for heading, text in zip(headings.texts, row.texts, strict=False):
        is_id = _ID_HEADING.search(heading[:100].replace("_", " "))
        if re.fullmatch(r"#\S+|[^@\s]+@\S+", text) or (is_id and not re.search(r"[(\[<]", heading)):
            ids += [text.lstrip("#"), text.lstrip("#").partition("@")[0]]
    return tuple(dict.fromkeys(filter(None, ids)))


def parse_number(text: str) -> Decimal | None:
    """Reads `10`, `10.00`, `10,00` and `1.0E+01`, and `1,000` and `1 000` as a thousand."""
    plain = unicodedata.normalize("NFKC", text)
    plain = re.sub(r"[.,](?=[0-9]{3}[.,])|,(?=[0-9]{3}$)| (?=[0-9]{3})", "", plain)
    plain = plain.replace(",", ".")
    is_number = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?([eE][-+]?0?[0-9])?", plain)
    return Decimal(plain) if is_number else None


def is_number(text: str) -> bool:
    return parse_number(text) is not None


def read_entry(
    number: int, headings: Row, row: Row, names: Sequence[int], system: str = "", id: str = ""
) -> RosterEntry:
    """`names` are the columns that hold the person's name."""
    return RosterEntry(number, Identity(row.join(names), system, id, list_other_ids(headings, row)))


def match_headings(headings: Row, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    for number, text in enumerate(headings.texts):
        if len(text) < 1000 and (found := pattern.fullmatch(unicodedata.normalize("NFKC", text))):
            yield number, found
