"""Runs a problem's own programs. Whatever goes wrong with one is a judge error."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from judge.core.execution import verdicts
from judge.core.execution.compilers.compiling import build, require_build
from judge.core.execution.jobs import Build
from judge.core.execution.tools.conventions import NOT_MARKED, REPORT
from judge.core.execution.worker import Worker
from judge.errors import JudgeError, MachineBusy, ToolTooSlow
from judge.model import MIB, Limits, Program, Tool
from judge.sandbox.messages import Command, Run

T = TypeVar("T")

_HOSTS = {
    "api": "judge.core.execution.tools.hosted",
    "format": "judge.core.execution.tools.hosted_structure",
}
_TO_BYTECODE = (
    "{python} -I -S -X int_max_str_digits=0 -m compileall -q --invalidation-mode unchecked-hash ."
)
_ERRORS_BY_LIMIT = {"cpu": ToolTooSlow, "wall": ToolTooSlow, "starved": MachineBusy}
_ICPC_ROLES = ("checker", "interactor", "validator")
_MEMORY_BYTES = 4096 * MIB
_OUTPUT_BYTES = 512 * MIB
_MAX_MESSAGE_CHARACTERS = 1000


class ToolRun(NamedTuple):
    """A finished run of a tool, within its limits."""

    role: str
    tool: Tool
    run: Run
    stdout: Path

    @property
    def message(self) -> str:
        return shorten_to_line(self.run.stderr)

    @property
    def ending(self) -> str:
        return verdicts.describe_ending(self.run.status)

    def report(self, kind: type[T]) -> T:
        """Decodes what a hosted program has reported."""
        if self.run.status:
            raise self.error()
        try:
            return msgspec.json.decode(self.stdout.read_bytes(), type=kind)
        except msgspec.DecodeError as error:
            raise self.error(f"its report cannot be read ({error})") from None

    def error(self, reason: str = "", kind: type[JudgeError] = JudgeError) -> JudgeError:
        """Returns the error to raise for this run's failure."""
        last_line = shorten_to_line(self.run.stderr.strip().rpartition(b"\n")[2])
        if not reason and self.tool.protocol in _HOSTS:
            reason = last_line
        reason = reason or self.ending
        detail = self.run.stderr.decode(errors="replace")
        causes = [reason, verdicts.describe_refusals(self.run)]
        causes += [f"a possible cause: {name}" for name in self.run.shortages[:1]]
        program = self.tool.program
        message = f"the {self.role} {program.entry} failed: {'; '.join(filter(None, causes))}"
        hint = self._choose_hint(last_line, detail)
        return kind(message, hint=hint, detail="" if detail.strip() == reason else detail)

    def _choose_hint(self, last_line: str, stderr: str) -> str:
        program = self.tool.program
        if last_line.startswith(("ModuleNotFoundError", "FileNotFoundError")):
            return "list the file under `files:` in the spec"
        # A script for another protocol does its work as soon as it is loaded, or else never.
        is_script = ", in <module>\n" in stderr or self.run.status == NOT_MARKED
        has_typo = last_line.startswith(("NameError", "ImportError"))
        if is_script and not has_typo and self.tool.protocol in _HOSTS and self.role in _ICPC_ROLES:
            return f"if it is written for ICPC's protocol, name it as {{icpc: {program.entry}}}"
        return program.encoding_note


def run_tool(
    worker: Worker,
    role: str,
    tool: Tool,
    args: Sequence[str] = (),
    files: Iterable[tuple[str, str]] = (),
    stdin: str = "",
    collect: tuple[str, ...] = (),
    action: str = "",
) -> ToolRun:
    """`action` is what a hosted program is to do, if not its role's usual work."""
    command = tool_command(worker, role, tool, args, files)._replace(stdin=stdin, collect=collect)
    if action:
        command = command._replace(argv=(action, *command.argv[1:]))
    return require_finished(role, tool, command, worker.run(command, host_of(tool)))


def host_of(tool: Tool) -> str:
    return _HOSTS.get(tool.protocol, "")


def require_finished(role: str, tool: Tool, command: Command, run: Run) -> ToolRun:
    tool_run = ToolRun(role, tool, run, Path(run.collected.get(REPORT, command.stdout)))
    if run.stopped_by:
        stopped = verdicts.find_failure(run, _limits(tool), tool.program.language)
        kind = _ERRORS_BY_LIMIT.get(run.stopped_by, JudgeError)
        raise tool_run.error(stopped.message if stopped else "", kind)
    if run.status < 0 and run.shortages:  # a validator's crash would count against the input
        raise tool_run.error()
    return tool_run


def tool_command(
    worker: Worker, role: str, tool: Tool, args: Sequence[str], files: Iterable[tuple[str, str]]
) -> Command:
    program, is_hosted = tool.program, tool.protocol in _HOSTS
    made = (
        _with_bytecode(worker, program)
        if is_hosted
        else require_build(worker, program, f"{role} {program.entry}")
    )
    command = worker.command(program.language, made, _limits(tool), role, args, files)
    if is_hosted:
        command = command.started_afresh()._replace(argv=(role, program.entry, *args))
    return command._replace(trusts_children=True)


def redirect(command: Command, redirections: str) -> Command:
    """Has a shell arrange the program's descriptors before it starts."""
    return command.started_afresh()._replace(
        argv=("/bin/sh", "-c", f'exec "$@" {redirections}', "sh", *command.argv)
    )


def _with_bytecode(worker: Worker, program: Program) -> Build:
    """Compiling it for each test would cost more than most tests. A syntax error shows at run."""
    return Build((*program.files, *build(worker, as_bytecode(program)).files))


def as_bytecode(program: Program) -> Program:
    """Returns the program whose build is a hosted program's bytecode."""
    language = replace(program.language, compile=_TO_BYTECODE, run="{python}", keep=("*.pyc",))
    return replace(program, language=replace(language, hello="", locate=""))


def shorten_to_line(text: bytes) -> str:
    """Shortens a program's message to the one line that a verdict can carry."""
    line = " ".join(text[: 8 * _MAX_MESSAGE_CHARACTERS].decode(errors="replace").split())
    return line if len(line) <= _MAX_MESSAGE_CHARACTERS else f"{line[:_MAX_MESSAGE_CHARACTERS]}..."


def _limits(tool: Tool) -> Limits:
    return Limits(tool.time_ms, _MEMORY_BYTES, _OUTPUT_BYTES)
