"""Blackboard: `Title_alee_attempt_2025-10-01-10-00-00_primes.py`, and a receipt for each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from judge.errors import UsageError
from judge.files.reading import read_bytes
from judge.grade.systems.adapter import LearningSystem, Origin, find_shared_start
from judge.grade.systems.rosters import Column, HeadedRows, RosterLayout
from judge.grade.unpacking.gathering import Item
from judge.model import MIB
from judge.text import decode

_NAME = re.compile(
    r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<file>.+)|\.txt)", re.S
)
"""The head is the title and the user's name. Either may hold underscores."""
_RECEIPT = re.compile(r"[^:：\n]{1,30}[:：]\s*(?P<name>.+?)\s*\((?P<user>[^()\n]+)\)[ \t]*(\n|\Z)")
_COLUMN = re.compile(
    r"(?P<title>.*?) *\[[^\[\]]*?: *(?P<sum>[^\d\[\]]*)(?P<max>[0-9.,]+)[^\[\]]*\] *\|[0-9]+",
    re.S,
)


class Blackboard(LearningSystem):
    name = "Blackboard"

    def __init__(self, items: Sequence[Item], top: str) -> None:
        super().__init__(items, top)
        self._full_names: dict[str, str] = {}
        self._users: dict[str, str] = {}
        heads = set()
        for item in items:
            if not (found := next(filter(None, map(_match_name, item.parts)), None)):
                continue
            heads.add(found["head"])
            if not found["file"]:
                self._read_receipt(item, found["head"])
        self._titles = _find_titles(heads)

    def match(self, name: str) -> Origin | None:
        if not (found := _match_name(name)):
            return None
        head = found["head"]
        titles = (title for title in self._titles if head.startswith(f"{title}_"))
        title = max(titles, key=len, default=head.rpartition("_")[0])
        user = self._users.get(head, head[len(title) + 1 :])
        try:
            time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            return None
        return Origin(
            self.name,
            self._full_names.get(user, user),
            user,
            found["file"] or "receipt.txt",
            time=time,
            title=head.removesuffix(f"_{user}"),
            is_receipt=not found["file"],
        )

    @classmethod
    def read_roster(cls, rows: HeadedRows) -> RosterLayout | None:
        """A heading is like `Quiz 3 [Total Pts: 10] |664617`, and a sum's says `up to 10`."""
        columns = [
            Column(number, rows.headings[number], found["title"], found["max"], not found["sum"])
            for number, found in rows.match_headings(_COLUMN).items()
        ]
        if not columns:
            return None
        user = rows.find_column("username")
        user = min(2, columns[0].number - 1) if user is None else user
        names = rows.find_name_columns() or range(user)
        return RosterLayout(rows.read_entries(names, cls.name, user), columns)

    def _read_receipt(self, item: Item, head: str) -> None:
        """It begins with a line such as `Name: Ann Lee (alee)`, in the course's language."""
        with suppress(UsageError):
            text = decode(read_bytes(item.path, MIB)).text if item.path else ""
            if (found := _RECEIPT.match(text)) and head.endswith(f"_{found['user']}"):
                self._users[head] = found["user"]
                self._full_names[found["user"]] = found["name"]


def _match_name(name: str) -> re.Match[str] | None:
    return _NAME.fullmatch(name) if name.count("-") >= 5 else None


def _find_titles(heads: set[str]) -> set[str]:
    """A title is what several users' files begin with."""
    users: dict[str, set[str]] = defaultdict(set)
    for head in heads:
        title, _, user = head.rpartition("_")
        users[title].add(user)
    shared = {title for title, own in users.items() if len(own) > 1}
    if shared or len({user for own in users.values() for user in own}) < 2:
        return shared
    return {find_shared_start(heads, "_")}
