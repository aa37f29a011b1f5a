"""Compares what a solution got with what its problem expects of it."""

from collections.abc import Mapping

from judge.model import Expectation, Miss, Outcome, Verdict
from judge.scores import show_score

_ROUNDING = 1e-6


def find_miss(
    expected: Expectation, outcomes: Mapping[str, Outcome], score: float | None
) -> Miss | None:
    """`outcomes` are those of the tests that the expectation covers, in their order."""
    verdicts = {name: outcome.verdict for name, outcome in outcomes.items()}
    failures = ((name, verdict) for name, verdict in verdicts.items() if verdict != Verdict.AC)
    first_name, first_verdict = next(failures, ("", Verdict.AC))
    seen = {first_verdict}
    if expected.permitted:
        seen = set(verdicts.values())
        for name, verdict in verdicts.items():
            if verdict not in expected.permitted:
                allowed = _list_verdicts(expected.permitted, is_from_package=True)
                return Miss(f"expected only {allowed}, got {verdict} on {name}", name)
    if seen and seen.isdisjoint(expected.verdicts):
        return describe_miss(expected, first_verdict, first_name)
    messages = (outcome.message for outcome in outcomes.values())
    if expected.message and not any(expected.message in message for message in messages):
        return Miss(f"expected the message {expected.message!r}", first_name)
    if expected.score and score is not None:
        low, high = expected.score
        if not low - _ROUNDING <= score <= high + _ROUNDING:
            span = " to ".join(dict.fromkeys(map(show_score, expected.score)))
            text = f"expected a score of {span}{_on(expected)}, got {show_score(score)}"
            return Miss(text, first_name)
    return None


def describe_miss(expected: Expectation, verdict: Verdict, test: str = "") -> Miss:
    wanted = expected.verdicts if Verdict.AC not in expected.verdicts else expected.permitted
    where = _on(expected)
    listed = _list_verdicts(wanted or expected.verdicts, expected.permitted is not None)
    return Miss(f"expected {listed}{where}, got {verdict}{where}", test)


def is_settled_by(expected: Expectation, verdict: Verdict) -> bool:
    """Tells whether later tests may be left out. After a timeout, each could cost another."""
    is_forbidden = verdict not in (expected.permitted or ())
    is_enough = verdict == Verdict.TLE and verdict in expected.verdicts
    return is_forbidden or (is_enough and not expected.message)


def _on(expected: Expectation) -> str:
    return f" on {expected.group}" if expected.group else ""


def _list_verdicts(verdicts: tuple[Verdict, ...], is_from_package: bool) -> str:
    """A package's author never wrote the verdicts that we count in with theirs."""
    ours = (Verdict.PA, Verdict.OLE) if is_from_package else ()
    return " or ".join(verdict for verdict in verdicts if verdict not in ours)
