"""Gradescope: `submission_111/`, with who sent each in submission_metadata.yml."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from judge.errors import UsageError
from judge.files.reading import MAX_DEPTH, read_bytes
from judge.grade.people import Identity
from judge.grade.systems.adapter import LearningSystem, Origin
from judge.grade.unpacking.gathering import MAX_INNER_BYTES, Item

_METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_[0-9]+")

_Path = tuple[str | int, ...]


class Gradescope(LearningSystem):
    name = "Gradescope"

    def __init__(self, items: Sequence[Item], top: str) -> None:
        super().__init__(items, top)
        self._origins: dict[str, Origin] = {}
        for item in items:
            if item.parts[-1] != _METADATA or any(map(_FOLDER.fullmatch, item.parts)):
                continue
            depth = len(item.parts) - 1
            beside = {
                one.parts[depth] for one in items if one.parts[:-1][:depth] == item.parts[:-1]
            }
            if folders := set(filter(_FOLDER.fullmatch, beside)):
                self.records.add(item.shown)
                self._read_metadata(item, folders)

    def match(self, name: str) -> Origin | None:
        return self._origins.get(name)

    def _read_metadata(self, item: Item, folders: set[str]) -> None:
        people: dict[str, dict[object, dict[object, str]]] = defaultdict(lambda: defaultdict(dict))
        times = {}
        try:
            for path, value in _walk_yaml(
                read_bytes(item.path, MAX_INNER_BYTES) if item.path else b""
            ):
                if len(path) == 4 and path[1] == "submitters":
                    people[str(path[0])][path[2]][path[3]] = value
                elif path[1:] == ("created_at",):
                    times[path[0]] = _parse_time(value)
        except UsageError as error:
            self.notes.append(f"{item.shown} cannot be read: {error.message}")
        for folder in folders & people.keys():
            members = tuple(_identify(fields, folder) for fields in people[folder].values())
            name = " & ".join(member.name for member in members)
            ids = [member.id for member in members]
            self._origins[folder] = Origin(self.name, name, " & ".join(ids), members=members)
            if time := times.get(folder):
                self.times[(*item.parts[:-1], folder)] = time


def _identify(fields: dict[object, str], folder: str) -> Identity:
    ids = [fields[key] for key in ("sid", "email") if fields.get(key)]
    name = fields.get("name") or next(iter(ids), folder)
    return Identity(name, Gradescope.name, ids[0] if ids else folder, tuple(ids[1:]))


def _parse_time(text: str) -> datetime | None:
    """Ruby writes `2025-10-01 17:00:00.123456000 Z`."""
    try:
        return datetime.fromisoformat(re.sub(r"(\.[0-9]+)?( (?=[Z+-])|$)", "", text, count=1))
    except ValueError:
        return None


def _walk_yaml(data: bytes) -> Iterator[tuple[_Path, str]]:
    """Yields each value with the keys and indexes that lead to it.

    The file holds every autograder's output, and Ruby's own tags, so it is never built in memory.
    """
    import yaml

    path: list[str | int | None] = []  # None where a mapping waits for its next key
    anchors: dict[str | None, str] = {}
    try:
        for event in yaml.parse(data, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
                if len(path) > MAX_DEPTH:
                    raise UsageError(f"it is nested deeper than the limit of {MAX_DEPTH}")
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
            elif isinstance(event, yaml.NodeEvent) and path:
                if isinstance(event, yaml.ScalarEvent):
                    anchors[event.anchor] = event.value
                value = anchors.get(event.anchor, "")  # its own, or the one that it is an alias for
                if path[-1] is None:
                    path[-1] = value.lstrip(":")
                    continue
                yield tuple(key for key in path if key is not None), value
            if path:
                path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
    except yaml.YAMLError as error:
        raise UsageError(" ".join(str(error).split())) from None
