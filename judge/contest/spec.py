"""Reads contest.yaml."""

import os
import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct

from judge.contest.times import parse_duration, parse_moment
from judge.errors import Place, UsageError
from judge.files.reading import find, missing_error
from judge.files.values import read_settings
from judge.files.yamltree import Node
from judge.languages.programs import MAX_SOURCE_BYTES
from judge.model import MIB, Problem
from judge.units import parse_bytes, show_bytes

SPEC_NAMES = ("contest.yaml", "contest.yml")
DATA_FOLDER = "contest-data"
"""Beside the spec, it holds a folder for each contest's data."""
MAX_PROBLEMS = 200

Scoring = Literal["icpc", "points", "subtasks"]
Audience = Literal["public", "contestants", "organiser"]

_KEYS = (
    *("id", "name", "problems", "scoring", "penalty", "start", "duration", "freeze"),
    *("languages", "registration", "scoreboard", "limits"),
)
_MAX_OUTPUTS_BYTES = 256 * MIB
_ID = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?")
"""The Contest API allows no other."""


class ContestLimits(Struct, frozen=True):
    submissions_per_minute: int = 10
    source_bytes: int = 256 * 1024
    outputs_bytes: int = 16 * MIB
    """Of what is sent for an output-only task."""

    def choose_size(self, problem: Problem) -> int:
        """Returns how many bytes a submission to it may have."""
        return self.outputs_bytes if problem.takes_outputs else self.source_bytes


class Plan(Struct, frozen=True):
    """The times that the spec gives. The organiser may depart from them later."""

    start: datetime | None = None
    duration: timedelta | None = None
    freeze: timedelta | None = None

    @property
    def is_practice(self) -> bool:
        return not self.start and not self.duration

    @property
    def usual_scoring(self) -> Scoring:
        return "icpc" if self.duration else "points"


class Contest(Struct, frozen=True):
    id: str
    name: str
    folder: Path
    """Where relative paths start."""
    problems: dict[str, Place | None]
    """Ids or paths, each with the line that names it."""
    plan: Plan = Plan()
    scoring: Scoring | None = None
    penalty_minutes: int = 20
    languages: dict[str, Place] = {}
    """Empty for all that work."""
    is_registration_open: bool = False
    scoreboard: Audience | None = None
    limits: ContestLimits = ContestLimits()

    @property
    def is_made_up(self) -> bool:
        """Whether there is no file, and so no order of the problems that anyone has chosen."""
        return not any(self.problems.values())

    def choose_scoring(self, plan: Plan) -> Scoring:
        return self.scoring or plan.usual_scoring

    def choose_audience(self, scoring: Scoring) -> Audience:
        """A course's scoreboard is its students' marks."""
        is_open = scoring == "icpc" or self.is_registration_open
        return self.scoreboard or ("public" if is_open else "contestants")


def read_contest(path: Path, encoding: str = "") -> Contest:
    """`path` is the spec, or its folder."""
    if path.is_dir():
        path = find(path, *SPEC_NAMES) or path / SPEC_NAMES[0]
    if not path.exists():
        raise missing_error(path, "contest")
    fields = read_settings(path, encoding).fields("a contest", _KEYS)
    fields = {key: node for key, node in fields.items() if node.value is not None}
    if "id" not in fields or not (problems := _read_names(fields, "problems")):
        hint = "write `id: autumn` and `problems: [knight, cards]`"
        raise UsageError("a contest needs an id and problems", Place(str(path)), hint)
    if len(problems) > MAX_PROBLEMS:
        fields["problems"].fail(f"there are more problems than the limit of {MAX_PROBLEMS}")
    id, plan = fields["id"].parse_with("id", _parse_id), _read_plan(fields)
    given: dict[str, Any] = {}
    for key, choices in (("scoring", Scoring), ("scoreboard", Audience)):
        if node := fields.get(key):
            given[key] = node.choice(key, get_args(choices))
    if node := fields.get("penalty"):
        if given.get("scoring", plan.usual_scoring) != "icpc":
            node.fail("only `scoring: icpc` has a penalty")
        given["penalty_minutes"] = node.parse_with("penalty", _parse_minutes)
    if node := fields.get("registration"):
        given["is_registration_open"] = node.choice("registration", ("open", "closed")) == "open"
    if node := fields.get("limits"):
        given["limits"] = _read_limits(node)
    name = fields["name"].text("name") if "name" in fields else id
    folder = Path(os.path.abspath(path)).parent
    languages = {id.lower(): place for id, place in _read_names(fields, "languages").items()}
    return Contest(id, name, folder, dict(problems), plan, languages=languages, **given)


def _read_names(fields: dict[str, Node], key: str) -> dict[str, Place]:
    names: dict[str, Place] = {}
    if key not in fields:
        return names
    for node in fields[key].items():
        if (name := node.text(f"each of {key}")) in names:
            node.fail(f"{name} is listed twice")
        names[name] = node.place
    return names


def _read_plan(fields: dict[str, Node]) -> Plan:
    start = duration = freeze = None
    if node := fields.get("start"):
        start = node.parse_with("start", parse_moment)
    if node := fields.get("duration"):
        duration = node.parse_with("duration", parse_duration)
        if not duration:
            node.fail("the duration is zero", "leave it out for a contest that never ends")
    if node := fields.get("freeze"):
        freeze = node.parse_with("freeze", parse_duration) or None
        if freeze and (not duration or freeze > duration):
            node.fail("the freeze is the last part of the duration, and must fit in it")
    return Plan(start, duration, freeze)


def _read_limits(node: Node) -> ContestLimits:
    fields = node.fields("limits", ("submissions_per_minute", "source", "outputs"))
    given = {}
    if rate := fields.get("submissions_per_minute"):
        given["submissions_per_minute"] = rate.parse_with("submissions_per_minute", _parse_count)
    for key, max_bytes in (("source", MAX_SOURCE_BYTES), ("outputs", _MAX_OUTPUTS_BYTES)):
        if size := fields.get(key):
            given[f"{key}_bytes"] = size.parse_with(key, parse_bytes)
            if given[f"{key}_bytes"] > max_bytes:
                size.fail(f"{key} can be {show_bytes(max_bytes)} at most")
    return ContestLimits(**given)


def _parse_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError(f"{text!r} will not do: write up to 36 Latin letters, digits and dashes")
    return text


def _parse_count(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise ValueError(f"{text} is not a whole number from 1 up")
    return int(text)


def _parse_minutes(text: str) -> int:
    minutes, rest = divmod(parse_duration(text), timedelta(minutes=1))
    if rest:
        raise ValueError(f"{text} is not a whole number of minutes")
    return minutes
