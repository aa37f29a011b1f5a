"""Finds the people and the columns for marks in each learning system's gradebook.

Headings are translated, so they go by the shape of the cells wherever they can.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from judge.classroom.times import parse_written_time
from judge.formats.reading.table import Row, Table
from judge.model import Identity

_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]+){0,2}")
_PARTICIPANT = re.compile(r"[^\W\d][^0-9]*?([0-9]+)")
_EXTENSION = re.compile(r"Extension granted until: (.{1,80}?)(?: -|\n|$)")
_CANVAS_COLUMN = re.compile(r"(?P<title>.+) \([0-9]+\)", re.S)
_BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?) *\[[^\[\]]*?[:：] *(?P<sum>[^\d\[\]]*)(?P<most>[0-9.,]+)[^\[\]]*\] *\|[0-9]+",
    re.S,
)
_BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.+?)(?: Points Grade(?: *<.*>)?|(?= *<[^<>]*Max ?Points:).*)", re.S | re.I
)
_NAME_HEADINGS = ("name", "full name", "student", "first name", "last name", "surname")
_MOST_ROWS_ABOVE = 5


class Entry(NamedTuple):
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


class Layout(NamedTuple):
    system: str
    entries: list[Entry]
    columns: list[Column]
    heading_row: int | None = None


_People = list[tuple[int, Row]]


def find_layout(table: Table) -> Layout:
    """Someone may have put a title above the headings."""
    for number, headings in enumerate(table.rows[:_MOST_ROWS_ABOVE]):
        below = list(enumerate(table.rows))[number + 1 :]
        for read in (_read_blackboard, _read_brightspace, _read_moodle, _read_canvas, _read_named):
            if below and (layout := read(headings, below)):
                return layout._replace(heading_row=number)
    return _read_list(table)


def _read_moodle(headings: Row, below: _People) -> Layout | None:
    """Rows begin with `Participant 12345`. The mark stands before the maximum that all share."""
    ids = [_PARTICIPANT.fullmatch(row[0]) for _, row in below]
    if len(headings.cells) < 4 or not all(ids):
        return None

    def is_maximum(column: int) -> bool:
        has_marks = all(
            row[column - 1] in ("", "-") or _is_number(row[column - 1]) for _, row in below
        )
        return (
            has_marks
            and len({row[column] for _, row in below}) == 1
            and _is_number(below[0][1][column])
        )

    maximums = [column for column in range(2, len(headings.cells)) if is_maximum(column)]
    columns = [
        Column(most - 1, headings[most - 1], headings[most - 1], below[0][1][most])
        for most in maximums[-1:]
    ]
    if not columns and not all(row[0].startswith("Participant") for _, row in below):
        return None
    entries = [
        Entry(number, Identity(row[1], "Moodle", id[1], _list_other_ids(headings, row)))
        for (number, row), id in zip(below, ids, strict=True)
        if id
    ]
    return Layout("Moodle", list(_add_moodle_status(entries, headings, below)), columns)


def _add_moodle_status(entries: list[Entry], headings: Row, below: _People) -> Iterator[Entry]:
    """An extension stands in the status. A person's or a group's override is a later due date."""

    def read_column(heading: str) -> list[str]:
        column = _find_column(headings, heading)
        return [row[column] if column else "" for _, row in below]

    times = map(parse_written_time, read_column("last modified (submission)"))
    dues = list(map(parse_written_time, read_column("due date")))
    usual_due = min(filter(None, dues), default=None)
    for entry, status, time, due in zip(entries, read_column("status"), times, dues, strict=True):
        granted = _EXTENSION.search(status)
        extension = parse_written_time(granted[1]) if granted else None
        yield entry._replace(
            sent_at=time,
            extension=extension or (due if due != usual_due else None),
            is_draft=status.startswith("Draft"),
        )


def _read_canvas(headings: Row, below: _People) -> Layout | None:
    """Each assignment's heading ends with its number. A row with no id has the maximums."""
    id = _find_column(headings, "id")
    titled = dict(_match_headings(headings, _CANVAS_COLUMN.fullmatch))
    if id is None or not (titled or _find_column(headings, "section")):
        return None
    names = range(id)
    maximums = next(
        (row for _, row in below if not row[id] and any(_is_number(row[one]) for one in titled)),
        Row([]),
    )
    entries = [
        Entry(
            number, Identity(_join(row, names), "Canvas", row[id], _list_other_ids(headings, row))
        )
        for number, row in below
        if row[id]
    ]
    columns = [
        Column(number, headings[number], found["title"], maximums[number])
        for number, found in titled.items()
    ]
    return Layout("Canvas", entries, columns)


def _read_blackboard(headings: Row, below: _People) -> Layout | None:
    """A heading is like `Quiz 3 [Total Pts: 10] |664617`, and a sum's says `up to 10`."""
    columns = [
        Column(number, headings[number], found["title"], found["most"], not found["sum"])
        for number, found in _match_headings(headings, _BLACKBOARD_COLUMN.fullmatch)
    ]
    if not columns:
        return None
    user = _find_column(headings, "username")
    user = min(2, columns[0].number - 1) if user is None else user
    names = _find_name_columns(headings) or range(user)
    entries = [
        Entry(
            number,
            Identity(_join(row, names), "Blackboard", row[user], _list_other_ids(headings, row)),
        )
        for number, row in below
    ]
    return Layout("Blackboard", entries, columns)


def _read_brightspace(headings: Row, below: _People) -> Layout | None:
    """One column has `#` in each row. Its ids begin with one too, and are not a download's."""
    numbers = range(1, len(headings.cells))
    end = next((one for one in numbers if all(row[one] == "#" for _, row in below)), None)
    if not end:
        return None
    columns = []
    for number, found in _match_headings(headings, _BRIGHTSPACE_COLUMN.fullmatch):
        most = re.search(r"(?i)Max ?Points: ?([0-9.,]+)", headings[number])
        columns.append(Column(number, headings[number], found["title"], most[1] if most else ""))
    first = below[0][1]
    described = range(columns[0].number if columns else end)
    plain = [one for one in described if not first[one].startswith("#") and "@" not in first[one]]
    names = _find_name_columns(headings) or [one for one in plain if one > 1][:2]
    entries = [
        Entry(number, Identity(_join(row, names), other_ids=_list_other_ids(headings, row)))
        for number, row in below
    ]
    return Layout("Brightspace", entries, columns)


def _read_named(headings: Row, below: _People) -> Layout | None:
    """Any other table will do, if a heading says where the names are."""
    if not (names := _find_name_columns(headings)):
        return None
    entries = [
        Entry(number, Identity(_join(row, names), other_ids=_list_other_ids(headings, row)))
        for number, row in below
    ]
    columns = [
        Column(number, text, text, is_usual=False)
        for number, text in enumerate(headings.texts)
        if number not in names
    ]
    return Layout("", entries, columns)


def _read_list(table: Table) -> Layout:
    """Each line is a name, even one such as `Lee, Ann`."""
    entries = [
        Entry(number, Identity(_join(row, range(len(row.cells)))))
        for number, row in enumerate(table.rows)
    ]
    return Layout("", entries, [])


def _match_headings(
    headings: Row, match: Callable[[str], re.Match[str] | None]
) -> Iterator[tuple[int, re.Match[str]]]:
    for number, text in enumerate(headings.texts):
        if len(text) < 1000 and (found := match(text)):
            yield number, found


def _find_column(headings: Row, name: str) -> int | None:
    return next(
        (number for number, text in enumerate(headings.texts) if text.lower() == name), None
    )


def _find_name_columns(headings: Row) -> list[int]:
    return [number for number, text in enumerate(headings.texts) if text.lower() in _NAME_HEADINGS]


def _list_other_ids(headings: Row, row: Row) -> tuple[str, ...]:
    """Returns the student's number, login and address, by which folders are often named."""
    ids = []
    for heading, text in zip(headings.texts, row.texts, strict=False):
        is_id = re.search(r"(?i)(\bid|definedid|username|login|number)\b", heading[:100])
        if re.fullmatch(r"#\S+|[^@\s]+@\S+", text) or (is_id and not re.search(r"[(\[<]", heading)):
            ids += [text.lstrip("#"), text.lstrip("#").partition("@")[0]]
    return tuple(dict.fromkeys(filter(None, ids)))


def _join(row: Row, columns: Sequence[int]) -> str:
    return " ".join(filter(None, (row[column] for column in columns)))


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))
