"""One job's sandboxes, and how a built program is started in them."""

from collections.abc import Iterable, Sequence

from judge.core.execution import verdicts, warm_python
from judge.core.execution.jobs import Build
from judge.core.execution.machine import Machine
from judge.errors import Cancelled
from judge.model import MIB, Files, Language, Limits, Program
from judge.sandbox.client import WARM, Sandbox
from judge.sandbox.messages import Command, Run
from judge.sandbox.pool import SandboxPool
from judge.store import overwrite

_STACK_SLACK = 32 * MIB
"""So that endless recursion meets the memory limit before it meets the stack's."""
_HEAP_SLACK = 16 * MIB
"""The rest of an allowance is for the runtime, so that it collects before we must stop it."""
_MAX_JAVA_STACK = 1024 * MIB
_MAX_STATIC_MS = 50
"""A longer run gains nothing from a static copy, and is left to the program itself."""
_SHARED_LIBRARY_BYTES = 8 * MIB
"""More than a static copy can save, so that it passes only where the program itself would."""


class Worker:
    """Carries out one job. It takes each sandbox from the pool when first needed."""

    def __init__(self, machine: Machine, pool: SandboxPool) -> None:
        self.machine = machine
        self.store = machine.store
        self.static_copies: list[tuple[Program, Build]] = []
        """What is run in place of these programs, for now."""
        self._pool = pool
        self._sandboxes: dict[str, Sandbox] = {}
        self._scratch = ""
        self._is_cancelled = False
        self._starts_warm = "warm-python" in machine.shortcuts and machine.level != "none"

    def path(self, name: str) -> str:
        """Returns the path for a file that lasts until its name is used again."""
        if not self._scratch:  # any sandbox's scratch folder will do
            level = self.machine.level
            idle = self._pool.take_idle(level, "") or self._pool.take_idle(level, WARM)
            first = idle or self._pool.take(level)
            self._sandboxes[first.kind] = first
            self._scratch = first.scratch
        return f"{self._scratch}/file-{name}"

    def write(self, name: str, content: bytes) -> str:
        """Returns its `path`."""
        overwrite(path := self.path(name), content)
        return path

    def run(self, command: Command, hosted: str = "") -> Run:
        if self._starts_warm:
            command = warm_python.start_compiler_warm(command)
        sandbox = self.sandbox_for(command, hosted)
        run = sandbox.run(command)
        return sandbox.run(command.started_afresh()) if run.needs_fresh_start else run

    def command(
        self,
        language: Language,
        build: Build,
        limits: Limits,
        output: str,
        args: Sequence[str] = (),
        files: Iterable[tuple[str, str]] = (),
    ) -> Command:
        """Returns the command that runs a built program.

        `files` lie beside the program, and `output` is a name for `path`.
        """
        toolchain = self.machine.toolchain(language)
        memory = limits.memory_bytes + language.extra_memory_mib * MIB
        stack = memory + _STACK_SLACK
        values = {
            "memory_mib": max(16, limits.memory_bytes // MIB),
            "java_stack_mib": min(stack, _MAX_JAVA_STACK) // MIB,
            "node_stack_kib": min(stack - _STACK_SLACK // 2, 2000 * MIB) >> 10,
            "heap_bytes_hex": hex(limits.memory_bytes + _HEAP_SLACK),
            "entry": build.entry,
        }
        start, own_files = toolchain.argv(language.run, values), self.locate_in_store(build.files)
        command = Command(
            (*start, *args),
            self.path(output),
            cpu_ms=limits.time_ms + verdicts.grace_ms(limits.time_ms),
            wall_ms=verdicts.wall_ms(limits.time_ms),
            memory_bytes=memory,
            output_bytes=limits.output_bytes,
            files=tuple(dict((*own_files, *files)).items()),
            env=toolchain.env(values),
            readable=toolchain.readable,
            hidden=self.machine.hidden_from(toolchain),
            stack_bytes=stack,
            readable_version=toolchain.fingerprint,
            grace_ms=verdicts.grace_ms(limits.time_ms),
        )
        if build.is_static:
            cpu_ms = min(limits.time_ms, _MAX_STATIC_MS)
            return command._replace(cpu_ms=cpu_ms, memory_bytes=memory - _SHARED_LIBRARY_BYTES)
        if self._starts_warm:
            sources = (path for name, path in own_files if name.endswith(language.extensions))
            return warm_python.start_script_warm(command, language, len(start), sources)
        return command

    def locate_in_store(self, files: Files) -> tuple[tuple[str, str], ...]:
        return tuple((name, self.store.path(digest)) for name, digest in files)

    def cancel(self) -> None:
        """Ends the program that is running, and makes the job raise Cancelled. Any thread may."""
        self._is_cancelled = True
        for sandbox in list(self._sandboxes.values()):
            sandbox.cancel()

    def close(self) -> None:
        while self._sandboxes:
            self._pool.give_back(self._sandboxes.popitem()[1])

    def sandbox_for(self, command: Command, hosted: str = "", is_second: bool = False) -> Sandbox:
        """`hosted` is the module that carries the command out. A second runs beside the first."""
        kind = WARM if command.warm_words else hosted
        key = f"second {kind}" if is_second else kind
        if key in self._sandboxes and self._sandboxes[key].is_broken:
            self._pool.give_back(self._sandboxes.pop(key))  # which replaces it
        if key not in self._sandboxes:
            self._sandboxes[key] = self._take(kind)
        if self._is_cancelled:
            raise Cancelled
        return self._sandboxes[key]

    def _take(self, kind: str) -> Sandbox:
        level = self.machine.level
        if kind != WARM:
            return self._pool.take(level, kind)
        sandbox = self._pool.take_idle(level, WARM) or self._sandboxes.pop("", None)
        sandbox = sandbox or self._pool.take(level)
        sandbox.kind = WARM
        return sandbox
