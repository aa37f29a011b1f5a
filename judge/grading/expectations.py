"""Compares what a solution got with what its problem expects of it."""

from collections.abc import Mapping

from judge.model import Expectation, Miss, Outcome, Verdict
from judge.units import show_score

_ROUNDING = 1e-6


def missed(
    expected: Expectation, outcomes: Mapping[str, Outcome], score: float | None
) -> Miss | None:
    """`outcomes` are of the tests that it covers, in their order."""
    failures = [
        (name, each.verdict) for name, each in outcomes.items() if each.verdict != Verdict.AC
    ]
    name, first = failures[0] if failures else ("", Verdict.AC)
    for forbidden, outcome in outcomes.items() if expected.permitted else ():
        if outcome.verdict not in (permitted := expected.permitted or ()):
            allowed = _either(permitted, is_a_packages=True)
            return Miss(f"expected only {allowed}, got {outcome.verdict} on {forbidden}", forbidden)
    seen = {each.verdict for each in outcomes.values()} if expected.permitted else {first}
    if seen and seen.isdisjoint(expected.verdicts):
        return unexpected(expected, first, name)
    if expected.message and not any(expected.message in each.message for each in outcomes.values()):
        return Miss(f"expected the message {expected.message!r}", name)
    if expected.score and score is not None:
        least, most = expected.score
        if not least - _ROUNDING <= score <= most + _ROUNDING:
            span = " to ".join(dict.fromkeys(map(show_score, expected.score)))
            return Miss(f"expected a score of {span}{_on(expected)}, got {show_score(score)}", name)
    return None


def unexpected(expected: Expectation, verdict: Verdict, test: str = "") -> Miss:
    wanted = expected.verdicts if Verdict.AC not in expected.verdicts else expected.permitted
    where = _on(expected)
    either = _either(wanted or expected.verdicts, is_a_packages=expected.permitted is not None)
    return Miss(f"expected {either}{where}, got {verdict}{where}", test)


def settles(expected: Expectation, verdict: Verdict) -> bool:
    """Whether the later tests may be left out. After a timeout, each could cost another."""
    is_forbidden = verdict not in (expected.permitted or ())
    is_enough = verdict == Verdict.TLE and verdict in expected.verdicts
    return is_forbidden or (is_enough and not expected.message)


def _on(expected: Expectation) -> str:
    return f" on {expected.group}" if expected.group else ""


def _either(verdicts: tuple[Verdict, ...], is_a_packages: bool) -> str:
    """A package's author never wrote the verdicts that we count in with theirs."""
    ours = (Verdict.PA, Verdict.OLE) if is_a_packages else ()
    return " or ".join(each for each in verdicts if each not in ours)
