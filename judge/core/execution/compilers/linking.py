"""Compiles and links C and C++ in two steps, so that a static copy can be linked later."""

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.compilers.compiler import CompilerOutput, run_compiler
from judge.core.execution.compilers.head_starts import Aid
from judge.core.execution.jobs import Build
from judge.core.execution.machine import Machine
from judge.core.execution.worker import Worker
from judge.model import MIB, Language

_MAX_OBJECT_BYTES = 8 * MIB
# Its addresses stay as large and as random as those of a program that is linked the plain way.
_STATIC_FLAGS = "-static-pie -s -Wl,--gc-sections -T layout.ld"
# A program's variables come last, as in the plain link. Otherwise a write that misses an array
# by a little would hit the libraries' own variables, and one that misses by much might not crash.
_LAYOUT = b"""
SECTIONS {
  .own.data ALIGN(CONSTANT(MAXPAGESIZE)) : { . += 256; ./*.o(.data .data.rel .data.rel.local) }
  .own.bss : { ./*.o(.bss .bss.* COMMON) }
} INSERT AFTER .bss
"""
_USUAL_COMMAND = re.compile(
    r"(\S+ \{flags\} (?:-I\. )?\{includes\} \{sources\}) -o main(?: -lm)? (\S*)"
)
_NO_CONCERN_OF_THE_LINKER = re.compile(r"-[DUIO].*|-W[\w=+-]+|-std=.*|-pipe|-w")


def can_link_apart(
    machine: Machine, language: Language, template: str, sources: Sequence[str]
) -> bool:
    """Returns False if the command must be run as it is written."""
    command = _USUAL_COMMAND.fullmatch(template)
    if "static-link" not in machine.shortcuts or not command or language.keep != ("main",):
        return False
    flags = shlex.split(f"{language.flags} {command[2]}")
    if language.env or not all(map(_NO_CONCERN_OF_THE_LINKER.fullmatch, flags)):
        return False
    # Each source needs an object file of its own, whose name no tool takes for anything else.
    usable_objects = {name for name in _name_objects(sources) if re.match(r"\w", name)}
    if not sources or len(usable_objects) < len(sources):
        return False
    compiler = os.path.basename(machine.toolchain(language).argv(template, {})[0])
    return sys.platform == "linux" and compiler in ("gcc", "g++")


def compile_and_link(
    worker: Worker,
    language: Language,
    template: str,
    files: Mapping[str, str],
    sources: Sequence[str],
    aid: Aid,
) -> Build:
    """Returns the plain build, with its object files."""
    names = _name_objects(sources)
    command = _USUAL_COMMAND.sub(r"\1 -c \2 ", template) + aid.flag
    compiled = run_compiler(
        worker, language, command, files, names, sources=sources, readable=aid.readable
    )
    if compiled.build.error:
        return compiled.build
    objects = {name: compiled.paths[name] for name in names if name in compiled.paths}
    linked = _link(worker, language, template, objects).save(worker.store)
    build = replace(linked, log=compiled.build.log + linked.log)
    if build.error or sum(map(os.path.getsize, objects.values())) > _MAX_OBJECT_BYTES:
        return build
    kept = tuple((name, worker.store.add_file(path)) for name, path in objects.items())
    return replace(build, objects=kept)


def link_statically(worker: Worker, language: Language, plain: Build) -> Build | None:
    """Returns None if the link fails or warns, as it does without the static libraries."""
    if not plain.objects:
        return None
    objects = dict(worker.locate_in_store(plain.objects))
    linked = _link(worker, language, f"{language.compile} {_STATIC_FLAGS}", objects)
    if linked.build.error or linked.build.log:
        return None
    return replace(linked.save(worker.store), entry=plain.entry, is_static=True)


def _link(
    worker: Worker, language: Language, template: str, objects: dict[str, str]
) -> CompilerOutput:
    files = objects | {"layout.ld": worker.write("layout", _LAYOUT)}
    sources = [f"./{name}" for name in objects]
    return run_compiler(
        worker, language, template, files, language.keep, sources=sources, step="linker"
    )


def _name_objects(sources: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{Path(source).stem}.o" for source in sources)
