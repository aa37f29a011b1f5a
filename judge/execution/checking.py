"""Asks a checker about an output."""

from collections.abc import Sequence
from typing import NamedTuple

from checkers import icpc
from checkers.reader import Rejected
from checkers.standard import COMPARISONS
from judge.execution.bench import Bench
from judge.execution.conventions import ANSWER, INPUT, OUTPUT
from judge.execution.dialects import FEEDBACK, NO_FEEDBACK, blamed, word_of
from judge.execution.tools import Call, call
from judge.execution.verdicts import scored
from judge.model import NO_CHECKER, Comparison, Outcome, Tool

Placed = Sequence[tuple[str, str]]

_COMPARISONS = COMPARISONS | {"icpc": icpc.compare}
_ARGUMENTS = {
    "api": (),
    "testlib": (INPUT, OUTPUT, ANSWER),
    "icpc": (INPUT, ANSWER, FEEDBACK),
    "cms": (INPUT, ANSWER, OUTPUT),
}


class Evidence(NamedTuple):
    """The paths of the three files."""

    input: str
    output: str
    answer: str

    @property
    def placed(self) -> list[tuple[str, str]]:
        return list(zip((INPUT, OUTPUT, ANSWER), self, strict=True))


def check(bench: Bench, checker: Tool | Comparison, evidence: Evidence) -> Outcome:
    if isinstance(checker, Tool):
        return word_of(ask(bench, checker, evidence))
    if checker != NO_CHECKER:
        with open(evidence.output, "rb") as output, open(evidence.answer, "rb") as answer:
            try:
                _COMPARISONS[checker.name](output, answer, *checker.args)
            except Rejected as rejected:
                return blamed("checker", rejected.stream, str(rejected))
    return scored(1)


def ask(bench: Bench, checker: Tool, evidence: Evidence, feedback: Placed = NO_FEEDBACK) -> Call:
    args = arguments(checker)
    if checker.protocol != "icpc":
        return call(bench, "checker", checker, args, evidence.placed)
    files = [(INPUT, evidence.input), (ANSWER, evidence.answer), *feedback]
    return call(bench, "checker", checker, args, files, evidence.output, (FEEDBACK,))


def arguments(tool: Tool) -> tuple[str, ...]:
    """An interactor takes those of its dialect's checker."""
    return (*_ARGUMENTS[tool.protocol], *tool.args)
