"""Has inputs generated and shrunk by their format, which `hosted_structure` does in the sandbox."""

from collections.abc import Sequence

import msgspec

from judge.core.execution.jobs import MakeInputResult, ShrinkResult, SurveyResult
from judge.core.execution.tools.conventions import END_OF_BOUNDS, INPUT
from judge.core.execution.tools.running import ToolRun, run_tool
from judge.core.execution.worker import Worker
from judge.model import Tool


def survey(worker: Worker, format_tool: Tool) -> SurveyResult:
    return _run(worker, format_tool, "survey", ()).report(SurveyResult)


def generate(worker: Worker, format_tool: Tool, words: Sequence[str]) -> MakeInputResult:
    tool_run = _run(worker, format_tool, "generate", words)
    if tool_run.run.status:
        raise tool_run.error()
    about, _, text = tool_run.stdout.read_bytes().partition(b"\n")
    has_input, refusal = msgspec.json.decode(about, type=tuple[bool, str])
    return MakeInputResult(text, has_input=has_input, refusal=refusal)


def shrink(worker: Worker, format_tool: Tool, input: bytes, start: int) -> ShrinkResult:
    files = [(INPUT, worker.write("to-shrink", input))]
    return _run(worker, format_tool, "shrink", [str(start)], files).report(ShrinkResult)


def _run(
    worker: Worker,
    format_tool: Tool,
    action: str,
    words: Sequence[str],
    files: Sequence[tuple[str, str]] = (),
) -> ToolRun:
    args = (*format_tool.args, END_OF_BOUNDS, *words)
    return run_tool(worker, "validator", format_tool, args, files, action=action)
