"""Finds the people and the columns for marks in each learning system's gradebook.

Headings are translated, so they go by the shape of the cells wherever they can.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from judge.files.headings import (
    NumberedRows,
    find_column,
    find_heading_row,
    find_name_columns,
    list_rows_below,
)
from judge.files.table import MAX_ROWS_ABOVE, Row, Table
from judge.grade.roster.layouts import (
    Column,
    Entry,
    GroupColumn,
    Layout,
    is_number,
    list_other_ids,
)
from judge.grade.roster.worksheet import read_worksheet
from judge.model.classes import Identity

_CANVAS_COLUMN = re.compile(r"(?P<title>.+) \([0-9]+\)", re.S)
_BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?) *\[[^\[\]]*?: *(?P<sum>[^\d\[\]]*)(?P<most>[0-9.,]+)[^\[\]]*\] *\|[0-9]+",
    re.S,
)
_BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.+?)(?: Points Grade(?: *<.*>)?|(?= *<[^<>]*Max ?Points:).*)", re.S | re.I
)
_MAX_TRIED_ROWS = 5


def find_layout(table: Table) -> Layout:
    named = find_heading_row(table)
    for number in _list_possible_headings(table, named):
        below = list_rows_below(table, number)
        for read in (_read_blackboard, _read_brightspace, _read_canvas, read_worksheet):
            if layout := read(table.rows[number], below):
                return layout._replace(heading_row=number)
    if named is None:
        return _read_list(table)
    layout = _read_named(table.rows[named], list_rows_below(table, named))
    return layout._replace(heading_row=named)


def _list_possible_headings(table: Table, named: int | None) -> list[int]:
    """Headings in another language are known only by filling more of their row than a title."""
    filled = [sum(map(bool, row.texts)) for row in table.rows[:MAX_ROWS_ABOVE]]
    wide = [number for number, count in enumerate(filled) if 2 * count >= max(filled)]
    others = [number for number in wide[:_MAX_TRIED_ROWS] if number != named]
    return others if named is None else [named, *others]


def _read_canvas(headings: Row, below: NumberedRows) -> Layout | None:
    """Each assignment's heading ends with its number. A row with no id has the maximums."""
    id = find_column(headings, "id")
    titled = dict(_match_headings(headings, _CANVAS_COLUMN))
    if id is None or not (titled or find_column(headings, "section") is not None):
        return None
    names = find_name_columns(headings) or range(id)
    entries = [
        Entry(number, Identity(row.join(names), "Canvas", row[id], list_other_ids(headings, row)))
        for number, row in below
        if row[id]
    ]
    others = [(number, row) for number, row in below if not row[id]]
    maximums = _find_canvas_maximums(others, entries, list(titled))
    columns = [
        Column(number, headings[number], found["title"], maximums[number])
        for number, found in titled.items()
    ]
    return Layout("Canvas", entries, columns)


def _find_canvas_maximums(others: NumberedRows, entries: list[Entry], marks: list[int]) -> Row:
    """Below the people, a row of numbers may be someone's sums."""
    for number, row in others:
        is_above = bool(entries) and number < entries[0].row
        has_numbers = any(is_number(row[one]) for one in marks)
        if (is_above and has_numbers) or find_column(row, "points possible") is not None:
            return row
    return Row([])


def _read_blackboard(headings: Row, below: NumberedRows) -> Layout | None:
    """A heading is like `Quiz 3 [Total Pts: 10] |664617`, and a sum's says `up to 10`."""
    columns = [
        Column(number, headings[number], found["title"], found["most"], not found["sum"])
        for number, found in _match_headings(headings, _BLACKBOARD_COLUMN)
    ]
    if not columns:
        return None
    user = find_column(headings, "username")
    user = min(2, columns[0].number - 1) if user is None else user
    names = find_name_columns(headings) or range(user)
    entries = [
        Entry(
            number,
            Identity(row.join(names), "Blackboard", row[user], list_other_ids(headings, row)),
        )
        for number, row in below
    ]
    return Layout("Blackboard", entries, columns)


def _read_brightspace(headings: Row, below: NumberedRows) -> Layout | None:
    """One column has `#` in each person's row. Its ids begin with one, and are not a download's."""
    ends = Counter(one for _, row in below for one, text in enumerate(row.texts) if text == "#")
    end = max(ends, key=ends.__getitem__, default=None)
    if end is None or 2 * ends[end] < len(below) or not headings[end]:
        return None
    people = [(number, row) for number, row in below if row[end] == "#"]
    columns = []
    for number, found in _match_headings(headings, _BRIGHTSPACE_COLUMN):
        most = re.search(r"(?i)Max ?Points: ?([0-9.,]+)", found[0])
        columns.append(Column(number, headings[number], found["title"], most[1] if most else ""))
    first = people[0][1]
    described = range(columns[0].number if columns else end)
    plain = [one for one in described if not first[one].startswith("#") and "@" not in first[one]]
    names = find_name_columns(headings) or [one for one in plain if one > 1][:2]
    entries = [
        Entry(number, Identity(row.join(names), other_ids=list_other_ids(headings, row)))
        for number, row in people
    ]
    return Layout("Brightspace", entries, columns)


def _read_named(headings: Row, below: NumberedRows) -> Layout:
    """Any other table will do, if a heading says where the names are."""
    names = find_name_columns(headings)
    entries = [
        Entry(number, Identity(row.join(names), other_ids=list_other_ids(headings, row)))
        for number, row in below
    ]
    columns = [
        Column(number, text, text, is_usual=False)
        for number, text in enumerate(headings.texts)
        if number not in names
    ]
    groups = []
    if (group := find_column(headings, "group")) is not None:
        groups.append(GroupColumn({number: row[group] for number, row in below}, is_certain=True))
    return Layout("", entries, columns, group_columns=groups)


def _read_list(table: Table) -> Layout:
    """Each line is a name, even one such as `Lee, Ann`."""
    entries = [
        Entry(number, Identity(row.join(range(len(row.cells)))))
        for number, row in enumerate(table.rows)
    ]
    return Layout("", entries, [])


def _match_headings(headings: Row, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    for number, text in enumerate(headings.texts):
        if len(text) < 1000 and (found := pattern.fullmatch(unicodedata.normalize("NFKC", text))):
            yield number, found
