"""Where a roster has its people and its columns for marks, and how their cells are read."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from judge.files.headings import NumberedRows, find_column, find_name_columns
from judge.files.table import Row
from judge.grade.people import Identity

_ID_HEADING = re.compile(r"(?i)(\bid|definedid|user ?name|login|number)\b")
_LOST_IN_FILE_NAMES = re.compile(r"""amp;|[&<>"`|':\\/]""")

Members = dict[str, set[int]]
"""The rows of each group, by its name as the roster writes it."""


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
    written_maximum: str = ""
    """The highest mark, as the file writes it."""
    is_usual: bool = True
    """Whether it may be chosen without being named."""

    @property
    def maximum(self) -> Decimal | None:
        return parse_number(self.written_maximum)


class GroupColumn:
    def __init__(self, rows: "HeadedRows", column: int) -> None:
        self.is_certain = column == rows.find_column("group")
        """Under a translated heading, it may hold something else."""
        self._groups: dict[str, Members] = defaultdict(lambda: defaultdict(set))
        for number, row in rows.below:
            self._groups[_fold_group(row[column])][row[column]].add(number)

    def find(self, folder: str) -> Members:
        return self._groups.get(_fold_group(folder), {})


class RosterLayout(NamedTuple):
    entries: list[RosterEntry]
    columns: list[Column]
    group_columns: Sequence[GroupColumn] = ()
    time_fault: str = ""
    """Why one of its times cannot be read."""
    system: str = ""
    heading_row: int | None = None
    """The last two are filled in by whoever has found the headings."""


class HeadedRows(NamedTuple):
    """A row of a roster that may be its headings, and the rows below it with their numbers."""

    headings: Row
    below: NumberedRows

    def find_column(self, heading: str) -> int | None:
        return find_column(self.headings, heading)

    def find_name_columns(self) -> list[int]:
        return find_name_columns(self.headings)

    def match_headings(self, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        """Returns the matches by column."""
        matches = {}
        for number, text in enumerate(self.headings.texts):
            if len(text) < 1000 and (
                found := pattern.fullmatch(unicodedata.normalize("NFKC", text))
            ):
                matches[number] = found
        return matches

    def read_entries(
        self, names: Sequence[int], system: str = "", id: int | None = None
    ) -> list[RosterEntry]:
        """`names` are the columns that hold a person's name, and `id` has the system's id."""
        return [
            RosterEntry(
                number, Identity(row.join(names), system, row[id], self.list_other_ids(row))
            )
            for number, row in self.below
        ]

    def list_other_ids(self, row: Row) -> tuple[str, ...]:
        """Returns the student's number, login and address, by which folders are often named."""
        ids = []
        for heading, text in zip(self.headings.texts, row.texts, strict=False):
            is_id = _ID_HEADING.search(heading[:100].replace("_", " "))
            is_column_of_marks = re.search(r"[(\[<]", heading)
            if re.fullmatch(r"#\S+|[^@\s]+@\S+", text) or (is_id and not is_column_of_marks):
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


def _fold_group(name: str) -> str:
    """A folder's name may be escaped as HTML, have spaces for underscores, and lack some signs."""
    kept = _LOST_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", name))
    return " ".join(kept.replace("_", " ").split())
