"""Compares a solution's results on a problem with those on its exported package."""

import math
from typing import NamedTuple

from judge.export.layout import ExportFolder
from judge.model import JudgedSolution, TestResult, Verdict

_ROUNDING = 1e-5
_NEAR_THE_LIMIT = 0.5
"""A run that takes this share of the time limit may pass it on another try."""


class Difference(NamedTuple):
    text: str
    is_timing: bool = False
    """Whether the machine's speed alone explains it."""


def find_difference(
    here: JudgedSolution, there: JudgedSolution, layout: ExportFolder
) -> Difference | None:
    ours, theirs = here.judgement, there.judgement
    if not (ours.tests and theirs.tests):
        if ours.verdict == theirs.verdict:
            return None
        return Difference(f"gets {ours.verdict} here, and {theirs.verdict} there: {theirs.message}")
    differences = _compare_tests(here, there, layout)
    if differences:
        return min(differences, key=lambda difference: difference.is_timing)
    if ours.has_judge_error != theirs.has_judge_error:
        return Difference(f"gets a judge error only {'here' if ours.has_judge_error else 'there'}")
    if not ours.max_score or ours.score is None or theirs.score is None:
        return None
    for what, one, other in (
        ("scores", ours.score, theirs.score),
        ("could score", ours.max_score, theirs.max_score),
    ):
        if not math.isclose(one, other, rel_tol=1e-9, abs_tol=_ROUNDING):
            return Difference(f"{what} {one:.10g} here, and {other:.10g} there")
    return None


def _compare_tests(
    here: JudgedSolution, there: JudgedSolution, layout: ExportFolder
) -> list[Difference]:
    """Each side skips the tests that can no longer change its score."""
    ours = {test.name: test for test in here.judgement.tests}
    theirs = {test.name: test for test in there.judgement.tests}
    differences = []
    for folder in layout.walk():
        for path, name in folder.name_tests():
            if path not in theirs:
                return [Difference(f"is not run on {name} there")]
            one, other = ours[name], theirs[path]
            if Verdict.SKIP in (one.verdict, other.verdict):
                continue
            if folder.convert_verdict(one.verdict) != other.verdict:
                text = f"gets {one.verdict} on {name} here, and {other.verdict} there"
                text += f": {other.message}" if other.message else ""
                differences.append(Difference(text, _is_timing(here, one, other)))
    return differences


def _is_timing(here: JudgedSolution, one: TestResult, other: TestResult) -> bool:
    if Verdict.TLE not in (one.verdict, other.verdict):
        return False
    in_time = other if one.verdict == Verdict.TLE else one
    limit_ms = here.problem.limits.time_ms
    # A run past the package's limit was in time only by its language's own.
    return _NEAR_THE_LIMIT * limit_ms <= in_time.cpu_ms <= limit_ms
