"""Moodle: `Ann Lee_12345_assignsubmission_file/`, or those words before a file's name.

A group's folder has the group's name and number instead, and the default group's has no number.
Its roster is the grading worksheet: read by its headings in English, and else by its cells' shapes.
"""

import re
from collections import Counter
from datetime import datetime

from judge.files.headings import NumberedRows
from judge.files.table import Row
from judge.grade.people import Identity
from judge.grade.spelling import split_name
from judge.grade.systems.adapter import LearningSystem, Origin, parse_time_of_day
from judge.grade.systems.rosters import (
    Column,
    GroupColumn,
    HeadedRows,
    RosterEntry,
    RosterLayout,
    is_number,
    parse_number,
)

_NAME = re.compile(
    r"(?P<prefix>(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?:file|onlinetext)_?)"
    r"(?P<file>.*)",
    re.S,
)
_PARTICIPANT = re.compile(r"(?P<word>[^\W\d][^0-9@]{2,40})(?P<id>[0-9]+)")
_EXTENSION = re.compile(r"Extension granted until: (.{1,80}?)(?: -|\n|$)")
_MIN_COLUMNS = 4
_NO_VALUE = ("", "-")


class Moodle(LearningSystem):
    name = "Moodle"
    ids_stand_on = "no other"
    renumbers_people = True
    names_groups_like_people = True
    has_vague_roster = True
    feedback_hazard = "Moodle skips the marks of those whose feedback is newer than the worksheet"

    def match(self, name: str) -> Origin | None:
        if not (found := _NAME.fullmatch(name)):
            return None
        # A person gets a new number in each assignment, and under blind marking has nothing else.
        is_anonymous = found["name"] == "Participant"
        person, id = found["name"].strip(), found["id"] or ""
        feedback = found["prefix"] + ("feedback.txt" if found["file"] else "/feedback.txt")
        return Origin(
            self.name, person, id, found["file"], is_lasting=is_anonymous, feedback=feedback
        )

    @classmethod
    def read_roster(cls, rows: HeadedRows) -> RosterLayout | None:
        """A person's row has a cell such as `Participant 12345`."""
        if sum(map(bool, rows.headings.texts)) < _MIN_COLUMNS:
            return None
        if (identifiers := _find_identifiers(rows)) is None:
            return None
        people = _list_participants(rows.below, identifiers)
        sheet = _Worksheet(rows._replace(below=people), identifiers)
        columns = sheet.list_mark_columns()
        if not columns and not _is_english_identifier(people[0][1][identifiers]):
            return None
        entries = sheet.list_entries()
        return RosterLayout(entries, columns, sheet.list_group_columns(), sheet.time_fault)

    @staticmethod
    def is_anonymous(sender: Identity, listed: Identity) -> bool:
        if not (placeholder := split_name(listed.placeholder)):
            return False
        # Moodle 3 puts a group's name first. `Teilnehmer/in` loses its slash in a folder's name.
        joined = "".join(split_name(sender.name))
        return joined.endswith(("participant", placeholder[0], "".join(placeholder)))


def _find_identifiers(rows: HeadedRows) -> int | None:
    """Another table may have logins such as `user12`, but not first, or not beside a `Name`."""
    fitting = {}
    for column, heading in enumerate(rows.headings.texts):
        if heading and not _PARTICIPANT.fullmatch(heading):
            fitting[column] = {row[column] for _, row in _list_participants(rows.below, column)}
    english = [one for one, ids in fitting.items() if any(map(_is_english_identifier, ids))]
    if english:
        headed = rows.find_column("identifier")
        return headed if headed in english else english[0]
    may_be_anywhere = not rows.find_name_columns()
    for column, ids in fitting.items():
        if ids and 2 * len(ids) >= len(rows.below) and (column == 0 or may_be_anywhere):
            return column
    return None


def _list_participants(rows: NumberedRows, column: int) -> NumberedRows:
    """They all have one word before their numbers, and `Total 25` has another."""
    cells = {number: _PARTICIPANT.fullmatch(row[column]) for number, row in rows}
    words = {number: found["word"].casefold().strip() for number, found in cells.items() if found}
    usual = Counter(words.values()).most_common(1)
    return [(number, row) for number, row in rows if usual and words.get(number) == usual[0][0]]


def _is_english_identifier(text: str) -> bool:
    return text.casefold().startswith("participant")


class _Worksheet:
    def __init__(self, rows: HeadedRows, identifiers: int) -> None:
        self._rows = rows
        self._columns = range(len(rows.headings.cells))
        self._identifiers = identifiers
        self._is_english = rows.find_column("identifier") is not None
        self._names = rows.find_name_columns() or self._guess_name_columns()
        self.time_fault = ""

    def list_entries(self) -> list[RosterEntry]:
        """An extension stands in the status, and an override is a later due date."""
        statuses = self._read_column("status")
        times = map(self._parse_time, self._read_column("last modified (submission)"))
        dues = list(map(self._parse_time, self._read_column("due date")))
        usual_due = min(filter(None, dues), key=datetime.timestamp, default=None)
        entries = []
        for (number, row), status, time, due in zip(
            self._rows.below, statuses, times, dues, strict=True
        ):
            granted = _EXTENSION.search(status)
            extension = self._parse_time(granted[1]) if granted else None
            if not extension and due != usual_due:
                extension = due
            is_draft = status.startswith("Draft")
            entries.append(RosterEntry(number, self._identify(row), time, extension, is_draft))
        return entries

    def list_mark_columns(self) -> list[Column]:
        """Moodle puts the mark just before the maximum, which all rows share."""
        rows = self._rows
        marks, maximum = rows.find_column("grade"), rows.find_column("maximum grade")
        if marks is not None and maximum is not None:
            return [self._make_column(marks, maximum)]
        maximums = [one for one in self._columns if self._may_be_maximum(one)]
        fitting = [one for one in self._columns if rows.headings[one] and self._may_be_marks(one)]
        if self._identifiers == 0 and (usual := [one for one in maximums if one - 1 in fitting]):
            return [self._make_column(usual[-1] - 1, usual[-1])]
        is_plain_table = rows.find_name_columns() and not self._is_english
        if is_plain_table or len(maximums) != 1:
            return []
        # The columns have been moved, so the teacher must choose if several fit.
        return [self._make_column(one, maximums[0]) for one in fitting if one != maximums[0]]

    def list_group_columns(self) -> list[GroupColumn]:
        if (headed := self._rows.find_column("group")) is not None:
            return [GroupColumn(self._rows, headed)]
        if self._is_english:
            return []
        taken = (self._identifiers, *self._names)
        return [GroupColumn(self._rows, one) for one in self._columns if one not in taken]

    def _identify(self, row: Row) -> Identity:
        """Under blind marking the name is the identifier again, or there is none."""
        found = _PARTICIPANT.fullmatch(row[self._identifiers])
        assert found
        name = row.join(self._names)
        if split_name(name) in (split_name(found[0]), split_name(found["word"])):
            name = ""
        others = self._rows.list_other_ids(row)
        return Identity(name, Moodle.name, found["id"], others, placeholder=found["word"].strip())

    def _guess_name_columns(self) -> list[int]:
        """Names mostly differ from row to row, unlike a status or a group."""
        if self._is_english:
            return []
        for column in sorted(self._columns, key=lambda one: one <= self._identifiers):
            texts = set(self._list_cells(column))
            names = [text for text in texts if re.fullmatch(r"[^\W\d][^0-9@]*", text)]
            if 2 * len(names) > len(self._rows.below):
                return [column]
        return []

    def _may_be_marks(self, column: int) -> bool:
        return all(text in _NO_VALUE or is_number(text) for text in self._list_cells(column))

    def _may_be_maximum(self, column: int) -> bool:
        values = set(map(parse_number, self._list_cells(column)))
        return len(values) == 1 and None not in values

    def _make_column(self, marks: int, maximum: int) -> Column:
        """If the rows have different maximums, all are kept, to be named in the error."""
        values = {parse_number(text) or text: text for text in self._list_cells(maximum) if text}
        heading = self._rows.headings[marks]
        return Column(marks, heading, heading, " or ".join(list(values.values())[:3]))

    def _list_cells(self, column: int | None) -> list[str]:
        return [row[column] for _, row in self._rows.below]

    def _read_column(self, heading: str) -> list[str]:
        return self._list_cells(self._rows.find_column(heading))

    def _parse_time(self, text: str) -> datetime | None:
        if text in _NO_VALUE:
            return None
        try:
            return parse_time_of_day(text)
        except ValueError as error:
            self.time_fault = self.time_fault or str(error)
            return None
