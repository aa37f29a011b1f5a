"""Renders the report of `judge time`, for a terminal and as JSON."""

import json
import math
from collections.abc import Iterator, Sequence

from judge.audit.measurements import ROOM, Calibration, Measurement, NoLimit, TimeReport, TimeRole
from judge.model.timings import TimeLimits
from judge.reports.findings import show_title
from judge.reports.json_report import SCHEMA
from judge.reports.screen import Screen, Styled, count_columns, pad_to_width

_LABELS = {
    TimeRole.RIGHT: "slowest right",
    TimeRole.WRONG: "slowest wrong",
    TimeRole.TOO_SLOW: "fastest too slow",
}
_LABEL_WIDTH = 11
_USUAL_NOISE = 0.09

_Extremes = dict[TimeRole, Measurement]


def show(screen: Screen, report: TimeReport, was_to_save: bool) -> None:
    show_title(screen, report.problem)
    _show_table(screen, report.calibration)
    _show_advice(screen, report.calibration)
    if was_to_save:
        _show_line(screen, "saved", report.saved or "nothing")


def _show_advice(screen: Screen, calibration: Calibration) -> None:
    for name, reason in calibration.unmeasured.items():
        _show_line(screen, "not timed", Styled(f"{name}: {reason}", "yellow"))
    for failure in calibration.failures:
        _show_line(screen, "note", Styled(f"{failure}, whatever the limit", "yellow"))
    if calibration.measurements:
        fit = Styled("fits", "green")
        if not calibration.present_fits:
            fit = Styled("leaves too little margin", "yellow")
        _show_line(screen, "present", f"{calibration.present}: ", fit)
    suggested = calibration.suggested
    if isinstance(suggested, NoLimit):
        _show_line(screen, "suggested", Styled(f"none: {suggested.summary}", "bold"))
        for measurement in suggested.evidence:
            _show_line(screen, "", f"{measurement.role}: {measurement}; {measurement.margin}")
        if suggested.fix:
            _show_line(screen, "fix", Styled(suggested.fix, "cyan"))
        return
    _show_line(screen, "suggested", Styled(str(suggested), "bold"))
    for index, line in enumerate(_describe_rule(calibration, suggested)):
        _show_line(screen, "" if index else "rule", line)
    if any(_is_near_its_bound(row, suggested) for row in calibration.measurements):
        note = "this only just fits, and another measurement may not: larger tests would help"
        _show_line(screen, "note", Styled(note, "yellow"))


def _show_line(screen: Screen, label: str, *parts: str | Styled) -> None:
    screen.print_line("  ", Styled(f"{label:<{_LABEL_WIDTH}}", "dim"), *parts)


def as_json(report: TimeReport) -> str:
    calibration, suggested = report.calibration, report.calibration.suggested
    fields = {
        "schema": SCHEMA,
        "isolation": report.isolation,
        "problem": report.problem.id,
        "present": _describe_limits(calibration.present),
        "present_fits": calibration.present_fits,
        "suggested": None if isinstance(suggested, NoLimit) else _describe_limits(suggested),
        "message": suggested.summary if isinstance(suggested, NoLimit) else "",
        "languages": {
            id: {
                label.replace(" ", "_"): _describe(extremes.get(role))
                for role, label in _LABELS.items()
            }
            for id, extremes in _find_extremes(calibration.measurements).items()
        },
        "skipped": [
            {"solution": name, "reason": reason} for name, reason in calibration.unmeasured.items()
        ],
        "notes": calibration.failures,
        "saved": report.saved,
    }
    return json.dumps(fields, indent=1) + "\n"


def _show_table(screen: Screen, calibration: Calibration) -> None:
    rows = []
    for extremes in _find_extremes(calibration.measurements).values():
        shown = [row for row in extremes.values() if _is_worth_showing(row, calibration)]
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


def _find_extremes(measurements: Sequence[Measurement]) -> dict[str, _Extremes]:
    """Returns, for each language and role, the measurement that bears most on the limit."""
    extremes: dict[str, _Extremes] = {}
    for role in TimeRole:
        with_role = (measurement for measurement in measurements if measurement.role == role)
        slowest_first = role != TimeRole.TOO_SLOW
        for measurement in sorted(with_role, key=lambda row: row.ms, reverse=slowest_first):
            extremes.setdefault(measurement.language.id, {}).setdefault(role, measurement)
    return dict(sorted(extremes.items()))


def _is_worth_showing(measurement: Measurement, calibration: Calibration) -> bool:
    """A wrong solution matters only if it needs more time than the right ones."""
    if measurement.role != TimeRole.WRONG or not measurement.has_margin:
        return True
    return all(
        measurement.bound_ms > right.bound_ms for right in calibration.with_role(TimeRole.RIGHT)
    )


def _is_near_its_bound(measurement: Measurement, limits: TimeLimits) -> bool:
    limit_ms = limits.for_language(measurement.language)
    return math.isclose(measurement.bound_ms, limit_ms, rel_tol=_USUAL_NOISE)


def _describe_rule(calibration: Calibration, suggested: TimeLimits) -> Iterator[str]:
    least = f"at least {ROOM[TimeRole.RIGHT]:g} × the slowest right solution"
    if calibration.with_role(TimeRole.TOO_SLOW):
        yield f"{least}, and at most the fastest too slow one ÷ {ROOM[TimeRole.TOO_SLOW]:g}"
    else:
        yield f"{least}; no too slow one was timed"
    if any(
        _is_worth_showing(wrong, calibration) for wrong in calibration.with_role(TimeRole.WRONG)
    ):
        yield f"at least {ROOM[TimeRole.WRONG]:g} × the time that a wrong one takes to fail"
    yield "the fewest whole seconds that fit with some to spare, or else a round time midway"
    if suggested.language_times_ms.keys() - calibration.present.language_times_ms.keys():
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
