"""Renders the report of `judge stress`, for a terminal and as JSON."""

import json
import textwrap

from msgspec.structs import asdict, replace

from judge.model import TestResult, Verdict
from judge.quoting import excerpt
from judge.reports import failures
from judge.reports.diagnoses import describe_diagnosis, show_diagnosis
from judge.reports.json_report import SCHEMA
from judge.reports.screen import VERDICT_STYLES, Screen, Styled
from judge.stress.results import GuessedFormat, StressEntry, StressReport
from judge.units import counted, show_time

_LINES = 20


def show(screen: Screen, read: failures.Read, report: StressReport) -> None:
    entries = [*report.passed, *report.skipped, *report.failures]
    has_several_problems = len({entry.problem for entry in entries}) > 1
    for entry in entries:
        name = f"{entry.problem} / {entry.solution}" if has_several_problems else entry.solution
        if entry.details.is_failure:
            _explain(screen, read, entry, name, report.guess)
        elif entry.details.case:
            _show_slowest(screen, read, entry, name, report.untried_shapes)
        elif entry.verdict == Verdict.AC:
            screen.print_line(Styled("✓ ", "green"), name, Styled(": no failure found", "dim"))
        else:
            screen.print_line(Styled(f"- {name}: {entry.verdict}: {entry.message}", "dim"))
    if not report.failures:
        _show_guess(screen, report.guess)
    repeated = sum(entry.details.is_second for entry in entries)
    failed, tried = len(report.failures) - repeated, len(entries) - repeated
    if failed:
        summary = Styled(f"{failed} of {counted(tried, 'solution')} failed", "bold red")
    elif not report.passed:
        summary = Styled("No solution was tried", "bold")
    elif report.untried_shapes:
        summary = Styled("In time so far, with shapes still untried", "bold yellow")
    else:
        summary = Styled("All in time" if report.slowest else "No failure found", "bold green")
    inputs = counted(report.runs, "input")
    if report.group:
        inputs += f" in the group {report.group}"
    if report.largest_bytes and not (
        failed or report.slowest
    ):  # it tells how far the search has reached
        inputs += f" of up to {counted(report.largest_bytes, 'byte')}"
    if report.passed_over:
        inputs += f", {report.passed_over:,} {'outside it ' if report.group else ''}passed over"
    screen.print_line(
        summary,
        Styled(
            f" ({inputs}, {report.seconds:.1f} s, seed {report.seed}, "
            f"isolation: {report.isolation})",
            "dim",
        ),
    )


def as_json(report: StressReport) -> str:
    fields = asdict(report)
    del fields["passed"], fields["save_errors"]
    fields["guess"] = report.guess and asdict(report.guess)
    fields["slowest"] = [_describe(entry) | {"cpu_ms": entry.cpu_ms} for entry in report.slowest]
    return json.dumps({"schema": SCHEMA, **fields}, indent=1, default=_describe) + "\n"


def _describe(entry: StressEntry) -> dict[str, object]:
    """Gives each text by its path, and no time, so that a seed repeats a failure exactly."""
    fields = asdict(entry)
    del fields["paths"], fields["details"], fields["cpu_ms"]
    return fields | entry.paths | {"debug": describe_diagnosis(entry.debug)}


def _show_slowest(
    screen: Screen, read: failures.Read, entry: StressEntry, name: str, untried: list[str]
) -> None:
    result = entry.details
    assert result.case and result.solution.program
    limit = show_time(result.problem.limits_for(result.solution.program.language).time_ms)
    time = f": {result.outcome.cpu_ms / 1000:.2f} s of {limit} on the slowest input found"
    mark = Styled("? ", "yellow") if untried else Styled("✓ ", "green")
    screen.print_line(mark, Styled(name, "bold"), time)
    shapes = f"{', '.join(untried)}: these shapes were never tried at the largest sizes"
    screen.print_block("untried", textwrap.wrap(shapes, screen.width - 12) if untried else [])
    screen.print_block("input", excerpt(read(result.case.input), width=screen.width - 12))
    screen.print_block("from", [result.case.test.origin])
    screen.print_block("file", [entry.paths["input"]])
    _show_saved(screen, entry)
    screen.print_line()


def _show_saved(screen: Screen, entry: StressEntry) -> None:
    if entry.saved:
        group = f", in the group {entry.saved_group}" if entry.saved_group else ""
        screen.print_block("saved", [entry.saved + group])


def _show_guess(screen: Screen, guess: GuessedFormat | None) -> None:
    if guess:
        advice = "" if guess.has_statement else " alone; with a statement.txt it would be far surer"
        screen.print_block("guess", [f"this format, from {guess.origin}{advice}"], style="yellow")
        screen.print_block("", guess.format)


def _explain(
    screen: Screen, read: failures.Read, entry: StressEntry, name: str, guess: GuessedFormat | None
) -> None:
    result = entry.details
    outcome, case = result.outcome, result.case
    sizes = ""
    if case:
        size = len(read(case.input))
        sizes = f" on an input of {counted(size, 'byte')}"
        if size < result.found_bytes:
            sizes += f", shrunk from {result.found_bytes:,}"
    screen.print_line(Styled("✗ ", "bold red"), Styled(name, "bold"), f": {outcome.verdict}{sizes}")
    screen.print_block(outcome.verdict, [outcome.message], style=VERDICT_STYLES[outcome.verdict])
    if failing := result.failing_case:
        where = (
            f"{failing.number} of {failing.total}, which begins on line {failing.line} of the input"
        )
        screen.print_block("case", [where])
    if entry.disputed_by:
        doubt = f"{', '.join(entry.disputed_by)} should be right, and cannot pass this input either"
        screen.print_block("doubt", [doubt], style="yellow")
    if case:
        test = replace(TestResult.of(case, outcome), answer=case.test.answer)
        if entry.debug:
            test = replace(test, stderr=entry.debug.stderr)
        _, origin = failures.describe_origin(test)
        texts = failures.quote_test(test, read, screen.width - 12, _LINES)
        for label, lines in (*texts, ("from", origin)):
            screen.print_block(label, lines)
        if entry.debug:
            show_diagnosis(screen, entry.debug)
        _show_guess(screen, guess)
        others = ", .out and .ans" if case.test.answer else " and .out"
        screen.print_block("files", [entry.paths["input"] + others])
        _show_saved(screen, entry)
    else:
        screen.print_block("compiler", failures.compiler_lines(outcome.stderr, result.solution))
    screen.print_block("repeat", [entry.reproduce], style="cyan")
    screen.print_line()
