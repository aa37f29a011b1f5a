"""Brightspace: `10001-500001 - Ann Lee - Oct 10, 2025 1022 AM/`, one for each attempt."""

import re
from collections.abc import Sequence

from judge.grade.gathering import Item
from judge.grade.systems.origin import Adapter, Origin
from judge.grade.times import parse_written_time

_NAME = re.compile(
    r"(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?) ?- "
    r"(?P<time>[^-]{0,20}?(?:[0-9]{4}-[0-9-]{5}|[0-9]{4})[^-]{0,20}?[0-9][^-]{0,8}?)"
    r"(?: - (?P<file>.+))?",
    re.S,
)


class Brightspace(Adapter):
    system = "Brightspace"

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
        time = parse_written_time(found["time"])
        if not time and not self.notes:
            self.notes.append(
                f"Brightspace's times, such as {found['time']}, cannot be read: "
                "download the files again with the site in English"
            )
        return Origin(
            self.system, found["name"].strip(), found["id"], found["file"] or "", time=time
        )
