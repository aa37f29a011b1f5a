"""Reads Hydro's subtasks, or finds them from the tests' names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.reading import natural_sort_key
from judge.files.yamltree import Fields, Node
from judge.problems.package import Package

_CASE_KEYS = ("input", "output", "time", "memory", "score", "id")
_SUBTASK_KEYS = ("cases", "type", "time", "memory", "score", "id", "if")
_INPUT_NAMES = (
    r"(?a)(?P<stem>[\w.-]*?(?:(?P<subtask>\d+)[-_])?(?P<case>\d+))"
    r"\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)",
    r"(?P<stem>\D*)\.(?:in|IN)(?P<ending>(?P<case>\d+))",
    r"(?P<stem>\D*(?P<subtask>\d+)[-_](?P<case>\d+))\.(?:in|IN)",
    r"(?P<stem>(?P<case>\d+)[-_].*)\.(?:in|IN)",
)
"""Hydro takes only these for inputs, where the configuration lists none."""
_ANSWER_ENDINGS = ("out", "OUT", "out.txt", "OUT.TXT", "ans", "ANS", "ans.txt", "ANS.TXT")


class ListedSubtask(NamedTuple):
    fields: Fields
    cases: list[Fields]
    place: Place


def read_subtasks(
    package: Package, data: Path, config: Fields, place: Place
) -> list[ListedSubtask]:
    listed = [_read_listed(package, node) for node in config.read_items("subtasks")]
    if config.read_items("cases"):
        whole = {"cases": config["cases"], "type": Node("sum", place)}
        listed = [_read_listed(package, Node(whole, place))]
    if not any(subtask.cases for subtask in listed):
        listed = _find_subtasks(package, data, listed, place)
    if all("id" in subtask.fields for subtask in listed):
        listed.sort(key=lambda subtask: subtask.fields.read_number("id", 0))
    return listed


def _read_listed(package: Package, node: Node) -> ListedSubtask:
    fields = package.read_section(node, "a subtask", _SUBTASK_KEYS)
    cases = [
        package.read_section(case, "a case", _CASE_KEYS) for case in fields.read_items("cases")
    ]
    if all("id" in case for case in cases):
        cases.sort(key=lambda case: case.read_number("id", 0))
    return ListedSubtask(fields, cases, node.place)


def _find_subtasks(
    package: Package, data: Path, listed: list[ListedSubtask], place: Place
) -> list[ListedSubtask]:
    """2-1.in is a test of subtask 2, which then scores as its worst test does."""
    folders = (data, data / "input", data / "output")
    paths = (path for folder in folders for path in package.list_folder(folder))
    files = {path.relative_to(data).as_posix() for path in paths if path.is_file()}
    subtasks = {read_id(one.fields["id"]): one for one in listed if "id" in one.fields}
    for input in sorted(files, key=natural_sort_key):
        found = next(filter(None, (re.fullmatch(pattern, input) for pattern in _INPUT_NAMES)), None)
        answer = found and next((name for name in _name_answers(found) if name in files), None)
        if not found or not answer:
            continue
        number = found.groupdict().get("subtask")
        id = str(int(number or 1))
        if id not in subtasks:
            settings = {"id": id, "type": "min" if number else "sum"}
            subtasks[id] = ListedSubtask(_as_fields(settings, place), [], place)
        case = {"input": input, "output": answer, "id": found["case"]}
        subtasks[id].cases.append(_as_fields(case, place))
    if not any(subtask.cases for subtask in subtasks.values()):
        hint = "list them under `cases:`, or name them 1.in and 1.out, 2.in and so on"
        raise UsageError("Hydro would find no tests here", place, hint)
    for subtask in subtasks.values():
        subtask.cases.sort(key=lambda case: case.read_number("id", 0))
    return list(subtasks.values())


def _name_answers(input: re.Match[str]) -> Iterator[str]:
    """Yields the names under which Hydro looks for an input's answer, in its order."""
    stem, number = input["stem"], input.groupdict().get("ending")
    renamed = stem.replace("input", "output").replace("INPUT", "OUTPUT")
    endings = [word + number for word in ("ou", "OU", "out", "OUT")] if number else _ANSWER_ENDINGS
    for ending in endings:
        yield f"{stem}.{ending}"
        yield f"{renamed}.{ending}"
    if "input" in stem:
        yield f"{renamed}.txt"


def read_id(node: Node) -> str:
    return node.text("a subtask's id").lstrip("0") or "0"


def _as_fields(values: dict[str, str], place: Place) -> Fields:
    return Fields((key, Node(value, place)) for key, value in values.items())
