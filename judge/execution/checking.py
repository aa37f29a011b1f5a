"""Asks a checker about an output: one small adapter for each dialect."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from checkers.reader import Rejected
from checkers.standard import COMPARISONS
from judge.errors import JudgeError
from judge.execution.bench import Bench
from judge.execution.conventions import ANSWER, INPUT, OUTPUT
from judge.execution.tools import Call, brief, call
from judge.execution.verdicts import scored
from judge.model import Comparison, Outcome, Tool, Verdict

ICPC_ACCEPTED, ICPC_REJECTED = 42, 43
_TESTLIB_REJECTED, _TESTLIB_POINTS = (1, 2, 4, 8), 7


class Evidence(NamedTuple):
    """The paths of the three files."""

    input: str
    output: str
    answer: str

    @property
    def placed(self) -> list[tuple[str, str]]:
        return list(zip((INPUT, OUTPUT, ANSWER), self, strict=True))


class _Report(msgspec.Struct):
    score: float = 0
    blame: str = ""
    message: str = ""


def check(bench: Bench, checker: Tool | Comparison, evidence: Evidence) -> Outcome:
    if isinstance(checker, Comparison):
        return _compare(checker, evidence)
    return _DIALECTS[checker.protocol](bench, checker, evidence)


def _compare(comparison: Comparison, evidence: Evidence) -> Outcome:
    with open(evidence.output, "rb") as output, open(evidence.answer, "rb") as answer:
        try:
            COMPARISONS[comparison.name](output, answer, *comparison.args)
        except Rejected as rejected:
            return _blamed(rejected.stream, str(rejected))
    return scored(1)


def _blamed(stream: str, message: str) -> Outcome:
    if stream != "output":
        raise JudgeError(f"the checker rejects the jury's {stream}: {message}")
    return Outcome(Verdict.WA, message)


def _api(bench: Bench, checker: Tool, evidence: Evidence) -> Outcome:
    report = call(bench, "checker", checker, files=evidence.placed).report(_Report)
    return (
        _blamed(report.blame, brief(report.message.encode()))
        if report.blame
        else scored(report.score)
    )


def _testlib(bench: Bench, checker: Tool, evidence: Evidence) -> Outcome:
    done = call(bench, "checker", checker, (INPUT, OUTPUT, ANSWER, *checker.args), evidence.placed)
    status = done.run.status
    # This one exits with its percentage, which may be any of the other codes.
    if status >= 0 and (partial := re.match(r"partially correct \((\d+)\)", done.said)):
        return scored(int(partial[1]) / 100, done.said)
    if status == _TESTLIB_POINTS and (points := re.search(r"^points (\S+)", done.said)):
        return scored(_fraction(done, points[1]), done.said)
    if status == 0 or status in _TESTLIB_REJECTED:
        return scored(status == 0, done.said)
    raise done.failed(done.said if status > 0 else "")


def _icpc(bench: Bench, checker: Tool, evidence: Evidence) -> Outcome:
    files = [(INPUT, evidence.input), (ANSWER, evidence.answer), ("feedback/.keep", os.devnull)]
    args = (INPUT, ANSWER, "feedback/", *checker.args)
    done = call(bench, "checker", checker, args, files, evidence.output, ("*.txt",))

    def feedback(name: str) -> str:
        path = done.run.collected.get(f"feedback/{name}.txt")
        return brief(Path(path).read_bytes()) if path else ""

    message = feedback("judgemessage") or feedback("teammessage") or done.said
    if done.run.status == ICPC_REJECTED:
        return scored(0, message or "the checker rejects the output")
    if done.run.status != ICPC_ACCEPTED:
        raise done.failed(f"it must exit with 42 or 43, and {done.ending}")
    return scored(_fraction(done, feedback("score_multiplier") or "1"), message)


def _cms(bench: Bench, checker: Tool, evidence: Evidence) -> Outcome:
    done = call(bench, "checker", checker, (INPUT, ANSWER, OUTPUT, *checker.args), evidence.placed)
    if done.run.status:
        raise done.failed()
    score, message = (
        brief(text.partition(b"\n")[0]) for text in (done.stdout.read_bytes(), done.run.stderr)
    )
    return scored(_fraction(done, score), message.removeprefix("translate:"))


def _fraction(done: Call, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1:
        raise done.failed(f"its score {text!r} is not a number from 0 to 1")
    return value


_DIALECTS: dict[str, Callable[[Bench, Tool, Evidence], Outcome]] = {
    "api": _api,
    "testlib": _testlib,
    "icpc": _icpc,
    "cms": _cms,
}
