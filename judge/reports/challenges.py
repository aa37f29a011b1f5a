"""Shows the submissions that passed every test, and were then broken by `--challenge`."""

from collections.abc import Sequence

from judge.model import TestResult
from judge.reports import failures
from judge.reports.screen import VERDICT_STYLES, Screen, Styled
from judge.stress.results import Challenge

_MAX_JSON_BYTES = 100_000
_DISPUTED = "a solution that should be right fails on this input too, so --save leaves it out"


def show(screen: Screen, read: failures.Read, broken: Sequence[Challenge], seed: int) -> None:
    if not broken:
        screen.print_line(
            Styled("The challenge broke no submission", "bold"), Styled(f" (seed {seed})", "dim")
        )
        screen.print_line()
        return
    effect = _describe_effect(broken)
    screen.print_line(
        Styled("Broken by the challenge", "bold"), Styled(f" (seed {seed}; {effect})", "dim")
    )
    for one in broken:
        verdict = one.outcome.verdict
        screen.print_line(
            Styled(f"  {one.solution.contestant}, {one.problem.id}", "bold"),
            f": {one.solution.path}",
        )
        screen.print_block(verdict, [one.outcome.message], 4, VERDICT_STYLES[verdict])
        test = TestResult.of(one.case, one.outcome)
        for label, lines in failures.quote_test(test, read, screen.width - 14):
            screen.print_block(label, lines, 4)
        screen.print_block("saved", [one.saved] if one.saved else [], 4)
        screen.print_block("note", [_DISPUTED] if one.is_disputed else [], 4)
    screen.print_line()


def _describe_effect(broken: Sequence[Challenge]) -> str:
    if any(one.saved for one in broken):
        return "graded again with the saved tests"
    if all(one.is_disputed for one in broken):
        return "no grade is changed"
    return "no grade is changed; --save adds the tests"


def describe(one: Challenge, read: failures.Read) -> dict[str, object]:
    """Returns its JSON, in which the input is given as text."""
    return {
        "problem": one.problem.id,
        "contestant": one.solution.contestant,
        "path": one.solution.path,
        "verdict": one.outcome.verdict,
        "message": one.outcome.message,
        "input": read(one.case.input)[:_MAX_JSON_BYTES].decode(errors="replace"),
        "disputed": one.is_disputed,
        "saved": one.saved,
    }
