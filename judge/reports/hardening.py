"""Renders the report of `judge harden`, for a terminal and as JSON."""

import json
import os
import shlex
import textwrap
from itertools import groupby

from msgspec import to_builtins

from judge.harden.results import BuiltTest, Dispute, Gap, HardenReport
from judge.quoting import excerpt
from judge.reports.failures import Read
from judge.reports.json_report import SCHEMA
from judge.reports.screen import Screen, Styled
from judge.units import counted

_REASONS, _GAPS_OF_A_KIND = 2, 3
_TALLIES = {
    "bounds": "bounds reached",
    "branches": "branches taken",
    "mutants": "mutants killed",
    "wrong solutions": "wrong solutions broken",
}


def show(screen: Screen, read: Read, report: HardenReport, problem: str, is_verbose: bool) -> None:
    """`problem` is as the user has named it."""
    for group, tests in groupby(report.tests, lambda test: test.group):
        screen.print_line(
            Styled(f"New tests of the group {group}" if group else "New tests", "bold")
        )
        for test in tests:
            _show_test(screen, test, is_verbose)
        screen.print_line()
    for group, gaps in groupby(report.gaps, lambda gap: gap.group):
        screen.print_line(Styled(f"Still lacking in {group}" if group else "Still lacking", "bold"))
        for _, own in groupby(gaps, lambda gap: gap.signal):
            _show_gaps(screen, list(own), is_verbose)
        screen.print_line()
    for dispute in report.disputes:
        _show_dispute(screen, read, problem, dispute)
    tallies = ((report.tallies[signal], words) for signal, words in _TALLIES.items())
    if shares := [
        f"{tally.met} of {tally.total} {words}" for tally, words in tallies if tally.total
    ]:
        for line in _wrap(screen, ", ".join(shares), indent=0):
            screen.print_line(line)
    effort = f"{counted(report.runs, 'input')}, {report.seconds:.1f} s, seed {report.seed}"
    screen.print_line(Styled(f"{effort}, isolation: {report.isolation}", "dim"))
    screen.print_line(Styled(_summarise(report), "bold"))


def as_json(report: HardenReport) -> str:
    return json.dumps({"schema": SCHEMA, **to_builtins(report)}, indent=1) + "\n"


def _show_test(screen: Screen, test: BuiltTest, is_verbose: bool) -> None:
    number, size = test.name.partition("-")[0], _show_size(test.bytes)
    reasons = [*test.reasons, f"from {test.origin}"] if is_verbose else test.reasons[:_REASONS]
    first, *others = _wrap(screen, "; ".join(reasons), indent=14)
    screen.print_line(f"  {number}", Styled(f"{size:>8}  ", "dim"), first)
    for line in others:
        screen.print_line(" " * 14, line)


def _show_gaps(screen: Screen, gaps: list[Gap], is_verbose: bool) -> None:
    shown = gaps if is_verbose or gaps[0].signal == "wrong solutions" else gaps[:_GAPS_OF_A_KIND]
    lines = [line for gap in shown for line in _wrap(screen, gap.message, indent=14, hang="  ")]
    if len(gaps) > len(shown):
        lines.append(f"and {len(gaps) - len(shown)} more, which -v lists")
    screen.print_block(gaps[0].signal.split()[0], lines)


def _show_dispute(screen: Screen, read: Read, problem: str, dispute: Dispute) -> None:
    inputs = counted(dispute.inputs, "valid input")
    heading = f" should be right, and gets {dispute.verdict} on {inputs}"
    screen.print_line(Styled("✗ ", "bold red"), Styled(dispute.solution, "bold"), heading)
    screen.print_block(dispute.verdict, [dispute.message])
    screen.print_block("input", excerpt(read(dispute.input), width=screen.width - 12))
    screen.print_block("file", [dispute.path])
    advice = (
        "no new test has such an input. If the statement allows it, fix a solution or the limit, "
        "and if not, the validator. This shrinks it:"
    )
    command = shlex.join(["judge", "stress", problem, dispute.solution, "--input", dispute.path])
    screen.print_block("hint", [*_wrap(screen, advice, indent=12), command], style="cyan")
    screen.print_line()


def _summarise(report: HardenReport) -> str:
    tests, paths = counted(len(report.tests), "test"), [test.path for test in report.tests]
    if report.was_interrupted:
        return f"Interrupted with {tests} found, and none written"
    if not report.tests:
        return "Found no test to add"
    if not any(paths):
        return f"Found {tests}: --save adds them to {report.problem}, and --out DIR writes them"
    return (
        f"Wrote {tests} to {os.path.commonpath([os.path.dirname(path) for path in paths if path])}"
    )


def _wrap(screen: Screen, text: str, indent: int, hang: str = "") -> list[str]:
    return textwrap.wrap(text, max(30, screen.width - indent), subsequent_indent=hang)


def _show_size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1000:.0f} kB" if size < 10**6 else f"{size / 10**6:.1f} MB"
