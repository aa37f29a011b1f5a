"""Renders the report of `judge stress`, for a terminal and as JSON."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judge.model import Diagnosis, TestResult, Verdict
from judge.model.findings import StressResult
from judge.quoting import excerpt
from judge.reports import failures
from judge.reports.diagnoses import describe_diagnosis, show_diagnosis
from judge.reports.json_report import SCHEMA
from judge.reports.screen import VERDICT_STYLES, Screen, Styled
from judge.units import counted, show_time

_LINES = 20


class StressEntry(NamedTuple):
    """A result, the paths of its files, and the command that repeats it."""

    result: StressResult
    reproduce: str
    input: str | None = None
    output: str | None = None
    answer: str | None = None
    saved: str | None = None
    saved_group: str | None = None
    diagnosis: Diagnosis | None = None

    @property
    def is_failure(self) -> bool:
        return self.result.outcome.verdict not in (Verdict.AC, Verdict.SKIP, Verdict.JE)


class Totals(NamedTuple):
    seed: int
    runs: int
    seconds: float
    isolation: str
    group: str | None = None
    passed_over: int = 0
    """How many more inputs were drawn, and were not valid or did not fit the group."""
    largest_bytes: int = 0


def show(
    screen: Screen,
    read: failures.Read,
    entries: Sequence[StressEntry],
    totals: Totals,
    seeks_slowest: bool,
) -> None:
    has_several_problems = len({entry.result.problem.id for entry in entries}) > 1
    for entry in sorted(entries, key=lambda entry: entry.is_failure):
        result = entry.result
        name = result.solution.name
        if has_several_problems:
            name = f"{result.problem.id} / {name}"
        if entry.is_failure:
            _explain(screen, read, entry, name)
        elif result.case:
            _show_slowest(screen, read, entry, name)
        elif result.outcome.verdict == Verdict.AC:
            screen.print_line(Styled("✓ ", "green"), name, Styled(": no failure found", "dim"))
        else:
            outcome = result.outcome
            screen.print_line(Styled(f"- {name}: {outcome.verdict}: {outcome.message}", "dim"))
    failed = sum(entry.is_failure for entry in entries)
    if failed:
        summary = Styled(f"{failed} of {counted(len(entries), 'solution')} failed", "bold red")
    elif not any(entry.result.outcome.verdict == Verdict.AC for entry in entries):
        summary = Styled("No solution was tried", "bold")
    else:
        summary = Styled("All in time" if seeks_slowest else "No failure found", "bold green")
    inputs = counted(totals.runs, "input")
    if totals.group:
        inputs += f" in the group {totals.group}"
    if totals.largest_bytes and not failed:  # it tells how far the search has reached
        inputs += f" of up to {counted(totals.largest_bytes, 'byte')}"
    if totals.passed_over:
        inputs += f", {totals.passed_over:,} {'outside it ' if totals.group else ''}passed over"
    screen.print_line(
        summary,
        Styled(
            f" ({inputs}, {totals.seconds:.1f} s, seed {totals.seed}, "
            f"isolation: {totals.isolation})",
            "dim",
        ),
    )


def as_json(entries: Sequence[StressEntry], totals: Totals, seeks_slowest: bool) -> str:
    def describe(entry: StressEntry) -> dict[str, object]:
        result = entry.result
        return {
            "problem": result.problem.id,
            "solution": result.solution.name,
            "verdict": result.outcome.verdict,
            "message": result.outcome.message,
            "reproduce": entry.reproduce,
            "input": entry.input,
            "output": entry.output,
            "answer": entry.answer,
            "saved": entry.saved,
            "saved_group": entry.saved_group,
            "debug": describe_diagnosis(entry.diagnosis),
        }

    def describe_slowest(entry: StressEntry) -> dict[str, object]:
        return describe(entry) | {"cpu_ms": entry.result.outcome.cpu_ms}

    unjudged = (Verdict.SKIP, Verdict.JE)
    report = {
        "schema": SCHEMA,
        **totals._replace(seconds=round(totals.seconds, 2))._asdict(),
        "failures": [describe(entry) for entry in entries if entry.is_failure],
        "slowest": [describe_slowest(entry) for entry in entries if seeks_slowest and entry.input],
        "skipped": [
            describe(entry) for entry in entries if entry.result.outcome.verdict in unjudged
        ],
    }
    return json.dumps(report, indent=1) + "\n"


def _show_slowest(screen: Screen, read: failures.Read, entry: StressEntry, name: str) -> None:
    result = entry.result
    assert result.case and result.solution.program
    limit = show_time(result.problem.limits_for(result.solution.program.language).time_ms)
    time = f": {result.outcome.cpu_ms / 1000:.2f} s of {limit} on the slowest input found"
    screen.print_line(Styled("✓ ", "green"), Styled(name, "bold"), time)
    screen.print_block("input", excerpt(read(result.case.input), width=screen.width - 12))
    screen.print_block("from", [result.case.test.origin])
    screen.print_block("file", [entry.input or ""])
    _show_saved(screen, entry)
    screen.print_line()


def _show_saved(screen: Screen, entry: StressEntry) -> None:
    if entry.saved:
        group = f", in the group {entry.saved_group}" if entry.saved_group else ""
        screen.print_block("saved", [entry.saved + group])


def _explain(screen: Screen, read: failures.Read, entry: StressEntry, name: str) -> None:
    result = entry.result
    outcome, case = result.outcome, result.case
    sizes = ""
    if case:
        size = len(read(case.input))
        sizes = f" on an input of {counted(size, 'byte')}"
        if size < result.found_bytes:
            sizes += f", shrunk from {result.found_bytes:,}"
    screen.print_line(Styled("✗ ", "bold red"), Styled(name, "bold"), f": {outcome.verdict}{sizes}")
    screen.print_block(outcome.verdict, [outcome.message], style=VERDICT_STYLES[outcome.verdict])
    if case:
        test = replace(TestResult.of(case, outcome), answer=case.test.answer)
        if entry.diagnosis:
            test = replace(test, stderr=entry.diagnosis.stderr)
        _, origin = failures.describe_origin(test)
        texts = failures.quote_test(test, read, screen.width - 12, _LINES)
        for label, lines in (*texts, ("from", origin)):
            screen.print_block(label, lines)
        if entry.diagnosis:
            show_diagnosis(screen, entry.diagnosis)
        screen.print_block(
            "files", [f"{entry.input}{', .out and .ans' if entry.answer else ' and .out'}"]
        )
        _show_saved(screen, entry)
    else:
        screen.print_block("compiler", failures.compiler_lines(outcome.stderr, result.solution))
    screen.print_block("repeat", [entry.reproduce], style="cyan")
    screen.print_line()
