"""Reads the `groups:` of problem.yaml: subtasks, with the rules that their tests must keep."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Literal, cast

from msgspec.structs import replace

from judge.errors import UsageError, suggest_spelling
from judge.files.yamltree import Node
from judge.model import Group, GroupBound, Test, Tool
from judge.problems.native.testlist import TestList
from judge.units import parse_amount

GROUP_KEYS = ("tests", "points", "needs", "scoring", "bounds", "validator", "description")

_BOUND = re.compile(
    r"(?P<sign>[-+]?)(?P<digits>[0-9]{1,100}(\.[0-9]{1,100})?)(e(?P<power>[-+]?[0-9]{1,3}))?"
)
_POWER_OF_TEN = re.compile(r"(?:(?<=[0-9])\*|(?P<alone>(?<![0-9.])))10(?:\^|\*\*)")


def read_groups(
    node: Node,
    tests: TestList,
    validators: Sequence[Tool],
    load_validators: Callable[[Node], tuple[Tool, ...]],
    scoring: Literal["all", "each"],
) -> tuple[Group, ...]:
    """`validators` are the problem's own, and `scoring` is the default."""
    groups: dict[str, Group] = {}
    for name, child in node.fields("groups").items():
        fields = child.fields(f"the group {name}", GROUP_KEYS)
        if not name or "tests" not in fields or not (names := tests.add(fields["tests"])):
            raise UsageError(f"the group {name} has no tests", child.key_place)
        group = _read_scoring(Group(name, names, scoring=scoring), fields, groups)
        own = load_validators(fields["validator"]) if "validator" in fields else ()
        groups[name] = _add_rules(group, fields, validators, own)
    if not groups:
        node.fail("the problem has no groups")
    return tuple(groups.values())


def note_missing_points(node: Node, groups: Sequence[Group], tests: TestList) -> list[str]:
    """A group whose `points` were forgotten would silently count for nothing."""
    if not any(group.points for group in groups):
        return []
    return [
        f"the group {group.name} has secret tests and no points; write `points: 0` if that is meant"
        for group, child in zip(groups, node.fields("groups").values(), strict=False)
        if "points" not in child.fields("the group")
        and not all(tests.tests[name].sample for name in group.tests)
    ]


def hold_to_groups(tests: Iterable[Test], groups: Sequence[Group]) -> tuple[Test, ...]:
    """Tells each test which of its groups have rules for it."""
    strict_groups: dict[str, list[str]] = defaultdict(list)
    for group in groups:
        for name in group.tests if group.validators else ():
            strict_groups[name].append(group.name)
    return tuple(replace(test, held_to=tuple(strict_groups[test.name])) for test in tests)


def _read_scoring(group: Group, fields: dict[str, Node], earlier: dict[str, Group]) -> Group:
    needs: list[str] = []
    for need in fields["needs"].items() if "needs" in fields else ():
        if (needed := need.text("needs")) not in earlier:
            need.fail(
                f"{group.name} needs {needed}, which is not a group above it",
                suggest_spelling(needed, earlier),
            )
        needs += [*earlier[needed].needs, needed]
    scoring = (
        fields["scoring"].choice("scoring", ("all", "each"))
        if "scoring" in fields
        else group.scoring
    )
    return replace(
        group,
        points=fields["points"].parse_with("points", parse_amount) if "points" in fields else 0,
        scoring=cast(Literal["all", "each"], scoring),
        needs=tuple(name for name in earlier if name in needs),
        description=fields["description"].text("description") if "description" in fields else "",
    )


def _add_rules(
    group: Group, fields: dict[str, Node], shared: Sequence[Tool], own: Sequence[Tool]
) -> Group:
    nodes = fields["bounds"].fields("bounds") if "bounds" in fields else {}
    bounds = tuple(_read_bound(name, node) for name, node in nodes.items())
    if bounds and not any(validator.protocol == "api" for validator in (*shared, *own)):
        raise UsageError(
            "bounds tighten those of a Python @validator, and there is none",
            fields["bounds"].key_place,
            f"add `validator: validator.py`; a testlib validator gets --group {group.name} instead",
        )
    arguments = {
        "api": tuple(word for bound in bounds for word in (bound.name, bound.low, bound.high)),
        "testlib": ("--group", group.name),
    }
    tightened = [validator for validator in shared if arguments.get(validator.protocol)]
    validators = tuple(
        replace(validator, args=arguments.get(validator.protocol, ()))
        for validator in (*tightened, *own)
    )
    return replace(group, bounds=bounds, validators=validators)


def _read_bound(name: str, node: Node) -> GroupBound:
    what = f"the bound on {name}"
    if node.value is None and name.isdigit():
        node.fail("a comma ends a bound", "write 1000 or 1_000, not 1,000")
    if not isinstance(node.value, list):
        return GroupBound(name, "", node.parse_with(what, _parse_bound), node.key_place)
    if len(node.value) != 2:
        node.fail(f"{what} has {len(node.value)} values", "write a maximum, or [minimum, maximum]")
    low, high = (end.parse_with(what, _parse_bound) for end in node.value)
    if Decimal(low) > Decimal(high):
        node.fail(f"{what} has a minimum of {low}, above its maximum of {high}")
    return GroupBound(name, low, high, node.key_place)


def _parse_bound(text: str) -> str:
    """Returns the number in plain decimal notation."""
    compact = re.sub(r"[\s_]", "", text.lower())
    scientific = _POWER_OF_TEN.sub(lambda found: "e" if found["alone"] is None else "1e", compact)
    if not _BOUND.fullmatch(scientific):
        raise ValueError(f"cannot read {text!r}: write a number like 100, 2e5 or 2*10^5")
    return f"{Decimal(scientific):f}"
