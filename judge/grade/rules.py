"""Reads the rules of a class: names of files, weights, lateness and overrides."""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.dates import parse_date
from judge.files.values import read_settings
from judge.files.yamltree import Node
from judge.model import Solution
from judge.scores import as_fraction
from judge.units import counted, parse_amount

_KEYS = ("files", "weights", "late", "overrides")


class Lateness(NamedTuple):
    after: datetime | None = None
    penalty: float = 0
    """The share of the points that each day costs."""
    extensions: Mapping[str, datetime] = {}
    """The later deadlines of single contestants."""

    def count_days(self, solution: Solution) -> int:
        """Counts the days begun. Where the system says only that it is late, that is one."""
        extension = self.extensions.get(solution.contestant or "")
        if not (self.after and solution.sent_at):
            return int(solution.is_late and not extension)
        deadlines = filter(None, (self.after, extension))
        return min(_count_days_after(deadline, solution.sent_at) for deadline in deadlines)

    def keep_share(self, solution: Solution) -> Fraction:
        return max(Fraction(0), 1 - as_fraction(self.penalty) * self.count_days(solution))

    def describe(self, solution: Solution) -> str:
        late = "late"
        if self.after and solution.sent_at:
            late = f"{counted(self.count_days(solution), 'day')} late"
        return f"{late}: {float(100 * (1 - self.keep_share(solution))):.4g}% off"


class Override(NamedTuple):
    who: str
    points: dict[str, float]
    note: str
    place: Place
    extension: datetime | None = None


class ClassRules(NamedTuple):
    files: dict[str, list[str]] = {}
    weights: dict[str, float] = {}
    late: Lateness = Lateness()
    overrides: Sequence[Override] = ()


def read_rules(path: Path, problems: Sequence[str], encoding: str) -> ClassRules:
    fields = read_settings(path, encoding).fields("the rules", _KEYS)

    def by_problem(key: str) -> dict[str, Node]:
        return _key_by_problem(fields[key].fields(key), problems) if key in fields else {}

    overrides = fields["overrides"].fields("overrides") if "overrides" in fields else {}
    return ClassRules(
        {id: [name.text(id) for name in node.items()] for id, node in by_problem("files").items()},
        {id: node.parse_with(id, _parse_points) for id, node in by_problem("weights").items()},
        _read_lateness(fields["late"]) if "late" in fields else Lateness(),
        [_read_override(who, node, problems) for who, node in overrides.items()],
    )


def _key_by_problem(fields: dict[str, Node], problems: Sequence[str]) -> dict[str, Node]:
    """A problem's id may be written in any letter case."""
    by_id = {}
    for key, node in fields.items():
        if key.isdigit() and node.value is None:
            raise UsageError("a comma ends a value", node.key_place, "write 4.5, not 4,5")
        id = key if key in problems else Node(key, node.key_place).choice("problem", problems)
        if id in by_id:
            raise UsageError(f"the problem {id} is repeated", node.key_place)
        by_id[id] = node
    return by_id


def _read_lateness(node: Node) -> Lateness:
    fields = node.fields("late", ("after", "penalty"))
    if "penalty" not in fields:
        node.fail("late needs a penalty", "write {after: 2026-03-01 23:59, penalty: 10%}")
    after = fields["after"].parse_with("after", _parse_deadline) if "after" in fields else None
    return Lateness(after, fields["penalty"].parse_with("penalty", _parse_percent))


def _read_override(who: str, node: Node, problems: Sequence[str]) -> Override:
    fields = dict(node.fields(f"the override for {who}"))
    note = fields.pop("note", None) if "note" not in problems else None
    extension = fields.pop("extension", None) if "extension" not in problems else None
    points = _key_by_problem(fields, problems)
    return Override(
        who,
        {id: value.parse_with(id, _parse_points) for id, value in points.items()},
        note.text("note") if note and note.value else "",
        node.key_place,
        extension.parse_with("extension", _parse_deadline) if extension else None,
    )


def _count_days_after(deadline: datetime, sent: datetime) -> int:
    """Counts by the clock on the wall, by which a day may have 23 or 25 hours.

    A time with no zone is in the deadline's, and a deadline with none in this machine's.
    """
    if sent.tzinfo:
        sent = sent.astimezone(deadline.tzinfo)
    delay = sent.replace(tzinfo=None) - deadline.replace(tzinfo=None)
    return max(0, math.ceil(delay / timedelta(days=1)))


def _parse_decimal(text: str) -> float:
    """Reads `7,5` too, but not `1,000`, which may be one or a thousand."""
    return parse_amount(re.sub(r",(?=[0-9]{1,2}$)", ".", text))


def _parse_points(text: str) -> float:
    if (points := _parse_decimal(text)) > 1e9:
        raise ValueError(f"{text} is more than the limit of 1,000,000,000 points")
    return points


def _parse_percent(text: str) -> float:
    if not text.endswith("%") or (percent := _parse_decimal(text[:-1].strip())) > 100:
        raise ValueError(f"write {text} as a percentage up to 100%, such as 10%")
    return percent / 100


def _parse_deadline(text: str) -> datetime:
    """The deadline's own minute is still in time, and so is its day if no time is given."""
    written = parse_date(text)
    return written.start + written.length - timedelta(seconds=1)
