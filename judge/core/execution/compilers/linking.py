"""The shortcut `static-link`: a C or C++ program starts sooner without shared libraries.

It is compiled once. The names in its object files then tell which way it is linked.
"""

import glob
import os
import re
import shlex
import struct
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.execution.compilers import elf
from judge.core.execution.compilers.compiler import CompilerOutput, run_compiler
from judge.core.execution.compilers.head_starts import Aid
from judge.core.execution.machine import Machine
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.languages.probing import probe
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

# On x86, libm.a is only a script that names a library such as libm-2.36.a.
_C_LIBRARIES = (
    "rcrt1.o",
    "libc.a",
    "libm[-.]*a",
    "libgcc.a",
    "libgcc_eh.a",
    "libc.so.6",
    "libm.so.6",
)
_LIBRARIES = {"gcc": _C_LIBRARIES, "g++": (*_C_LIBRARIES, "libstdc++.a", "libstdc++.so")}
_IN_EVERY_LINK = ("_GLOBAL_OFFSET_TABLE_", "__dso_handle", "_Unwind_Resume", "atexit")
_MERGED_BY_THE_LINKER = ("_Z", "DW.ref.")
"""Weak names that begin so belong to templates and inline functions, of which any copy will do."""
_NEEDS_SHARED_LIBRARIES = re.compile(
    # These load libraries or look at them. The linker itself warns of getpwnam and its like.
    r"^dl|^backtrace|^getauxval|iconv|(set|new)locale|^_ZNSt6localeC.*PKc|_byname"
    # Before version 2.34, a static glibc leaves out parts of its threads without a word.
    r"|thread(?!ed)|^thrd_|^mtx_|^cnd_|condition_variable|future|once"
)


class Libraries(NamedTuple):
    defined: frozenset[str]
    """Every name that they define, even for their own use."""
    offered: frozenset[str]
    """The names that a program can use in either kind of link."""


def find_static_libraries(
    machine: Machine, language: Language, template: str, sources: Sequence[str]
) -> Libraries | None:
    """Returns None if the command must be run as it is written."""
    command = _USUAL_COMMAND.fullmatch(template)
    if "static-link" not in machine.shortcuts or not command or language.keep != ("main",):
        return None
    flags = shlex.split(f"{language.flags} {command[2]}")
    if language.env or not all(map(_NO_CONCERN_OF_THE_LINKER.fullmatch, flags)):
        return None
    # Each source needs an object file of its own, whose name no tool takes for anything else.
    usable_objects = {name for name in _name_objects(sources) if re.match(r"\w", name)}
    if not sources or len(usable_objects) < len(sources):
        return None
    toolchain = machine.toolchain(language)
    with suppress(OSError, JudgeError):  # the plain compile tells if the toolchain is broken
        return _read_libraries(toolchain.argv(template, {})[0], toolchain.fingerprint)
    return None


def compile_and_link(
    worker: Worker,
    language: Language,
    template: str,
    files: Mapping[str, str],
    sources: Sequence[str],
    libraries: Libraries,
    aid: Aid,
) -> CompilerOutput:
    """Whatever a user is told about the link comes from the plain one."""
    objects = _name_objects(sources)
    command = _USUAL_COMMAND.sub(r"\1 -c \2 ", template) + aid.flag
    compiled = run_compiler(
        worker, language, command, files, objects, sources=sources, readable=aid.readable
    )
    if compiled.build.error:
        return compiled

    def link(flags: str) -> CompilerOutput:
        return run_compiler(
            worker,
            language,
            f"{template} {flags}",
            compiled.paths | {"layout.ld": worker.write("layout", _LAYOUT)},
            language.keep,
            sources=[f"./{name}" for name in objects],
            step="linker",
        )

    symbols = _read_symbols(compiled.paths.values())
    linked = link(_STATIC_FLAGS) if _behaves_alike(symbols, libraries) else None
    if not linked or linked.build.error or linked.build.log:
        linked = link("")
    return linked._replace(build=replace(linked.build, log=compiled.build.log + linked.build.log))


def _name_objects(sources: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{Path(source).stem}.o" for source in sources)


def _read_symbols(paths: Collection[str]) -> list[elf.Symbol]:
    """Returns none of files that are huge, or that inline assembly has made malformed."""
    with suppress(struct.error, IndexError):
        if sum(map(os.path.getsize, paths)) <= _MAX_OBJECT_BYTES:
            contents = (Path(path).read_bytes() for path in paths)
            return [symbol for content in contents for symbol in elf.list_symbols(content)]
    return []


def _behaves_alike(symbols: Sequence[elf.Symbol], libraries: Libraries) -> bool:
    """In a static link, a program's own `read` or `time` would serve the libraries as well."""
    defined = {symbol.name for symbol in symbols if symbol.is_defined}

    def is_harmless(name: str, is_defined: bool, is_weak: bool) -> bool:
        if is_defined:
            is_merged = is_weak and name.startswith(_MERGED_BY_THE_LINKER)
            return is_merged or name not in libraries.defined
        if name in defined:
            return True
        return name in libraries.offered and not (is_weak or _NEEDS_SHARED_LIBRARIES.search(name))

    return "main" in defined and all(is_harmless(*symbol) for symbol in symbols)


@cache
def _read_libraries(compiler: str, _version: str) -> Libraries | None:
    """Returns None unless it is GCC with glibc, and has both kinds of each library."""
    patterns = _LIBRARIES.get(os.path.basename(compiler))
    if not patterns:
        return None
    answer = os.fsdecode(probe([compiler, "-print-search-dirs"]).stdout)
    folders = answer.rpartition("=")[2].strip().split(":")
    defined, offered = set(), set(_IN_EVERY_LINK)
    for pattern in patterns:
        found = (path for folder in folders for path in glob.glob(glob.escape(folder) + pattern))
        if not (path := min(found, key=os.path.basename, default="")):
            return None
        if path.endswith(".a"):
            names = elf.list_archive_names(path)
        else:
            symbols = elf.list_symbols(Path(path).read_bytes())
            names = [symbol.name for symbol in symbols if symbol.is_defined]
        defined.update(names)
        if ".so" in pattern or pattern == "libgcc.a":  # the plain link has this one too
            offered.update(names)
    return Libraries(frozenset(defined), frozenset(offered))
