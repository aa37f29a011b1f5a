"""Renders the report of `judge time`, for a terminal and as JSON."""

import json
from collections.abc import Iterator

from judge.audit.measurements import ROOM, Measurement, NoLimit, TimeReport, TimeRole
from judge.model.timings import TimeLimits
from judge.reports.json_report import SCHEMA
from judge.reports.screen import Screen, Styled, count_columns, pad_to_width
from judge.reports.terminal import show_title

_LABELS = {
    TimeRole.RIGHT: "slowest right",
    TimeRole.WRONG: "slowest wrong",
    TimeRole.TOO_SLOW: "fastest too slow",
}
_LABEL_WIDTH = 11


def show(screen: Screen, report: TimeReport, was_to_save: bool) -> None:
    show_title(screen, report.problem)
    _show_table(screen, report)
    _show_advice(screen, report)
    if was_to_save:
        _show_line(screen, "saved", report.saved or "nothing")


def _show_advice(screen: Screen, report: TimeReport) -> None:
    for name, reason in report.unmeasured.items():
        _show_line(screen, "not timed", Styled(f"{name}: {reason}", "yellow"))
    for failure in report.failures:
        _show_line(screen, "note", Styled(f"{failure}, whatever the limit", "yellow"))
    if report.measurements:
        fit = Styled("fits", "green")
        if not report.present_fits:
            fit = Styled("leaves too little margin", "yellow")
        _show_line(screen, "present", f"{report.present}: ", fit)
    suggested = report.suggested
    if isinstance(suggested, NoLimit):
        _show_line(screen, "suggested", Styled(f"none: {suggested.summary}", "bold"))
        for measurement in suggested.evidence:
            _show_line(screen, "", f"{measurement.role}: {measurement}; {measurement.margin}")
        if suggested.fix:
            _show_line(screen, "fix", Styled(suggested.fix, "cyan"))
        return
    _show_line(screen, "suggested", Styled(str(suggested), "bold"))
    for index, line in enumerate(_describe_rule(report, suggested)):
        _show_line(screen, "" if index else "rule", line)


def _show_line(screen: Screen, label: str, *parts: str | Styled) -> None:
    screen.print_line("  ", Styled(f"{label:<{_LABEL_WIDTH}}", "dim"), *parts)


def as_json(report: TimeReport, isolation: str) -> str:
    suggested = report.suggested
    fields = {
        "schema": SCHEMA,
        "isolation": isolation,
        "problem": report.problem.id,
        "present": _describe_limits(report.present),
        "present_fits": report.present_fits,
        "suggested": None if isinstance(suggested, NoLimit) else _describe_limits(suggested),
        "message": suggested.summary if isinstance(suggested, NoLimit) else "",
        "languages": {
            id: {
                label.replace(" ", "_"): _describe(extremes.get(role))
                for role, label in _LABELS.items()
            }
            for id, extremes in _find_extremes(report).items()
        },
        "skipped": [
            {"solution": name, "reason": reason} for name, reason in report.unmeasured.items()
        ],
        "notes": report.failures,
        "saved": report.saved,
    }
    return json.dumps(fields, indent=1) + "\n"


def _show_table(screen: Screen, report: TimeReport) -> None:
    rows = []
    for extremes in _find_extremes(report).values():
        shown = [row for row in extremes.values() if _is_worth_showing(row, report)]
        for index, row in enumerate(shown):
            language = "" if index else row.language.name
            test = f"on {row.test} ({row.group})" if row.group else f"on {row.test}"
            rows.append((language, _LABELS[row.role], row.duration, row.solution, test))
    widths = [max(map(count_columns, column)) for column in zip(*rows, strict=True)]
    for language, label, duration, solution, test in rows:
        screen.print_line(
            f"  {pad_to_width(language, widths[0])}  ",
            Styled(pad_to_width(label, widths[1]), "dim"),
            f"  {duration:>{widths[2]}}  {pad_to_width(solution, widths[3])}  ",
            Styled(test, "dim"),
        )
    if rows:
        screen.print_line()


def _find_extremes(report: TimeReport) -> dict[str, dict[TimeRole, Measurement]]:
    """Returns, for each language and role, the measurement that bears most on the limit."""
    extremes: dict[str, dict[TimeRole, Measurement]] = {}
    for role in TimeRole:
        slowest_first = role != TimeRole.TOO_SLOW
        for row in sorted(report.with_role(role), key=lambda row: row.ms, reverse=slowest_first):
            extremes.setdefault(row.language.id, {}).setdefault(role, row)
    return dict(sorted(extremes.items()))


def _is_worth_showing(measurement: Measurement, report: TimeReport) -> bool:
    """A wrong solution matters only if it needs more time than the right ones."""
    if measurement.role != TimeRole.WRONG or not measurement.has_margin:
        return True
    return all(measurement.bound_ms > right.bound_ms for right in report.with_role(TimeRole.RIGHT))


def _describe_rule(report: TimeReport, suggested: TimeLimits) -> Iterator[str]:
    least = f"at least {ROOM[TimeRole.RIGHT]:g} × the slowest right solution"
    if report.with_role(TimeRole.TOO_SLOW):
        yield f"{least}, and at most the fastest too slow one ÷ {ROOM[TimeRole.TOO_SLOW]:g}"
    else:
        yield f"{least}; no too slow one was timed"
    if any(_is_worth_showing(wrong, report) for wrong in report.with_role(TimeRole.WRONG)):
        yield f"at least {ROOM[TimeRole.WRONG]:g} × the time that a wrong one takes to fail"
    yield "the fewest whole seconds that fit with some to spare, or else a round time midway"
    if suggested.language_times_ms.keys() - report.present.language_times_ms.keys():
        yield "one limit cannot serve all languages, so the slower ones get their own"


def _describe_limits(limits: TimeLimits) -> dict[str, object]:
    return {"time_ms": limits.time_ms, "languages": limits.language_times_ms}


def _describe(measurement: Measurement | None) -> dict[str, object] | None:
    if not measurement:
        return None
    return {
        "solution": measurement.solution,
        "test": measurement.test,
        "group": measurement.group or None,
        "time_ms": round(measurement.ms, 1),
        "stopped": measurement.was_stopped,
    }
