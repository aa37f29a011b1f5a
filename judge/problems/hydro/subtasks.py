"""Reads Hydro's subtasks, or finds them from the tests' names, and shares out the points."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.reading import natural_sort_key
from judge.files.values import Fields, read_choice, read_items, read_number
from judge.files.yamltree import Node
from judge.problems.package import Package, read_fields

_FULL_SCORE = 100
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


class ScoredCase(NamedTuple):
    fields: Fields
    """Its own, over those of its subtask and of the problem."""
    points: float


class ScoredSubtask(NamedTuple):
    id: str
    is_sum: bool
    points: float
    cases: list[ScoredCase]
    needs: tuple[str, ...]
    place: Place


class _Listed(NamedTuple):
    fields: Fields
    cases: list[Fields]
    place: Place


def read_subtasks(
    package: Package, data: Path, config: Fields, place: Place
) -> list[ScoredSubtask]:
    listed = [_read_listed(package, node) for node in read_items(config, "subtasks")]
    if read_items(config, "cases"):
        whole = {"cases": config["cases"], "type": Node("sum", place)}
        listed = [_read_listed(package, Node(whole, place))]
    if not any(subtask.cases for subtask in listed):
        listed = _find_subtasks(package, data, listed, place)
    if all("id" in subtask.fields for subtask in listed):
        listed.sort(key=lambda subtask: read_number(subtask.fields, "id", 0))
    limits = {key: config[key] for key in ("time", "memory") if key in config}
    shares = _share_out(_FULL_SCORE, [subtask.fields for subtask in listed])
    return [
        _score_subtask(package, subtask, number, points, limits)
        for number, (subtask, points) in enumerate(zip(listed, shares, strict=True), 1)
    ]


def _read_listed(package: Package, node: Node) -> _Listed:
    fields = read_fields(node, "a subtask")
    package.check_keys(fields, _SUBTASK_KEYS, is_all_judging=True)
    cases: list[Fields] = [read_fields(case, "a case") for case in read_items(fields, "cases")]
    for case in cases:
        package.check_keys(case, _CASE_KEYS, is_all_judging=True)
    if all("id" in case for case in cases):
        cases.sort(key=lambda case: read_number(case, "id", 0))
    return _Listed(fields, cases, node.place)


def _find_subtasks(
    package: Package, data: Path, listed: list[_Listed], place: Place
) -> list[_Listed]:
    """2-1.in is a test of subtask 2, which then scores as its worst test does."""
    folders = (data, data / "input", data / "output")
    paths = (path for folder in folders for path in package.list_folder(folder))
    files = {path.relative_to(data).as_posix() for path in paths if path.is_file()}
    subtasks = {_read_id(one.fields["id"]): one for one in listed if "id" in one.fields}
    for input in sorted(files, key=natural_sort_key):
        found = next(filter(None, (re.fullmatch(pattern, input) for pattern in _INPUT_NAMES)), None)
        answer = found and next((name for name in _name_answers(found) if name in files), None)
        if not found or not answer:
            continue
        number = found.groupdict().get("subtask")
        id = str(int(number or 1))
        if id not in subtasks:
            settings = {"id": id, "type": "min" if number else "sum"}
            subtasks[id] = _Listed(_as_fields(settings, place), [], place)
        case = {"input": input, "output": answer, "id": found["case"]}
        subtasks[id].cases.append(_as_fields(case, place))
    if not any(subtask.cases for subtask in subtasks.values()):
        hint = "list them under `cases:`, or name them 1.in and 1.out, 2.in and so on"
        raise UsageError("Hydro would find no tests here", place, hint)
    for subtask in subtasks.values():
        subtask.cases.sort(key=lambda case: read_number(case, "id", 0))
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


def _score_subtask(
    package: Package, listed: _Listed, number: int, points: float, limits: Fields
) -> ScoredSubtask:
    fields = listed.fields
    id = _read_id(fields["id"]) if "id" in fields else str(number)
    if not listed.cases:
        raise UsageError(f"subtask {id} has no tests", listed.place)
    kind = read_choice(fields, "type", ("min", "sum", "max"), "min")
    if kind == "max" and len(listed.cases) > 1:
        raise package.refuse("a subtask that scores as its best test does", fields["type"].place)
    if kind == "sum":
        shares = list(_share_out(points, listed.cases))
    else:
        shares = [read_number(case, "score", 0) or points for case in listed.cases]
    inherited = {**limits, **{key: fields[key] for key in ("time", "memory") if key in fields}}
    cases = zip(listed.cases, shares, strict=True)
    return ScoredSubtask(
        id=id,
        is_sum=kind != "min",
        points=min(points, *shares) if kind == "min" else sum(shares),
        cases=[ScoredCase({**inherited, **case}, share) for case, share in cases],
        needs=tuple(map(_read_id, read_items(fields, "if"))),
        place=listed.place,
    )


def _share_out(total: float, parts: Sequence[Fields]) -> Iterator[float]:
    """Parts with no score, or a score of 0, share what is left. The last get the odd points."""
    stated = [read_number(part, "score", 0) for part in parts]
    waiting = stated.count(0)
    base, odd = divmod(max(0, total - math.fsum(stated)), waiting or 1)
    for score in stated:
        if score:
            yield score
        else:
            yield base + 1 if waiting <= odd else base
            waiting -= 1


def _read_id(node: Node) -> str:
    return node.text("a subtask's id").lstrip("0") or "0"


def _as_fields(values: dict[str, str], place: Place) -> Fields:
    return {key: Node(value, place) for key, value in values.items()}
