"""Asks a checker about an output.

The code that does so is loaded only when it is needed, since most outputs are copies of the answer.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from judge.core.execution import verdicts
from judge.core.execution.jobs import Check
from judge.core.execution.tools.conventions import (
    ANSWER,
    FEEDBACK,
    GIVE_VALUE,
    INPUT,
    LEMON_FILES,
    NEXT_PASS,
    NO_FEEDBACK,
    OUTPUT,
)
from judge.core.execution.tools.running import ToolRun, run_tool
from judge.core.execution.verdicts import outcome_for_score
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.model import ANSWER_FILE, INPUT_FILE, MIB, OUTPUT_FILE, Comparison, Outcome, Tool
from judge.sandbox.messages import Command

Placed = Sequence[tuple[str, str]]

_MAX_BYTES_COMPARED_HERE = 256 << 10
"""More would take our caller's memory, and hold up its threads."""
_COMPARING_MS = 600_000
_DEFAULT_COMPARISON = Comparison()
_MAX_RECENT_CHECKS = 4096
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
    """A standard comparison has none, and nor has an output that was checked before."""


def check(
    worker: Worker, checker: Tool | Comparison, files: CheckedFiles, feedback: Placed = NO_FEEDBACK
) -> Checked:
    """`feedback` is what an ICPC checker left in its feedback folder in the pass before."""
    if checker == _DEFAULT_COMPARISON and files.output == files.answer:
        return Checked(outcome_for_score(1))
    if isinstance(checker, Comparison):
        return Checked(_compare(worker, checker, files))
    machine = worker.machine
    if feedback != NO_FEEDBACK or "check-once" not in machine.shortcuts:
        return _run_checker(worker, checker, files, feedback)
    # Solutions that are nearly right mostly print the same.
    key = machine.key(Check(checker, *map(worker.store.digest_file, files)))
    if outcome := machine.recent_checks.get(key):
        return Checked(outcome)
    checked = _run_checker(worker, checker, files, feedback)
    if checked.tool_run and NEXT_PASS not in checked.tool_run.run.collected:
        if len(machine.recent_checks) >= _MAX_RECENT_CHECKS:
            machine.recent_checks.clear()
        machine.recent_checks[key] = checked.outcome
    return checked


def _run_checker(worker: Worker, checker: Tool, files: CheckedFiles, feedback: Placed) -> Checked:
    from judge.core.execution.tools.dialects import parse_checker_result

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


def _compare(worker: Worker, comparison: Comparison, files: CheckedFiles) -> Outcome:
    from judge.core.execution.tools import comparing
    from judge.core.execution.tools.dialects import Report, parse_rejection

    argv = (comparison.name, *comparison.args)
    may_reject_answer = comparing.ALL_COMPARISONS[comparison.name].may_reject_answer
    if files.output == files.answer and not may_reject_answer:
        return outcome_for_score(1)
    if max(map(os.path.getsize, (files.output, files.answer))) <= _MAX_BYTES_COMPARED_HERE:
        written = comparing.compare_files(files.output, files.answer, *argv)
    else:
        written = _compare_apart(worker, comparing.__name__, argv, files)
    report = msgspec.json.decode(written, type=Report)
    return parse_rejection("checker", report) if report.blame else outcome_for_score(1)


def _compare_apart(worker: Worker, host: str, argv: tuple[str, ...], files: CheckedFiles) -> bytes:
    command = Command(
        argv,
        worker.path("comparison"),
        cpu_ms=_COMPARING_MS,
        wall_ms=verdicts.wall_ms(_COMPARING_MS),
        memory_bytes=4096 * MIB,
        output_bytes=MIB,
        files=((OUTPUT, files.output), (ANSWER, files.answer)),
    )
    run = worker.run(command, host)
    if run.stopped_by or run.status:
        cause = run.stopped_by and f"it passed its limit ({run.stopped_by})"
        message = (
            f"the comparison {argv[0]} failed: {cause or verdicts.describe_ending(run.status)}"
        )
        raise JudgeError(message, detail=run.stderr.decode(errors="replace"))
    return Path(command.stdout).read_bytes()
