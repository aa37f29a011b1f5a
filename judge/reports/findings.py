"""Renders the report of `judge audit`, for a terminal and as JSON."""

import json
from collections import Counter

from msgspec.structs import asdict

from judge.audit.findings import AuditListener, AuditReport, Finding, MutantTally, Skip
from judge.errors import JudgeError
from judge.model import Problem
from judge.quoting import excerpt
from judge.reports.json_report import SCHEMA
from judge.reports.screen import Screen, Styled
from judge.reports.terminal import show_title
from judge.stress.results import SavedTest
from judge.units import counted

_SIGNS = {"error": Styled("✗", "bold red"), "warning": Styled("!", "bold yellow")}


class LiveAudit(AuditListener):
    """Shows each check as soon as it ends."""

    def __init__(self, screen: Screen, errors: Screen) -> None:
        self.has_failed = False
        self._screen = screen
        self._errors = errors

    def begin_problem(self, problem: Problem) -> None:
        show_title(self._screen, problem)

    def end_check(
        self, check: str, findings: list[Finding], skips: list[Skip], tally: MutantTally
    ) -> None:
        screen = self._screen
        for finding in findings:
            screen.print_line("  ", _SIGNS[finding.severity], f" {check:<11}", finding.message)
            for label, text in finding.example.items():
                lines = excerpt(text.encode(), width=max(40, screen.width - 25))
                screen.print_block(label, [_with_visible_ends(line) for line in lines], indent=15)
            screen.print_block("fix", [finding.mend], indent=15, style="cyan")
        counts = ""
        if tally.total:
            counts = (
                f"{tally.total} made: {tally.killed} killed, {counted(tally.holes, 'hole')}, "
                f"{tally.undecided} undecided"
            )
        has_passed = not findings and not skips
        if counts or has_passed:
            sign = Styled("✓", "green") if has_passed else " "
            screen.print_line("  ", sign, f" {check:<11}", Styled(counts, "dim"))
        for skip in skips:
            label = "partly skipped" if skip.partly else "skipped"
            screen.print_line(f"  - {check:<11}", Styled(f"{label}: {skip.reason}", "dim"))

    def end_problem(self, saved: list[SavedTest]) -> None:
        for test in saved:
            group = f", in the group {test.group}" if test.group else ""
            self._screen.print_line("    ", Styled(f"{'saved':<11}", "dim"), test.path + group)
        self._screen.print_line()

    def fail_problem(self, error: JudgeError) -> None:
        self._errors.print_error(error)
        self.has_failed = True

    def show_summary(self, report: AuditReport, seconds: float) -> None:
        for error in report.save_errors:
            self._errors.print_error(error)
        counts = Counter(finding.severity for finding in report.findings)
        skipped = {(skip.problem, skip.check) for skip in report.skipped if not skip.partly}
        self._screen.print_line(
            Styled(
                f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}",
                "bold red" if counts["error"] else "bold green",
            ),
            f", {counted(len(skipped), 'check')} skipped" if skipped else "",
            Styled(f" ({seconds:.1f} s, isolation: {report.isolation})", "dim"),
        )


def as_json(report: AuditReport) -> str:
    fields = asdict(report)
    del fields["save_errors"]
    return json.dumps({"schema": SCHEMA, **fields}, indent=1, default=asdict) + "\n"


def _with_visible_ends(line: str) -> str:
    """Marks the spaces and the end of a line that is empty, or starts or ends with a space."""
    is_odd = not line or line != line.strip(" ")
    return f"{line.replace(' ', '·')}⏎" if is_odd else line
