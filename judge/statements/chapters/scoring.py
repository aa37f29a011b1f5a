"""The table of subtasks and the rule of an objective, from the problem's spec."""

import re

from judge.model import Group, GroupBound, Problem
from judge.scores import show_score
from judge.statements.parsing.cleaning import clean
from judge.statements.parsing.markdown import read_phrase
from judge.statements.source import StatementSource
from judge.statements.tree import Node, make, make_formula, make_table, make_text
from judge.statements.words import Words


def describe_objective(problem: Problem, words: Words) -> list[Node]:
    return [make("Para", make_text(words[problem.objective]))] if problem.objective else []


def has_constraints(problem: Problem) -> bool:
    """Tells whether the spec says of any group what its constraints are."""
    return any(group.bounds or group.description for group in problem.groups)


def tabulate_subtasks(source: StatementSource, problem: Problem, words: Words) -> list[Node]:
    """Groups that give no points, such as the samples, are no subtasks."""
    groups = [group for group in problem.groups if group.name and group.points]
    if not groups:
        return []
    names = {group.name for group in groups}
    is_described = has_constraints(problem)
    if len(groups) == 1 and not is_described:
        return []
    needs = [", ".join(name for name in group.needs if name in names) for group in groups]
    columns = [
        ("subtask", "Center", [make_text(group.name.removeprefix("secret/")) for group in groups]),
        ("points", "Center", [make_text(show_score(group.points)) for group in groups]),
    ]
    constraints = [_describe_group(source, group, is_described, words) for group in groups]
    if any(constraints):
        columns.append(("constraints", "Left", constraints))
    if any(needs):
        columns.append(
            ("needs", "Left", [make_text(need.replace("secret/", "")) for need in needs])
        )
    titles, alignments, cells = zip(*columns, strict=True)
    rows = [list(row) for row in zip(*cells, strict=True)]
    return [make_table([words[title] for title in titles], list(alignments), rows)]


def _describe_group(
    source: StatementSource, group: Group, is_described: bool, words: Words
) -> list[Node]:
    parts = [[make_formula(_show_bound(bound))] for bound in group.bounds]
    if group.description:
        parts.append(clean(source, read_phrase(source, group.description)))
    if not parts and group.validators:
        source.warn(f"the subtask {group.name} has a validator, but no description to show")
    elif not parts and is_described:
        parts.append(make_text(words["unconstrained"]))
    if group.scoring == "each" and len(group.tests) > 1:
        parts.append(make_text(words["each_test"]))
    joined: list[Node] = []
    for part in parts:
        if joined:
            joined += make_text("; ")
        joined += part
    return joined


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
    escaped = re.sub(r"([#$%&_{}])", r"\\\1", re.sub(r"[\\^~]", " ", name))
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
