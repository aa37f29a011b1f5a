"""Has a validator draw inputs, and shrink them."""

from collections.abc import Sequence

import msgspec

from judge.core.execution.jobs import DrawResult, ReduceResult, SurveyResult
from judge.core.execution.tools.conventions import END_OF_BOUNDS, INPUT
from judge.core.execution.tools.running import ToolRun, run_tool
from judge.core.execution.worker import Worker
from judge.model import Tool


class _Drawn(msgspec.Struct):
    has_input: bool
    refusal: str


def survey(worker: Worker, drawer: Tool) -> SurveyResult:
    return _run(worker, drawer, "survey", ()).report(SurveyResult)


def draw(worker: Worker, drawer: Tool, words: Sequence[str]) -> DrawResult:
    tool_run = _run(worker, drawer, "draw", words)
    if tool_run.run.status:
        raise tool_run.error()
    about, _, text = tool_run.stdout.read_bytes().partition(b"\n")
    drawn = msgspec.json.decode(about, type=_Drawn)
    return DrawResult(text, has_input=drawn.has_input, refusal=drawn.refusal)


def reduce(worker: Worker, drawer: Tool, input: bytes, start: int) -> ReduceResult:
    files = [(INPUT, worker.write("reduced", input))]
    return _run(worker, drawer, "reduce", [str(start)], files).report(ReduceResult)


def _run(
    worker: Worker,
    drawer: Tool,
    action: str,
    words: Sequence[str],
    files: Sequence[tuple[str, str]] = (),
) -> ToolRun:
    args = (*drawer.args, END_OF_BOUNDS, *words)
    return run_tool(worker, "validator", drawer, args, files, action=action)
