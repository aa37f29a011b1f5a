"""What a checker's or an interactor's ending means: one small adapter for each dialect."""

import math
import re
from pathlib import Path

import msgspec

from checkers import testlib
from judge.core.execution.tools.conventions import (
    FEEDBACK,
    ICPC_ACCEPTED,
    ICPC_REJECTED,
    LEMON_FILES,
    NEXT_PASS,
)
from judge.core.execution.tools.running import ToolRun, shorten_to_line
from judge.core.execution.verdicts import outcome_for_score
from judge.errors import JudgeError
from judge.model import FaultPosition, Outcome, Verdict

_COCI_FRACTION = re.compile(rb"(?m)^partial (\d{1,18})/(0*[1-9]\d{0,17})$")


class Report(msgspec.Struct):
    score: float = 0
    blame: str = ""
    message: str = ""
    position: FaultPosition | None = None


def parse_checker_result(tool_run: ToolRun) -> Outcome:
    try:
        return _DIALECTS[tool_run.tool.protocol](tool_run)
    except testlib.Failed as failure:
        raise tool_run.error(shorten_to_line(failure.reason)) from None


def parse_rejection(role: str, report: Report) -> Outcome:
    if report.blame != "output":
        raise JudgeError(f"the {role} rejects the jury's {report.blame}: {report.message}")
    return Outcome(Verdict.WA, report.message, position=report.position)


def _parse_api(tool_run: ToolRun) -> Outcome:
    report = tool_run.report(Report)
    if report.blame:
        report.message = shorten_to_line(report.message.encode())
        return parse_rejection(tool_run.role, report)
    if tool_run.tool.gives_value:
        return Outcome(Verdict.AC, score=1, value=report.score)
    return outcome_for_score(report.score)


def _parse_testlib(tool_run: ToolRun) -> Outcome:
    ending = testlib.parse_ending(tool_run.run.status, tool_run.run.stderr, tool_run.tool.full_pc)
    if tool_run.tool.gives_value and (ending.points or ending.share):
        return _accept_with_value(tool_run, ending.points, "quitp")
    share = _parse_share(tool_run, ending.points) if ending.points else ending.share
    return outcome_for_score(share, tool_run.message)


def _parse_icpc(tool_run: ToolRun) -> Outcome:
    def feedback(name: str) -> str:
        return _read_left_file(tool_run, f"{FEEDBACK}{name}.txt")

    message = feedback("judgemessage") or feedback("teammessage") or tool_run.message
    if tool_run.run.status == ICPC_REJECTED:
        if NEXT_PASS in tool_run.run.collected:
            raise tool_run.error("it rejects the output, and yet asks for another pass")
        return outcome_for_score(0, message or f"the {tool_run.role} rejects the output")
    if tool_run.run.status != ICPC_ACCEPTED:
        raise tool_run.error(f"it must exit with 42 or 43, and {tool_run.ending}")
    if tool_run.tool.gives_value:
        return _accept_with_value(tool_run, feedback("score"), "score.txt")
    multiplier, points = feedback("score_multiplier"), feedback("score")
    if tool_run.tool.score_file == "forbidden" and (multiplier or points):
        raise tool_run.error("it gives a score, where the package says that tests pass or fail")
    if tool_run.tool.worth is None:
        return outcome_for_score(1, message)
    if tool_run.tool.score_file == "required" and not points:
        raise tool_run.error("it accepts the output, and must then write score.txt")
    if multiplier and points:
        raise tool_run.error("it writes both score.txt and score_multiplier.txt")
    share = (
        _parse_share(tool_run, points) if points else _parse_number(tool_run, multiplier or "1", 1)
    )
    if not share:
        return Outcome(Verdict.PA, message or "accepted, with no points")
    return outcome_for_score(share, message)


def _parse_cms(tool_run: ToolRun) -> Outcome:
    if tool_run.run.status:
        raise tool_run.error()
    texts = (tool_run.stdout.read_bytes(), tool_run.run.stderr)
    score, message = (shorten_to_line(text.partition(b"\n")[0]) for text in texts)
    return outcome_for_score(_parse_number(tool_run, score, 1), message.removeprefix("translate:"))


def _parse_hydro(tool_run: ToolRun) -> Outcome:
    """Hydro goes by the first words. Points are a share up to 1, and a percentage above that."""
    status, stderr = tool_run.run.status, tool_run.run.stderr
    if stderr.startswith((b"ok ", b"wrong answer ", b"wrong output format ")):
        return outcome_for_score(1 if stderr.startswith(b"ok ") else 0, tool_run.message)
    ending = testlib.parse_ending(status, stderr)
    if not status and not stderr.startswith(b"partially correct "):
        raise tool_run.error("it exits with 0, and Hydro accepts only if its first word is ok")
    share = _parse_number(tool_run, ending.points, 100) if ending.points else ending.share
    return _round_down(tool_run, share / 100 if share > 1 else share)


def _parse_syzoj(tool_run: ToolRun) -> Outcome:
    if tool_run.run.status:
        raise tool_run.error()
    percent = _parse_number(tool_run, shorten_to_line(tool_run.stdout.read_bytes()), 100)
    return _round_down(tool_run, percent, 100)


def _parse_lemon(tool_run: ToolRun) -> Outcome:
    if tool_run.run.status:
        raise tool_run.error()
    points, message = (_read_left_file(tool_run, name) for name in LEMON_FILES)
    worth = tool_run.tool.worth or 0
    whole_points = math.floor(_parse_number(tool_run, points, worth))
    return outcome_for_score(whole_points / worth if worth else 1, message)


def _parse_status(tool_run: ToolRun) -> Outcome:
    """Any status but 0 rejects the output."""
    testlib.require_no_crash(tool_run.run.status, tool_run.run.stderr)
    message = shorten_to_line(tool_run.stdout.read_bytes()) or tool_run.message
    return outcome_for_score(0 if tool_run.run.status else 1, message)


def _parse_dmoj(tool_run: ToolRun) -> Outcome:
    """These are testlib's endings, and COCI's fractions. Any partial score counts as a pass."""
    status, stderr = tool_run.run.status, tool_run.run.stderr
    message = tool_run.message or shorten_to_line(tool_run.stdout.read_bytes())
    if status == testlib.POINTS and (fraction := _COCI_FRACTION.search(stderr)):
        share = _parse_number(tool_run, str(int(fraction[1]) / int(fraction[2])), 1)
    elif (ending := testlib.parse_ending(status, stderr)).points:
        share = _parse_share(tool_run, ending.points) if tool_run.tool.worth else 1
    elif status in (0, 1, 2):
        return outcome_for_score(0 if status else 1, message)
    else:
        raise tool_run.error()
    return outcome_for_score(share, message) if share else Outcome(Verdict.PA, message)


def _round_down(tool_run: ToolRun, score: float, full: float = 1) -> Outcome:
    """Hydro gives each test a whole number of points."""
    worth = tool_run.tool.worth
    share = math.floor(worth * score / full) / worth if worth and score < full else score / full
    return outcome_for_score(share, tool_run.message)


def _read_left_file(tool_run: ToolRun, name: str) -> str:
    path = tool_run.run.collected.get(name)
    return shorten_to_line(Path(path).read_bytes()) if path else ""


def _accept_with_value(tool_run: ToolRun, value: str, channel: str) -> Outcome:
    if not value:
        raise tool_run.error(f"under an objective it must give the output's value, by {channel}")
    return Outcome(Verdict.AC, score=1, value=_parse_number(tool_run, value, math.inf))


def _parse_share(tool_run: ToolRun, points: str) -> float:
    """Points are printed to a few places, so full marks may be a hair off."""
    worth = tool_run.tool.worth
    maximum = worth * (1 + 1e-6) if worth and tool_run.tool.is_capped else math.inf
    try:
        value = _parse_number(tool_run, points, maximum)
    except JudgeError as error:
        if worth == 1 and tool_run.tool.protocol == "testlib":
            entry = tool_run.tool.program.entry
            error.hint = f"if its full marks are 100, write {{testlib: {entry}, points: 100}}"
        raise
    if not worth:
        return 1 if value > 0 else 0
    return 1 if math.isclose(value, worth, rel_tol=1e-6) else value / worth


def _parse_number(tool_run: ToolRun, text: str, maximum: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= maximum or math.isinf(value):
        raise tool_run.error(f"its score {text!r} is not a number from 0 to {maximum:.6g}")
    return value


_DIALECTS = {
    "api": _parse_api,
    "testlib": _parse_testlib,
    "icpc": _parse_icpc,
    "cms": _parse_cms,
    "hydro": _parse_hydro,
    "syzoj": _parse_syzoj,
    "lemon": _parse_lemon,
    "status": _parse_status,
    "dmoj": _parse_dmoj,
}
