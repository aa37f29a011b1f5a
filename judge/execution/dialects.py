"""What a checker's or an interactor's ending means: one small adapter for each dialect."""

import math
import os
import re
from pathlib import Path

import msgspec

from judge.errors import JudgeError
from judge.execution.tools import Call, brief
from judge.execution.verdicts import scored
from judge.model import Outcome, Verdict

ICPC_ACCEPTED, _ICPC_REJECTED = 42, 43
_TESTLIB_REJECTED, _TESTLIB_POINTS = (1, 2, 4, 8), 7

_UNCAUGHT = re.compile(
    rb'(?m)^Traceback \(most recent call last\):\n(?: .*\n)+(.+)|^Exception in thread "main" (.+)'
)

FEEDBACK = "feedback/"
NEXT_PASS = f"{FEEDBACK}nextpass.in"
NO_FEEDBACK = ((f"{FEEDBACK}.keep", os.devnull),)
"""The folder must be there."""


class _Report(msgspec.Struct):
    score: float = 0
    blame: str = ""
    message: str = ""


def word_of(done: Call) -> Outcome:
    return _DIALECTS[done.tool.protocol](done)


def blamed(role: str, stream: str, message: str) -> Outcome:
    if stream != "output":
        raise JudgeError(f"the {role} rejects the jury's {stream}: {message}")
    return Outcome(Verdict.WA, message)


def _api(done: Call) -> Outcome:
    report = done.report(_Report)
    message = brief(report.message.encode())
    return blamed(done.role, report.blame, message) if report.blame else scored(report.score)


def _testlib(done: Call) -> Outcome:
    status = done.run.status
    # Its word is the last thing that it says, perhaps after lines of debugging.
    words = re.findall(rb"(?m)^(?:points (\S+)|partially correct \((\d+)\))", done.run.stderr)
    points, percent = words[-1] if words else (b"", b"")
    if status >= 0 and percent:  # it exits with that number, which may be any of the other codes
        return scored(min(1, int(percent) / 100), done.said)
    if status == _TESTLIB_POINTS and points:
        return scored(_share(done, points.decode(errors="replace")), done.said)
    # Python and Java give an uncaught exception the status that testlib gives to WA.
    if status == 1 and (crash := _UNCAUGHT.search(done.run.stderr)):
        raise done.failed(brief(crash[1] or crash[2]))
    if status == 0 or status in _TESTLIB_REJECTED:
        return scored(float(status == 0), done.said)
    raise done.failed(done.said if status > 0 else "")


def _icpc(done: Call) -> Outcome:
    def feedback(name: str) -> str:
        path = done.run.collected.get(f"{FEEDBACK}{name}.txt")
        return brief(Path(path).read_bytes()) if path else ""

    message = feedback("judgemessage") or feedback("teammessage") or done.said
    if done.run.status == _ICPC_REJECTED:
        if NEXT_PASS in done.run.collected:
            raise done.failed("it rejects the output, and yet asks for another pass")
        return scored(0, message or f"the {done.role} rejects the output")
    if done.run.status != ICPC_ACCEPTED:
        raise done.failed(f"it must exit with 42 or 43, and {done.ending}")
    if done.tool.worth is None:
        return scored(1, message)
    multiplier, points = feedback("score_multiplier"), feedback("score")
    share = _share(done, points) if points else _number(done, multiplier or "1", 1)
    return (
        scored(share, message)
        if share
        else Outcome(Verdict.PA, message or "accepted, with no points")
    )


def _cms(done: Call) -> Outcome:
    if done.run.status:
        raise done.failed()
    texts = (done.stdout.read_bytes(), done.run.stderr)
    score, message = (brief(text.partition(b"\n")[0]) for text in texts)
    return scored(_number(done, score, 1), message.removeprefix("translate:"))


def _share(done: Call, points: str) -> float:
    """Points are printed to a few places, so full marks may be a hair off."""
    worth = done.tool.worth
    value = _number(done, points, worth * (1 + 1e-6) if worth and done.tool.is_capped else math.inf)
    if not worth:
        return float(value > 0)
    return 1 if math.isclose(value, worth, rel_tol=1e-6) else value / worth


def _number(done: Call, text: str, most: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= most or math.isinf(value):
        raise done.failed(f"its score {text!r} is not a number from 0 to {most:.6g}")
    return value


_DIALECTS = {"api": _api, "testlib": _testlib, "icpc": _icpc, "cms": _cms}
