"""Asks the validators about inputs that the audit has made, and about the bounds that they name."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from checkers.reader import Bound
from judge.audit.context import AuditContext
from judge.core.execution.jobs import Validate
from judge.core.judging.cases import validate_input
from judge.errors import JudgeError
from judge.model import Case, Tool


def is_valid(context: AuditContext, text: bytes, like: Case | None = None) -> bool:
    """In a package, the validators may differ by test: those of the case `like` are asked."""
    context.progress.advance()
    problem = context.problem.for_test(like.test) if like else context.problem
    with suppress(JudgeError):  # a crash lets nothing through
        return not validate_input(context.runner, problem, context.store.add(text))
    return False


def collect_bounds(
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
    return collect_bounds(context, pairs)
