"""Brightspace: `10001-500001 - Ann Lee - Oct 10, 2025 1022 AM/`, one for each attempt."""

import re
from collections import Counter
from collections.abc import Sequence

from judge.grade.people import Identity
from judge.grade.systems.adapter import LearningSystem, Origin, parse_time_of_day
from judge.grade.systems.rosters import Column, HeadedRows, RosterLayout
from judge.grade.unpacking.gathering import Item

_NAME = re.compile(
    r"(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?) ?- "
    r"(?P<time>[^-]{0,20}?(?:[0-9]{4}-[0-9-]{5}|[0-9]{4})[^-]{0,20}?[0-9][^-]{0,8}?)"
    r"(?: - (?P<file>.+))?",
    re.S,
)
_COLUMN = re.compile(
    r"(?P<title>.+?)(?: Points Grade(?: *<.*>)?|(?= *<[^<>]*Max ?Points:).*)", re.S | re.I
)


class Brightspace(LearningSystem):
    name = "Brightspace"
    ids_stand_on = "no other"

    def __init__(self, items: Sequence[Item], top: str) -> None:
        super().__init__(items, top)
        folders = {
            item.parts[:depth]
            for item in items
            for depth, part in enumerate(item.parts)
            if _NAME.fullmatch(part)
        }
        indexes = (item for item in items if item.parts[-1].lower() == "index.html")
        self.records = {item.shown for item in indexes if item.parts[:-1] in folders}

    def match(self, name: str) -> Origin | None:
        if not (found := _NAME.fullmatch(name)):
            return None
        try:
            time = parse_time_of_day(found["time"])
        except ValueError:
            time = None
            self.notes = self.notes or [
                f"Brightspace's times, such as {found['time']}, cannot be read: "
                "download the files again with the site in English"
            ]
        return Origin(self.name, found["name"].strip(), found["id"], found["file"] or "", time=time)

    @classmethod
    def read_roster(cls, rows: HeadedRows) -> RosterLayout | None:
        """One column has `#` in each person's row, and each id begins with one."""
        headings, below = rows
        ends = Counter(one for _, row in below for one, text in enumerate(row.texts) if text == "#")
        end = max(ends, key=ends.__getitem__, default=None)
        if end is None or 2 * ends[end] < len(below) or not headings[end]:
            return None
        people = [(number, row) for number, row in below if row[end] == "#"]
        columns = []
        for number, found in rows.match_headings(_COLUMN).items():
            written = re.search(r"(?i)Max ?Points: ?([0-9.,]+)", found[0])
            maximum = written[1] if written else ""
            columns.append(Column(number, headings[number], found["title"], maximum))
        first = people[0][1]
        described = range(columns[0].number if columns else end)
        plain = [
            one for one in described if not first[one].startswith("#") and "@" not in first[one]
        ]
        names = rows.find_name_columns() or [one for one in plain if one > 1][:2]
        return RosterLayout(HeadedRows(headings, people).read_entries(names), columns)

    @staticmethod
    def is_id_on_roster(sender: Identity) -> bool:
        return False
