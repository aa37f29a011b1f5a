"""Words the constraints of the subtasks, as Markdown with formulas. This needs no extra."""

import re

from judge.model import Group, GroupBound, Problem
from judge.statements.words import Words


def list_subtasks(problem: Problem) -> list[Group]:
    """Groups that give no points, such as the samples, are no subtasks."""
    return [group for group in problem.groups if group.name and group.points]


def has_constraints(problem: Problem) -> bool:
    """Tells whether the spec says of any group what its constraints are."""
    return any(group.bounds or group.description for group in problem.groups)


def describe_subtask(problem: Problem, group: Group, words: Words) -> str:
    parts = [f"${_show_bound(bound)}$" for bound in group.bounds]
    if group.description:
        parts.append(" ".join(group.description.split()))
    if not parts and not group.validators and has_constraints(problem):
        parts.append(words["unconstrained"])
    if group.scoring == "each" and len(group.tests) > 1:
        parts.append(words["each_test"])
    return "; ".join(parts)


def _show_bound(bound: GroupBound) -> str:
    name, low, high = _show_name(bound.name), _show_number(bound.low), _show_number(bound.high)
    if low and low == high:
        return f"{name} = {low}"
    if not high:
        return rf"{name} \ge {low}"
    return rf"{low} \le {name} \le {high}" if low else rf"{name} \le {high}"


def _show_name(name: str) -> str:
    """`n`, `a_i`, `a[i]` and `x1` are set as variables, and any other name as text."""
    if found := re.fullmatch(r"([A-Za-z])(?:_([A-Za-z0-9]{1,2})|\[(\w)\]|([0-9]))?", name):
        index = found[2] or found[3] or found[4]
        return f"{found[1]}_{{{index}}}" if index else name
    escaped = re.sub(r"([#%&_{}])", r"\\\1", re.sub(r"[\\^~$]", " ", name))
    return rf"\text{{{escaped}}}"


def _show_number(number: str) -> str:
    """Writes 200000 as 2·10^5, and other long numbers in groups of three digits."""
    if found := re.fullmatch(r"(-?)([1-9])(0{5,})", number):
        sign, digit, zeros = found.groups()
        factor = "" if digit == "1" else rf"{digit} \cdot "
        return f"{sign}{factor}10^{{{len(zeros)}}}"
    if re.fullmatch(r"-?[0-9]{5,100}", number):
        return f"{int(number):,}".replace(",", r"\,")
    return number
