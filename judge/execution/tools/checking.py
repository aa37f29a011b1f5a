"""Asks a checker about an output."""

from collections.abc import Sequence
from typing import NamedTuple

from checkers import icpc
from checkers.comparisons import COMPARISONS
from checkers.reader import Rejected
from judge.execution.tools.conventions import ANSWER, GIVE_VALUE, INPUT, OUTPUT
from judge.execution.tools.dialects import (
    FEEDBACK,
    LEMON_FILES,
    NO_FEEDBACK,
    parse_checker_result,
    parse_rejection,
)
from judge.execution.tools.line_comparisons import LINE_COMPARISONS
from judge.execution.tools.running import ToolRun, run_tool
from judge.execution.verdicts import outcome_for_score
from judge.execution.worker import Worker
from judge.model import ANSWER_FILE, INPUT_FILE, OUTPUT_FILE, Comparison, Outcome, Tool

Placed = Sequence[tuple[str, str]]

_COMPARISONS = COMPARISONS | LINE_COMPARISONS | {"icpc": icpc.compare}
_ARGUMENTS = {
    "api": (),
    "testlib": (INPUT, OUTPUT, ANSWER),
    "icpc": (INPUT, ANSWER, FEEDBACK),
    "cms": (INPUT, ANSWER, OUTPUT),
    "hydro": (INPUT, OUTPUT, ANSWER),
    "syzoj": (),
}
_PATHS = {INPUT_FILE: INPUT, OUTPUT_FILE: OUTPUT, ANSWER_FILE: ANSWER}
_SYZOJ_FILES = ("input", "user_out", "answer")


class CheckedFiles(NamedTuple):
    """The paths of the three files that a checker reads."""

    input: str
    output: str
    answer: str

    @property
    def placed(self) -> list[tuple[str, str]]:
        return list(zip((INPUT, OUTPUT, ANSWER), self, strict=True))


class Checked(NamedTuple):
    outcome: Outcome
    tool_run: ToolRun | None = None
    """A standard comparison has none."""


def check(
    worker: Worker, checker: Tool | Comparison, files: CheckedFiles, feedback: Placed = NO_FEEDBACK
) -> Checked:
    """`feedback` is what an ICPC checker left in its feedback folder in the pass before."""
    if isinstance(checker, Comparison):
        return Checked(_compare(checker, files))
    args = tool_arguments(checker)
    if checker.protocol == "icpc":
        placed = [(INPUT, files.input), (ANSWER, files.answer), *feedback]
        tool_run = run_tool(worker, "checker", checker, args, placed, files.output, (FEEDBACK,))
    elif checker.protocol == "syzoj":
        tool_run = run_tool(worker, "checker", checker, args, zip(_SYZOJ_FILES, files, strict=True))
    else:
        collect = LEMON_FILES if checker.protocol == "lemon" else ()
        tool_run = run_tool(worker, "checker", checker, args, files.placed, collect=collect)
    return Checked(parse_checker_result(tool_run), tool_run)


def tool_arguments(tool: Tool) -> tuple[str, ...]:
    """An interactor takes the same arguments as a checker of its dialect."""
    if tool.protocol == "api" and tool.gives_value:
        return (GIVE_VALUE,)
    if tool.protocol in ("dmoj", "status"):
        return tuple(_PATHS.get(word, word) for word in tool.args)
    if tool.protocol == "lemon":
        return (INPUT, OUTPUT, ANSWER, f"{tool.worth:g}", *LEMON_FILES)
    return (*_ARGUMENTS[tool.protocol], *tool.args)


def _compare(comparison: Comparison, files: CheckedFiles) -> Outcome:
    with open(files.output, "rb") as output, open(files.answer, "rb") as answer:
        try:
            _COMPARISONS[comparison.name](output, answer, *comparison.args)
        except Rejected as rejected:
            return parse_rejection("checker", rejected.stream, str(rejected))
    return outcome_for_score(1)
