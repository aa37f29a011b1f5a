"""Finds the named bounds that no test reaches: the problem's, and each group's."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from checkers.reader import Bound
from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.core.execution.jobs import Validate
from judge.model import Case, Group, Tool

_ENDS = ("minimum", "maximum")


def audit(context: AuditContext) -> Iterator[Finding]:
    problem = context.problem
    bounds = collect_problem_bounds(context)
    for name, reports in bounds.items():
        for end in _ENDS:
            yield from _report_if_unreached(context, name, end, reports)
    for group in problem.groups:
        yield from _audit_group(context, group)
    if problem.has_subtasks and any(tool.protocol == "testlib" for tool in problem.validators):
        context.skip_part("a testlib validator does not tell which bounds a group tightens")
    if bounds:
        return
    reason = "the problem has no validator"
    if context.has_validator:
        reason = "the validator names no bounds, as @validator and testlib can"
    if any(group.validators for group in problem.groups):
        context.skip_part(reason)
    else:
        context.skip(reason)


def _collect_bounds(
    context: AuditContext, pairs: Iterable[tuple[Tool, Case]]
) -> dict[str, list[Bound]]:
    """Runs each validator on its case, and returns all that they report of each named bound."""
    jobs = (
        Validate(validator, case.input, asks_bounds=validator.protocol == "testlib")
        for validator, case in pairs
    )
    reports: dict[str, list[Bound]] = defaultdict(list)
    for validation in context.runner.map(context.runner.run, jobs):
        for name, bound in validation.bounds.items():
            reports[name].append(bound)
    return dict(reports)


def collect_problem_bounds(context: AuditContext) -> dict[str, list[Bound]]:
    pairs = (
        (validator, case)
        for case in context.cases
        for validator in context.problem.for_test(case.test).validators
    )
    return _collect_bounds(context, pairs)


def _audit_group(context: AuditContext, group: Group) -> Iterator[Finding]:
    """A group answers for the ends that it tightens, and for the bounds of its own validator."""
    cases = context.cases_in(group)
    shared = [validator.program for validator in context.problem.validators]
    tightened = {(bound.name, "minimum") for bound in group.bounds if bound.low}
    tightened |= {(bound.name, "maximum") for bound in group.bounds if bound.high}
    for validator in group.validators:
        is_own = validator.program not in shared
        if not is_own and validator.protocol != "api":
            continue
        bounds = _collect_bounds(context, ((validator, case) for case in cases))
        for name, reports in bounds.items():
            for end in _ENDS:
                if is_own or (name, end) in tightened:
                    yield from _report_if_unreached(context, name, end, reports, group.name)


def _report_if_unreached(
    context: AuditContext, name: str, end: str, reports: Sequence[Bound], group: str = ""
) -> Iterator[Finding]:
    if end == "minimum":
        values = {report.low for report in reports if report.low is not None}
        is_reached = any(report.low_reached for report in reports)
    else:
        values = {report.high for report in reports if report.high is not None}
        is_reached = any(report.high_reached for report in reports)
    if not values or is_reached:
        return
    # A bound that depends on other values has no one number to name.
    is_fixed = len(values) == 1 and math.isfinite(*values)
    what = f"= {_format_number(*values)}" if is_fixed else f"at its {end}"
    where = f" of the group {group}" if group else ""
    fix = f"add a test at this {end}, or tighten the bound"
    yield context.make_finding("warning", f"no test{where} has {name} {what}", fix)


def _format_number(value: float) -> str:
    return str(int(value) if value == int(value) else value)
