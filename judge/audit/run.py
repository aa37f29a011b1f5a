"""Audits one problem, a check at a time."""

from collections.abc import Iterator

from judge.audit import bounds, checker, generators, limits, tests, validator
from judge.audit.context import AuditContext
from judge.audit.mutants import Mutation
from judge.core.runner import Runner
from judge.model import Case, Problem
from judge.model.findings import Finding, MutantTally, Skip


class Audit:
    """`mutants` is how many to make of each right solution, if not the usual number."""

    def __init__(self, runner: Runner, problem: Problem, mutants: int | None) -> None:
        self._context = AuditContext(runner, problem)
        self._mutation = Mutation(self._context, mutants)

    @property
    def tally(self) -> MutantTally:
        return self._mutation.tally

    @property
    def skips(self) -> list[Skip]:
        """What the last check has left out."""
        return self._context.skips

    def run_check(self, name: str) -> list[Finding]:
        checks = {
            "checker": checker.audit,
            "validator": validator.audit,
            "bounds": bounds.audit,
            "generators": generators.audit,
            "tests": tests.audit,
            "limits": limits.audit,
        }
        self._context.begin(name)
        if name == "mutants":
            return list(self._mutation.audit())
        return list(checks[name](self._context))

    def find_closing_tests(self) -> Iterator[tuple[Case, str]]:
        """Yields tests that close the holes which the mutants have shown, each with its reason."""
        return self._mutation.find_closing_tests()
