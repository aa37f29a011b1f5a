"""Canvas: `leeann_LATE_101_9001_primes.py`, where 101 is the person and 9001 the upload."""

import re
from collections import defaultdict
from collections.abc import Sequence

from judge.files.headings import NumberedRows, find_column
from judge.files.table import Row, Table
from judge.grade.people import Identity
from judge.grade.systems.adapter import LearningSystem, Origin
from judge.grade.systems.rosters import (
    Column,
    HeadedRows,
    RosterEntry,
    RosterLayout,
    is_number,
)
from judge.grade.unpacking.gathering import Item

_SENT = r"(?:(?P<upload>[1-9][0-9]{0,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(
    rf"(?P<late>(?i:late_))?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{_SENT}", re.S
)
_NAMED = re.compile(rf"(?P<name>.+?)_(?P<late>(?i:late_))?(?P<id>[1-9][0-9]*)_{_SENT}", re.S)
_MIN_SURE_DIGITS = 3
"""With shorter numbers, a name may as well be a student's own `ex_1_2_primes.py`."""
_SENT_AGAIN = re.compile(r"-([0-9]{1,3})(?=\.[^.]*$)")
_COLUMN = re.compile(r"(?P<title>.+) \([0-9]+\)", re.S)


class Canvas(LearningSystem):
    name = "Canvas"
    flags_late_work = True
    ids_stand_on = "plain tables"

    def __init__(self, items: Sequence[Item], top: str) -> None:
        super().__init__(items, top)
        folders: dict[tuple[str, ...], dict[str, re.Match[str]]] = defaultdict(dict)
        has_other_work = False
        for item in items:
            for depth, part in enumerate(item.parts):
                if found := _NAMED.fullmatch(part):
                    folders[item.parts[:depth]][part] = found
                    break
            else:
                has_other_work |= len(item.parts) > 1 and not item.is_litter
        self._people: set[tuple[str, str]] = set()
        """The names and ids in the folders that are downloads."""
        for files in folders.values():
            if _is_download(list(files.values()), len(folders) == 1 and not has_other_work):
                self._people.update((one["name"], one["id"]) for one in files.values())

    def match(self, name: str) -> Origin | None:
        if not (found := self._parse_name(name)):
            return None
        file = found["file"] or found["typed"]
        again = _SENT_AGAIN.search(file)
        return Origin(
            self.name,
            found["name"].strip(),
            found["id"],
            _SENT_AGAIN.sub("", file),
            is_late=bool(found["late"]),
            upload=(int(found["upload"] or 0), int(again[1]) if again else 0),
            # Canvas takes a file back only under the numbers of a person and of their upload.
            feedback=f"{name.removesuffix(file)}feedback.txt",
            numbered_file=file if again else "",
        )

    @classmethod
    def read_roster(cls, rows: HeadedRows) -> RosterLayout | None:
        """Each assignment's heading ends with its number. A row with no id has the maximums."""
        id, titled = rows.find_column("id"), rows.match_headings(_COLUMN)
        if id is None or not (titled or rows.find_column("section") is not None):
            return None
        listed = rows.read_entries(rows.find_name_columns() or range(id), cls.name, id)
        entries = [entry for entry in listed if entry.identity.id]
        others = [(number, row) for number, row in rows.below if not row[id]]
        maximums = _find_maximums(others, entries, list(titled))
        columns = [
            Column(number, rows.headings[number], found["title"], maximums[number])
            for number, found in titled.items()
        ]
        return RosterLayout(entries, columns)

    @staticmethod
    def is_id_on_roster(sender: Identity) -> bool:
        return not _is_pseudonym(sender)

    @staticmethod
    def is_anonymous(sender: Identity, listed: Identity) -> bool:
        return _is_pseudonym(sender)

    @staticmethod
    def find_upload_fault(roster: Table) -> str:
        """Its importer has no way to be told an encoding, and knows no tabs."""
        if roster.separator == "\t" or not roster.is_utf8:
            return "Canvas takes only UTF-8 with commas or semicolons: save the gradebook so"
        return ""

    def _parse_name(self, name: str) -> re.Match[str] | None:
        if found := _ANONYMOUS.fullmatch(name):
            return found
        if not (found := _NAMED.fullmatch(name)):
            return None
        numbers = filter(None, found.group("id", "upload"))
        is_sure = all(len(number) >= _MIN_SURE_DIGITS for number in numbers)
        return found if is_sure or (found["name"], found["id"]) in self._people else None


def _is_pseudonym(sender: Identity) -> bool:
    return sender.name == f"anon_{sender.id}"


def _find_maximums(others: NumberedRows, entries: list[RosterEntry], marks: list[int]) -> Row:
    """Below the people, a row of numbers may be someone's sums."""
    for number, row in others:
        is_above = bool(entries) and number < entries[0].row
        has_numbers = any(is_number(row[one]) for one in marks)
        if (is_above and has_numbers) or find_column(row, "points possible") is not None:
            return row
    return Row([])


def _is_download(files: list[re.Match[str]], is_whole_class: bool) -> bool:
    """In a download an id has one name, and each of its uploads has a number of its own."""
    people = {(one["name"], one["id"]) for one in files}
    uploads = {(one["id"], one["upload"] or one["typed"]) for one in files}
    if len({id for _, id in people}) < len(people) or len(uploads) < len(files):
        return False
    if len({name for name, _ in people}) > 1:
        return True
    is_one_person = len(people) == 1 and len({one["file"] for one in files}) == len(files)
    return is_whole_class and is_one_person
