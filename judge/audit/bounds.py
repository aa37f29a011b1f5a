"""Finds the bounds that the statement disputes, and the named ones that no test reaches."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from judge.audit.context import AuditContext
from judge.audit.statement import find_disagreements
from judge.core.execution.jobs import ReportedBound, Validate
from judge.inputs.probe.limits import UP
from judge.model import Case, Group, Tool

_FIX = "add a test at this {}, or tighten the bound"


def audit(context: AuditContext) -> None:
    problem = context.problem
    disputed = set()
    for name, direction, message, input in find_disagreements(context):
        example = {"input": input.encode()} if input else {}
        context.report("warning", message, "correct the statement or the validator", **example)
        disputed.add((name.lower(), "maximum" if direction == UP else "minimum"))
    bounds = collect_problem_bounds(context)
    for name, end, what in _find_unreached(bounds):
        if (name.lower(), end) not in disputed:
            context.report("warning", f"no test has {name} {what}", _FIX.format(end))
    for group in problem.groups:
        _audit_group(context, group)
    if problem.has_subtasks and any(tool.protocol == "testlib" for tool in problem.validators):
        context.skip("a testlib validator does not tell which bounds a group tightens", partly=True)
    if not bounds:
        reason = "the problem has no validator"
        if context.has_validator:
            reason = "the validator names no bounds, as @validator and testlib can"
        context.skip(reason, partly=any(group.validators for group in problem.groups))


def _collect_bounds(
    context: AuditContext, pairs: Iterable[tuple[Tool, Case]]
) -> dict[str, list[ReportedBound]]:
    """Runs each validator on its case, and returns all that they report of each named bound."""
    jobs = (
        Validate(validator, case.input, asks_bounds=validator.protocol == "testlib")
        for validator, case in pairs
    )
    reports: dict[str, list[ReportedBound]] = defaultdict(list)
    for validation in context.runner.map(context.runner.run, jobs):
        for name, bound in validation.bounds.items():
            reports[name].append(bound)
    return reports


def collect_problem_bounds(context: AuditContext) -> dict[str, list[ReportedBound]]:
    pairs = (
        (validator, case)
        for case in context.cases
        for validator in context.problem.for_test(case.test).validators
    )
    return _collect_bounds(context, pairs)


def _audit_group(context: AuditContext, group: Group) -> None:
    """A group answers for the ends that it tightens, and for the bounds of its own validator."""
    names = set(group.tests)
    cases = [case for case in context.cases if case.test.name in names]
    shared = [validator.program for validator in context.problem.validators]
    tightened = {(bound.name, "minimum") for bound in group.bounds if bound.low}
    tightened |= {(bound.name, "maximum") for bound in group.bounds if bound.high}
    for validator in group.validators:
        is_own = validator.program not in shared
        if is_own or validator.protocol == "api":
            bounds = _collect_bounds(context, ((validator, case) for case in cases))
            for name, end, what in _find_unreached(bounds):
                if is_own or (name, end) in tightened:
                    message = f"no test of the group {group.name} has {name} {what}"
                    context.report("warning", message, _FIX.format(end))


def _find_unreached(bounds: dict[str, list[ReportedBound]]) -> Iterator[tuple[str, str, str]]:
    """Yields a bound's name, its end, and words for the value there."""
    for name, reports in bounds.items():
        lows = [(one.low, one.low_reached) for one in reports if one.low is not None]
        highs = [(one.high, one.high_reached) for one in reports if one.high is not None]
        for end, seen in (("minimum", lows), ("maximum", highs)):
            if seen and not any(is_reached for _, is_reached in seen):
                earlier = {one: bounds[one] for one in takewhile(name.__ne__, bounds)}
                yield name, end, _describe_end(end, [value for value, _ in seen], earlier)


def _describe_end(end: str, values: list[float], earlier: dict[str, list[ReportedBound]]) -> str:
    """`values` has the bound in each test. One that depends on other values is no one number."""
    value, *others = set(values)
    for name, reports in earlier.items():
        if [one.first for one in reports] == values and (others or abs(value) > 1):
            return f"= {name}"
    if others or not math.isfinite(value):
        return f"at its {end}"
    return f"= {int(value) if value == int(value) else value}"
