"""What an audit has found. The fields are those of its JSON."""

from typing import Literal

from msgspec import Struct

from judge.errors import Error, JudgeError
from judge.model import Problem
from judge.stress.results import SavedTest

Severity = Literal["error", "warning"]


class Finding(Struct, frozen=True):
    """Something that the audit holds against a problem."""

    problem: str
    check: str
    severity: Severity
    message: str
    mend: str
    """How to fix it."""
    example: dict[str, str]
    """Short texts, by their labels."""


class Skip(Struct, frozen=True):
    """A check that the audit could not make, or a part of one."""

    problem: str
    check: str
    reason: str
    partly: bool = False


class MutantTally(Struct, frozen=True):
    total: int = 0
    killed: int = 0
    holes: int = 0
    undecided: int = 0


class AuditReport(Struct, frozen=True):
    isolation: str
    findings: list[Finding] = []
    skipped: list[Skip] = []
    mutants: dict[str, MutantTally] = {}
    """By the problem's id."""
    saved: list[str] = []
    """The paths of the tests that were added."""
    save_errors: list[Error] = []
    """Why each test that was to be saved is not."""


class AuditListener:
    """Is told of each step of an audit, which may take minutes."""

    def begin_problem(self, problem: Problem) -> None:
        pass

    def end_check(
        self, check: str, findings: list[Finding], skips: list[Skip], tally: MutantTally
    ) -> None:
        pass

    def end_problem(self, saved: list[SavedTest]) -> None:
        pass

    def fail_problem(self, error: JudgeError) -> None:
        """If this returns, the audit goes on with the next problem."""
        raise error
