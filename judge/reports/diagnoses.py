"""Shows what `--debug` has found, on a terminal and as JSON."""

from msgspec import to_builtins

from judge.model import Diagnosis, SourceLine
from judge.quoting import excerpt
from judge.reports.screen import Screen

_REPORT_LINES, _VERBOSE_REPORT_LINES = 6, 60
_MAX_MESSAGE_LENGTH = 500


def show_diagnosis(screen: Screen, diagnosis: Diagnosis, verbose: bool = False) -> None:
    """Prints rows that fit among those of a failure's explanation."""
    style = "bold red" if diagnosis.status == "found" else "yellow"
    screen.print_block("debug", [diagnosis.message[:_MAX_MESSAGE_LENGTH]], style=style)
    for line in diagnosis.lines:
        screen.print_block("", [f"{line.note or 'at'} {_quote(line)}"])
    for line in diagnosis.warnings:
        screen.print_block("warning", [line.note, f"at {_quote(line)}"])
    is_unexplained = not diagnosis.lines and diagnosis.status in ("found", "unavailable")
    is_new = diagnosis.report != diagnosis.stderr
    if diagnosis.report.strip() and (verbose or (is_unexplained and is_new)):
        max_lines = _VERBOSE_REPORT_LINES if verbose else _REPORT_LINES
        report = diagnosis.report.strip().encode()
        screen.print_block("report", excerpt(report, 1, max_lines, screen.width - 12))
    if diagnosis.hint:
        screen.print_block("hint", [diagnosis.hint])


def describe_diagnosis(diagnosis: Diagnosis | None) -> dict[str, object] | None:
    """Returns the `debug` field of a JSON report."""
    if not diagnosis:
        return None
    place = diagnosis.lines[0] if diagnosis.lines else None
    fields = to_builtins(diagnosis)
    del fields["stderr"]
    file, line = (place.file, place.line) if place else (None, None)
    return {**fields, "kind": diagnosis.kind or None, "file": file, "line": line}


def _quote(line: SourceLine) -> str:
    return f"{line.file}:{line.line}:  {line.text}"
