"""Reads a testset's groups, with their points and dependencies."""

from xml.etree.ElementTree import Element

from judge.model import Group
from judge.problems.package.groups import sort_by_needs
from judge.problems.polygon.descriptor import Descriptor


def read_groups(xml: Descriptor, testset: Element, tests: dict[str, Element]) -> tuple[Group, ...]:
    described = {group.get("name", ""): group for group in testset.findall("groups/group")}
    members: dict[str, dict[str, float]] = {}
    for name, test in tests.items():
        group_name = test.get("group") or "tests"
        members.setdefault(group_name, {})[name] = xml.parse_number(test.get("points"), 0)
    groups = [
        _read_group(xml, name, points, described.get(name, Element("group")))
        for name, points in members.items()
    ]
    if not any(group.points for group in groups):
        return (Group("", tuple(tests), 100, "pass"),)
    return tuple(sort_by_needs(groups, xml.place))


def _read_group(xml: Descriptor, name: str, points: dict[str, float], about: Element) -> Group:
    needs = tuple(need.get("group", "") for need in about.findall("dependencies/dependency"))
    if xml.read_choice(about, "points-policy", ("each-test", "complete-group")) == "each-test":
        return Group(name, tuple(points), sum(points.values()), "each", needs, points)
    total = xml.parse_number(about.get("points"), 0) or sum(points.values())
    return Group(name, tuple(points), total, "all", needs)
