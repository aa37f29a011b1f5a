"""Holds the problem under audit, with what every check needs."""

from collections.abc import Sequence

from judge.audit.findings import Finding, Severity, Skip
from judge.core.judging.cases import build_cases
from judge.core.judging.outcomes import compile_solution
from judge.core.judging.preparing import derive_time_limit
from judge.core.runner import Runner
from judge.model import Case, Expectation, Problem, Solution, Verdict

_MAX_DAMAGED_BYTES = 100_000


class AuditContext:
    def __init__(self, runner: Runner, problem: Problem) -> None:
        self.runner = runner
        self.problem = derive_time_limit(runner, problem)
        self.progress = runner.progress
        self.store = runner.store
        self.cases = build_cases(runner, problem)
        self.smallest_first = sorted(self.cases, key=lambda case: self.store.size(case.input))
        self.check = ""
        self.findings: list[Finding] = []
        self.skips: list[Skip] = []
        """Like the findings, these are the present check's."""

    @property
    def has_validator(self) -> bool:
        """In a package, it may be that only some tests have one."""
        return any(self.problem.for_test(test).validators for test in self.problem.tests)

    def begin(self, check: str) -> None:
        self.check, self.findings, self.skips = check, [], []
        self.progress.begin(f"{self.problem.id}: {check}", None)

    def report(self, severity: Severity, message: str, fix: str, **example: bytes) -> None:
        texts = {label: text[:4000].decode(errors="replace") for label, text in example.items()}
        self.findings.append(Finding(self.problem.id, self.check, severity, message, fix, texts))

    def skip(self, reason: str, partly: bool = False) -> None:
        self.skips.append(Skip(self.problem.id, self.check, reason, partly))

    def cases_under(self, expected: Expectation) -> list[Case]:
        """Returns the cases that an expectation is about, in the order in which they count."""
        if expected.tests is not None:
            return [case for case in self.cases if case.test.name in expected.tests]
        groups = [group for group in self.problem.groups if expected.group in ("", group.name)]
        by_name = {case.test.name: case for case in self.cases}
        names = dict.fromkeys(name for group in groups for name in group.tests)
        return [by_name[name] for name in names]

    def sample_cases(self, count: int) -> list[Case]:
        """Picks cases evenly, smallest first, from those that are small enough to edit freely."""
        size = self.store.size
        small = [
            case
            for case in self.smallest_first
            if size(case.input) + size(case.answer) <= _MAX_DAMAGED_BYTES
        ] or self.smallest_first[:1]
        indices = {len(small) * step // count for step in range(count)}
        return [small[index] for index in sorted(indices)]

    def compile_solutions(
        self, solutions: Sequence[Solution]
    ) -> tuple[list[Solution], dict[str, str]]:
        """Returns those that run here, and for each of the others why it does not."""
        compiled = self.runner.map(lambda one: compile_solution(self.runner, one), solutions)
        runnable, reasons = [], {}
        for solution, (refusal, _) in zip(solutions, compiled, strict=True):
            if refusal:
                is_broken = refusal.verdict == Verdict.CE and solution.program
                reasons[solution.name] = "it does not compile" if is_broken else refusal.message
            else:
                runnable.append(solution)
        return runnable, reasons
