"""Turns a program into files that can run, or says why it cannot."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.errors import JudgeError
from judge.execution import elf, java, verdicts
from judge.execution.bench import Bench
from judge.execution.jobs import Build, Compile
from judge.execution.machine import code_version
from judge.model import MIB, Files, Language, Limits, Program
from judge.sandbox.messages import Command, Run
from judge.store import key_of

_MOST_COMPILER_TASKS = 512
_LOG_BYTES = 16_384


def build(bench: Bench, program: Program) -> Build:
    key = bench.machine.key(Compile(program))
    return bench.machine.once(
        key, lambda: bench.store.remember(key, Build, lambda: _build(bench, program))
    )


def built(bench: Bench, program: Program, role: str) -> Build:
    """For the problem's own programs, whose failure to compile is a judge error."""
    result = build(bench, program)
    if result.error:
        raise JudgeError(f"the {role} does not compile: {result.error}", detail=result.log)
    return result


def prove_toolchain(bench: Bench, language: Language) -> None:
    """Before a contestant is blamed for a failure, a program known to be right must work."""

    def prove() -> None:
        entry = f"main{language.extensions[0]}"
        hello = _compile(
            bench, Program(language, ((entry, bench.store.add(language.hello.encode())),), entry)
        )
        fault, detail = hello.error, hello.log
        if not fault:
            command = bench.command(language, hello, Limits(time_ms=10_000), "proof")
            run = bench.run(command)
            if Path(command.stdout).read_bytes().strip() == b"hello" and not run.status:
                return
            fault, detail = f"it {verdicts.ending(run.status)}", run.stderr.decode(errors="replace")
        raise JudgeError(
            f"the {language.name} toolchain is broken: a correct program fails too ({fault})",
            hint="judge doctor shows what works here",
            detail=detail,
        )

    if language.hello:
        bench.machine.once(key_of("proof", language), prove)


def _build(bench: Bench, program: Program) -> Build:
    result = _compile(bench, program)
    if result.error:
        prove_toolchain(bench, program.language)
    return result


def _compile(bench: Bench, program: Program) -> Build:
    language, files, entry = program.language, program.files, f"./{program.entry}"
    if not language.compile:
        return Build(files, entry)
    if language.jvm:
        files = _named_for_javac(bench, files)
    sources = _sources(bench, language, files)
    files_and_help = (*files, *_head_start(bench, program))
    run, log = _run_compiler(
        bench, language, language.compile, files_and_help, language.keep, entry, sources
    )
    if fault := _fault(run, language):
        return Build(error=fault, log=log)
    if not language.keep:
        return Build(files, entry, log=log)
    made = {name: Path(path).read_bytes() for name, path in sorted(run.collected.items())}
    if not made:
        return Build(error="the compiler made no program", log=log)
    if language.jvm:
        if not (main_class := java.main_class(made)):
            return Build(error="no class has a main method", log=log)
        entry = main_class
    stored = tuple((name, bench.store.add(content)) for name, content in made.items())
    return Build(stored, entry, log=log, static_bytes=max(map(elf.static_bytes, made.values())))


def _sources(bench: Bench, language: Language, files: Files) -> list[str]:
    """One that another includes must not be compiled a second time."""
    names = [name for name, _ in files if name.endswith(language.extensions)]
    included = {
        os.path.normpath(f"{name}/../{found.groupdict().get('file')}")
        for name, digest in (files if language.imports and len(names) > 1 else ())
        for found in re.finditer(language.imports, bench.store.read(digest).decode("latin-1"), re.M)
    }
    return [f"./{name}" for name in names if name not in included]


def _named_for_javac(bench: Bench, files: Files) -> Files:
    renamed = tuple(
        (
            java.file_name(name, bench.store.read(digest).decode())
            if name.endswith(".java")
            else name,
            digest,
        )
        for name, digest in files
    )
    return renamed if len(dict(renamed)) == len(files) else files


def _run_compiler(
    bench: Bench,
    language: Language,
    template: str,
    files: Files,
    keep: tuple[str, ...],
    entry: str = "",
    sources: Sequence[str] = (),
) -> tuple[Run, str]:
    toolchain = bench.machine.toolchain(language)
    values = {"entry": entry, "memory_mib": language.compile_memory_mib}
    command = Command(
        toolchain.argv(
            template, values, sources, sorted({os.path.dirname(name) for name, _ in files})
        ),
        bench.path("compiler"),
        cpu_ms=language.compile_seconds * 1000,
        wall_ms=verdicts.wall_ms(language.compile_seconds * 1000),
        memory_bytes=language.compile_memory_mib * MIB,
        output_bytes=256 * MIB,
        files=bench.stored(files),
        collect=keep,
        env=toolchain.env(values),
        readable=toolchain.readable,
        hidden=bench.machine.hidden,
        tasks=_MOST_COMPILER_TASKS,
        trusts_children=True,
    )
    run = bench.run(command)
    if run.stopped_by == "starved" or (not run.stopped_by and run.status == -9):
        raise JudgeError("the machine is too busy to compile")
    with open(command.stdout, "rb") as stdout:
        return run, (stdout.read(_LOG_BYTES) + run.stderr).decode(errors="replace")


def _fault(run: Run, language: Language) -> str:
    if run.stopped_by in ("cpu", "wall"):
        return f"the compiler passed its time limit of {language.compile_seconds} s"
    if run.stopped_by == "memory":
        return f"the compiler passed its memory limit of {language.compile_memory_mib} MiB"
    if run.stopped_by:
        return f"the compiler passed its {run.stopped_by} limit"
    return f"the compiler {verdicts.ending(run.status)}" if run.status else ""


def _head_start(bench: Bench, program: Program) -> Files:
    """Making these costs several compiles, so it waits until several have wanted them."""
    language, store, plan = program.language, bench.store, program.language.head_start
    if not plan or not any(
        re.search(plan.when.encode(), store.read(digest), re.MULTILINE)
        for _, digest in program.files
    ):
        return ()
    key = key_of(
        "head start", code_version(), language, bench.machine.toolchain(language).fingerprint
    )

    def make() -> Build:
        files = tuple((name, store.add(text.encode())) for name, text in plan.files.items())
        run, _ = _run_compiler(bench, language, plan.compile, files, plan.keep)
        made = {} if _fault(run, language) else run.collected
        return Build(tuple((name, store.add_file(path)) for name, path in made.items()))

    if bench.machine.count(key) < plan.after and not store.recall(key, Build):
        return ()
    help_files = bench.machine.once(key, lambda: store.remember(key, Build, make)).files
    return () if dict(help_files).keys() & dict(program.files) else help_files
