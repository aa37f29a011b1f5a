"""Renders the report of `judge audit`, for a terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from judge.model.findings import Finding, MutantTally, Skip
from judge.quoting import excerpt
from judge.reports.json_report import SCHEMA
from judge.reports.screen import Screen, Styled
from judge.units import counted

_SIGNS = {"error": Styled("✗", "bold red"), "warning": Styled("!", "bold yellow")}


def show_check(
    screen: Screen,
    check: str,
    findings: Sequence[Finding],
    skips: Sequence[Skip],
    tally: MutantTally | None,
) -> None:
    for finding in findings:
        screen.print_line("  ", _SIGNS[finding.severity], f" {check:<11}", finding.message)
        for label, text in finding.example:
            lines = excerpt(text.encode(), width=max(40, screen.width - 25))
            screen.print_block(label, [_with_visible_ends(line) for line in lines], indent=15)
        screen.print_block("fix", [finding.fix], indent=15, style="cyan")
    counts = ""
    if tally and tally.total:
        counts = (
            f"{tally.total} made: {tally.killed} killed, {counted(tally.holes, 'hole')}, "
            f"{tally.undecided} undecided"
        )
    has_passed = not findings and not skips
    if counts or has_passed:
        sign = Styled("✓", "green") if has_passed else " "
        screen.print_line("  ", sign, f" {check:<11}", Styled(counts, "dim"))
    for skip in skips:
        label = "partly skipped" if skip.is_partial else "skipped"
        screen.print_line(f"  - {check:<11}", Styled(f"{label}: {skip.reason}", "dim"))


def show_summary(
    screen: Screen,
    findings: Sequence[Finding],
    skips: Sequence[Skip],
    seconds: float,
    isolation: str,
) -> None:
    counts = Counter(finding.severity for finding in findings)
    skipped = {(skip.problem, skip.check) for skip in skips if not skip.is_partial}
    screen.print_line(
        Styled(
            f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}",
            "bold red" if counts["error"] else "bold green",
        ),
        f", {counted(len(skipped), 'check')} skipped" if skipped else "",
        Styled(f" ({seconds:.1f} s, isolation: {isolation})", "dim"),
    )


def as_json(
    findings: Sequence[Finding],
    skips: Sequence[Skip],
    tallies: Mapping[str, MutantTally],
    isolation: str,
) -> str:
    report = {
        "schema": SCHEMA,
        "isolation": isolation,
        "findings": list(map(_describe, findings)),
        "skipped": list(map(_describe_skip, skips)),
        "mutants": {id: asdict(tally) for id, tally in tallies.items()},
    }
    return json.dumps(report, indent=1) + "\n"


def _describe_skip(skip: Skip) -> dict[str, object]:
    return {
        "problem": skip.problem,
        "check": skip.check,
        "reason": skip.reason,
        "partly": skip.is_partial,
    }


def _describe(finding: Finding) -> dict[str, object]:
    return {
        "problem": finding.problem,
        "check": finding.check,
        "severity": finding.severity,
        "message": finding.message,
        "mend": finding.fix,
        "example": dict(finding.example),
    }


def _with_visible_ends(line: str) -> str:
    """Marks the spaces and the end of a line that is empty, or starts or ends with a space."""
    is_odd = not line or line != line.strip(" ")
    return f"{line.replace(' ', '·')}⏎" if is_odd else line
