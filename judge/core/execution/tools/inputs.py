"""Has inputs generated, shrunk and validated."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from judge.core.execution.jobs import DescribeResult, MakeInputResult, ReportedBound, ValidateResult
from judge.core.execution.tools.conventions import (
    ANSWER,
    BAD_ARGUMENTS,
    CHOICES,
    END_OF_BOUNDS,
    ICPC_ACCEPTED,
    INPUT,
)
from judge.core.execution.tools.running import (
    ToolRun,
    redirect,
    require_finished,
    run_tool,
    shorten_to_line,
    tool_command,
)
from judge.core.execution.worker import Worker
from judge.errors import UsageError
from judge.model import Tool
from judge.text import clean_test

_OVERVIEW = "judge.bounds"


def generate(worker: Worker, generator: Tool, args: Sequence[str], file: str = "") -> bytes:
    collect = (file,) if file else ()
    tool_run = _require_success(run_tool(worker, "generator", generator, args, collect=collect))
    if file and file not in tool_run.run.collected:
        raise tool_run.error(f"it did not write the file {file}")
    return clean_test(Path(tool_run.run.collected.get(file, tool_run.stdout)).read_bytes())


def generate_with_answer(
    worker: Worker, generator: Tool, args: Sequence[str]
) -> tuple[bytes, bytes]:
    """The answer comes on standard error, of which a run keeps only a little."""
    command = tool_command(worker, "generator", generator, args, ())
    command = redirect(command, f"2>{ANSWER}")._replace(collect=(ANSWER,))
    run = worker.run(command)
    tool_run = _require_success(require_finished("generator", generator, command, run))
    return clean_test(tool_run.stdout.read_bytes()), clean_test(
        Path(run.collected[ANSWER]).read_bytes()
    )


def make_input(
    worker: Worker, generator: Tool, args: Sequence[str], replay: bytes
) -> MakeInputResult:
    if generator.protocol == "format":
        tool_run = _require_success(run_format_tool(worker, generator, "generate", args))
        about, _, text = tool_run.stdout.read_bytes().partition(b"\n")
        has_input, refusal = msgspec.json.decode(about, type=tuple[bool, str])
        return MakeInputResult(text if has_input else None, refusal=refusal)
    if generator.protocol != "api":
        return MakeInputResult(generate(worker, generator, args))
    files = [(CHOICES, worker.write("choices", replay))]
    tool_run = _require_success(
        run_tool(worker, "generator", generator, args, files, action="replay")
    )
    choices, _, test = tool_run.stdout.read_bytes().partition(b"\n")
    return MakeInputResult(clean_test(test), choices)


def run_format_tool(
    worker: Worker, tool: Tool, action: str, words: Sequence[str] = (), input: bytes = b""
) -> ToolRun:
    """`hosted_structure` does the work, in the sandbox."""
    files = [(INPUT, worker.write("to-shrink", input))] if input else []
    args = (*tool.args, END_OF_BOUNDS, *words)
    return run_tool(worker, "validator", tool, args, files, action=action)


def describe(worker: Worker, generator: Tool, args: Sequence[str]) -> DescribeResult:
    tool_run = run_tool(worker, "generator", generator, args, action="describe")
    return _require_success(tool_run).report(DescribeResult)


def validate(
    worker: Worker, validator: Tool, input_path: str, asks_bounds: bool = False
) -> ValidateResult:
    if validator.protocol == "api":
        tool_run = run_tool(worker, "validator", validator, validator.args, [(INPUT, input_path)])
        return tool_run.report(ValidateResult)
    args = validator.args
    if asks_bounds:
        args += ("--testOverviewLogFileName", _OVERVIEW)
    collect = (_OVERVIEW,) if asks_bounds else ()
    tool_run = run_tool(worker, "validator", validator, args, (), input_path, collect)
    if tool_run.run.status != (ICPC_ACCEPTED if validator.protocol == "icpc" else 0):
        objection = tool_run.message or shorten_to_line(tool_run.stdout.read_bytes())
        if not (objection or tool_run.run.status):
            objection = f"the validator exited with status 0, and only {ICPC_ACCEPTED} means valid"
        return ValidateResult(objection or f"the validator {tool_run.ending}")
    if overview := tool_run.run.collected.get(_OVERVIEW):
        return ValidateResult(bounds=_parse_bounds(Path(overview).read_text("latin-1")))
    return ValidateResult()


def _require_success(tool_run: ToolRun) -> ToolRun:
    if tool_run.run.status == BAD_ARGUMENTS and tool_run.tool.protocol == "api":
        raise UsageError(tool_run.message)
    if tool_run.run.status:
        raise tool_run.error()
    return tool_run


def _parse_bounds(overview: str) -> dict[str, ReportedBound]:
    """testlib tells which ends were reached, and not what they are."""
    return {
        name: ReportedBound(-math.inf, math.inf, "min-value-hit" in hits, "max-value-hit" in hits)
        for name, hits in re.findall(r'(?m)^"(.*)":(.*)', overview)
    }
