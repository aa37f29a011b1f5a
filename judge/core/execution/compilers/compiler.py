"""One run of a compiler, and what its ending means."""

import os
import re
import signal
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.execution import verdicts
from judge.core.execution.jobs import Build
from judge.core.execution.shortages import require_fair_run
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.model import MIB, Language
from judge.sandbox.messages import MAX_FILES, Command, Run
from judge.store import Store
from judge.units import show_bytes

_MAX_TASKS = 512
_MAX_OUTPUT_BYTES = 256 * MIB
_MAX_LOG_BYTES = 16_384
_USUAL_ERROR_STATUS = 1

# A compiler's driver reports these of the programs that it starts, and removes their files.
_FILE_TOO_LARGE = re.compile(r"(?i)file size limit exceeded|file too large|SIGXFSZ|no space left")
_OUT_OF_MEMORY = re.compile(
    r"(?m)^\S*:? ?(?:out of memory|virtual memory exhausted)|OutOfMemory(?:Error|Exception)(?::|$)"
)
_KILLED = re.compile(r"(?m)^\S+: fatal error: (Killed signal|\S+ terminated with signal 9\b)")


class CompilerOutput(NamedTuple):
    build: Build
    """How it ended. It has no files yet."""
    paths: dict[str, str]
    """Where each file that it made lies, until the worker compiles again."""

    def save(self, store: Store) -> Build:
        made = ((name, store.add_file(path)) for name, path in self.paths.items())
        return replace(self.build, files=tuple(sorted(made)))


def run_compiler(
    worker: Worker,
    language: Language,
    template: str,
    files: Mapping[str, str],
    keep: tuple[str, ...],
    entry: str = "",
    sources: Sequence[str] = (),
    step: str = "compiler",
    readable: tuple[str, ...] = (),
) -> CompilerOutput:
    """Raises a judge error if the machine may be why it failed.

    `files` lead from names to paths. What one `step` made outlasts the runs of other steps.
    """
    toolchain = worker.machine.toolchain(language)
    memory_bytes = language.compile_memory_mib * MIB
    values = {
        "entry": entry,
        "memory_mib": language.compile_memory_mib,
        "heap_bytes_hex": hex(memory_bytes),
    }
    folders = sorted({os.path.dirname(name) for name in files})
    command = Command(
        toolchain.argv(template, values, sources, folders),
        worker.path(step),
        cpu_ms=language.compile_seconds * 1000,
        wall_ms=verdicts.wall_ms(language.compile_seconds * 1000),
        memory_bytes=memory_bytes,
        output_bytes=_MAX_OUTPUT_BYTES,
        files=tuple(files.items()),
        collect=keep,
        env=toolchain.env(values),
        readable=(*toolchain.readable, *readable),
        hidden=worker.machine.hidden_from(toolchain),
        tasks=_MAX_TASKS,
        trusts_children=True,
        readable_version=toolchain.fingerprint,
    )
    run = worker.run(command)
    with open(command.stdout, "rb") as stdout:
        log = (stdout.read(_MAX_LOG_BYTES) + run.stderr).decode(errors="replace")
    if not run.stopped_by and not run.status:
        return CompilerOutput(Build(log=log), run.collected)
    was_killed = not run.stopped_by and (run.status == -signal.SIGKILL or _KILLED.search(log))
    if run.stopped_by in ("wall", "starved") or was_killed:
        raise JudgeError("the machine is too busy to compile", detail=log)
    require_fair_run(run, has_crashed=run.status != _USUAL_ERROR_STATUS)
    fault = _describe_fault(run, log, language)
    return CompilerOutput(Build(error=fault, log=log, ran_out_of_time=run.stopped_by == "cpu"), {})


def store_texts(store: Store, texts: Mapping[str, str]) -> dict[str, str]:
    """Returns the path of each."""
    return {name: store.path(store.add(text.encode())) for name, text in texts.items()}


def _describe_fault(run: Run, log: str, language: Language) -> str:
    if run.stopped_by == "cpu":
        return f"the compiler passed its time limit of {language.compile_seconds} s"
    if run.stopped_by == "memory" or _OUT_OF_MEMORY.search(log):
        return f"the compiler passed its memory limit of {language.compile_memory_mib} MiB"
    if run.stopped_by == "output" or _FILE_TOO_LARGE.search(log):
        limit = show_bytes(_MAX_OUTPUT_BYTES)
        return f"the compiler passed its limit of {limit} on the output's size"
    if run.stopped_by == "files":
        return f"the compiler passed its limit of {MAX_FILES:,} files"
    if run.stopped_by == "tasks":
        return f"the compiler passed its limit of {_MAX_TASKS} processes and threads"
    return f"the compiler {verdicts.describe_ending(run.status)}"
