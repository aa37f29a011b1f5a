"""An interactive task: the solution talks with an interactor."""

import os
from collections import deque

from msgspec.structs import replace

from judge.core.execution import verdicts
from judge.core.execution.compilers.compiling import require_build
from judge.core.execution.tasks.solution_run import SolutionRun, TestFiles
from judge.core.execution.tools.checking import tool_arguments
from judge.core.execution.tools.conventions import ANSWER, FEEDBACK, INPUT, OUTPUT, REPORT
from judge.core.execution.tools.dialects import parse_checker_result
from judge.core.execution.tools.running import (
    ToolRun,
    host_of,
    redirect,
    require_finished,
    tool_command,
)
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.model import Interactive, Limits, Outcome, Program, Verdict
from judge.sandbox.messages import Run
from judge.sandbox.pair import Listener, Pair, converse

_ROLE = "interactor"
_FLUSH_HINT = "; did it flush its output before waiting for the reply?"
_BRIEF, _AT_LENGTH = (50, 200), (1000, 10_000)
"""How many lines a transcript keeps at each end, and how many bytes of a line."""
_REPLAY_MS = 300
_MANAGERS_INPUT = "input.txt"
_MANAGERS_PIPES = ("/dev/fd/3", "/dev/fd/4")
_MANAGERS_STREAMS = f"3<&0 4>&1 <{INPUT} >{REPORT}"
"""CMS's manager talks through two named pipes. It reads the test, and prints the score."""


def run_solution(
    worker: Worker, program: Program, limits: Limits, task: Interactive, test: TestFiles
) -> SolutionRun:
    """The output is the file that a testlib interactor writes for the checker."""
    dialogue = _Dialogue(worker, program, limits, task, test)
    pair = dialogue.hold(limits)
    outcome, interactor_run = dialogue.decide(pair)
    output = interactor_run.run.collected.get(OUTPUT, os.devnull) if interactor_run else os.devnull
    return SolutionRun(pair.guest, outcome, output, dialogue.add_transcript, interactor_run)


class _Dialogue:
    def __init__(
        self, worker: Worker, program: Program, limits: Limits, task: Interactive, test: TestFiles
    ) -> None:
        self._worker = worker
        self._program = program
        self._limits = limits
        self._task = task
        files = [(INPUT, test.input), (ANSWER, test.answer), *test.feedback]
        if is_manager := task.interactor.protocol == "cms":
            files.append((_MANAGERS_INPUT, test.input))
        args = _MANAGERS_PIPES if is_manager else tool_arguments(task.interactor)
        command = tool_command(worker, _ROLE, task.interactor, args, files)
        self._command = redirect(command, _MANAGERS_STREAMS) if is_manager else command

    def hold(self, limits: Limits, listener: Listener | None = None) -> Pair:
        """Runs the solution and the interactor until both have ended."""
        worker, program, io = self._worker, self._program, self._task.io
        build = require_build(worker, program, "solution")
        solution = worker.command(
            program.language, build, limits, "output", io.args, worker.locate_in_store(io.files)
        )
        interactor = self._command.started_afresh()._replace(
            wall_ms=self._command.wall_ms + 2 * solution.wall_ms, collect=(OUTPUT, REPORT, FEEDBACK)
        )
        guest = worker.sandbox_for(solution)
        host = worker.sandbox_for(interactor, host_of(self._task.interactor), is_second=True)
        if solution.warm_words and not listener:
            pair = converse((guest, solution), (host, interactor), self._is_final)
            if not pair.guest.needs_fresh_start:
                return pair
        solution = solution.started_afresh()
        return converse((guest, solution), (host, interactor), self._is_final, listener)

    def decide(self, pair: Pair) -> tuple[Outcome, ToolRun | None]:
        """The first of these decides: the interactor failed; it rejected the solution before
        seeing it end; the solution passed a limit or crashed; the interactor's verdict."""
        failure = verdicts.find_failure(pair.guest, self._limits, self._program.language)
        if failure and pair.host.stopped_by == "request":
            return failure, None
        interactor_run = self._require_finished(pair.host)
        judged = parse_checker_result(interactor_run)
        if judged.verdict == Verdict.WA and not pair.host_saw_the_end:
            return judged, interactor_run
        if failure and pair.guest.stopped_by == "wall" and judged.verdict == Verdict.WA:
            failure = replace(failure, message=failure.message + _FLUSH_HINT)
        return failure or judged, interactor_run

    def add_transcript(self, outcome: Outcome) -> Outcome:
        """It comes from a second run: listening in on the first would have slowed it down."""
        is_asked_for = self._task.keeps_dialogue
        if outcome.verdict in (Verdict.AC, Verdict.PA, Verdict.JE) and not is_asked_for:
            return outcome
        limits, transcript = self._limits, _Transcript(*(_AT_LENGTH if is_asked_for else _BRIEF))
        if outcome.verdict == Verdict.TLE:
            limits = replace(limits, time_ms=min(limits.time_ms, _REPLAY_MS))
        self.hold(limits, transcript.add)
        return replace(outcome, output=self._worker.store.add(transcript.text()), is_dialogue=True)

    def _require_finished(self, run: Run) -> ToolRun:
        return require_finished(_ROLE, self._task.interactor, self._command, run)

    def _is_final(self, interactor_run: Run) -> bool:
        """Tells whether nothing that the solution does now could change the verdict."""
        try:
            judged = parse_checker_result(self._require_finished(interactor_run))
        except JudgeError:
            return True
        return judged.verdict == Verdict.WA


class _Transcript:
    """The first and the last lines, with < before the interactor's and > before the solution's."""

    def __init__(self, kept_lines: int, kept_line_bytes: int) -> None:
        self._kept_lines = kept_lines
        self._kept_line_bytes = kept_line_bytes
        self._head: list[bytes] = []
        self._tail: deque[bytes] = deque(maxlen=kept_lines)
        self._count = 0
        self._unfinished = {True: b"", False: b""}

    def add(self, is_interactors: bool, chunk: bytes) -> None:
        *lines, rest = (self._unfinished[is_interactors] + chunk).split(b"\n")
        self._unfinished[is_interactors] = rest[: self._kept_line_bytes]
        for line in lines:
            self._count += 1
            kept = self._head if len(self._head) < self._kept_lines else self._tail
            kept.append((b"< " if is_interactors else b"> ") + line[: self._kept_line_bytes])

    def text(self) -> bytes:
        for side, rest in self._unfinished.items():
            if rest:
                self.add(side, b"\n")
        dropped = self._count - len(self._head) - len(self._tail)
        gap = [b"(%d lines left out)" % dropped] if dropped else []
        lines = [*self._head, *gap, *self._tail]
        return b"".join(line + b"\n" for line in lines)
