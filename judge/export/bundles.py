"""Makes a flat folder with `build` and `run` scripts, since DOMjudge flattens a validator."""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from judge.export.files import File, claim_name, sanitize_name
from judge.model import Program

_RUN = b"""#!/bin/sh
export PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONINTMAXSTRDIGITS=0
exec python3 "$(dirname "$0")/adapter.py" "$@"
"""
_INCLUDE = re.compile(rb'(?m)^[ \t]*#\s*include\s*["<](?:[^">\n]*/)?([^">\n]+)[">]')


def read_shipped(name: str) -> bytes:
    return (Path(__file__).with_name("shipped") / name).read_bytes()


def list_includes(source: bytes) -> list[str]:
    """Returns the names of the files that C or C++ source includes, without their folders."""
    return [name.decode(errors="replace") for name in _INCLUDE.findall(source)]


def bundle_program(files: Mapping[str, bytes], program: Program | None) -> Iterator[File]:
    """`build` puts the files back in their folders, and compiles the program under own/."""
    folders = sorted({str(PurePosixPath(path).parent) for path in files} - {"."})
    lines = ["#!/bin/sh", "set -e", 'cd "$(dirname "$0")"', shlex.join(["mkdir", "-p", *folders])]
    taken: set[str] = set()
    for path, content in files.items():
        flat = PurePosixPath(sanitize_name(path.replace("/", "-")))
        name = claim_name(flat.stem, flat.suffix, taken)
        if name != path:
            lines.append(f"cat {name} > {shlex.quote(path)}")
        yield name, content
    if program and program.language.base_id != "python":
        lines += ["cd own", " ||\n".join(_list_compile_commands(program, files))]
    yield "build", "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
    yield "run", _RUN
    yield "main.py", read_shipped("starter.py")


def _list_compile_commands(program: Program, files: Mapping[str, bytes]) -> Iterator[str]:
    """Yields one for each standard, with the flags and in the order that we try them."""
    language = program.language
    names = [name for name, _ in program.files]
    included = {found for name in names for found in list_includes(files[f"own/{name}"])}
    sources = [
        f"./{name}"
        for name in names
        if name == program.entry
        or (name.endswith(language.extensions) and PurePosixPath(name).name not in included)
    ]
    folders = sorted({f"-iquote./{PurePosixPath(name).parent}" for name in names})
    start = ["cc" if language.base_id == "c" else "c++", *shlex.split(language.flags), "-I."]
    first = language.first_standard.get(PurePosixPath(program.entry).suffix)
    for standard in sorted(language.standards, key=lambda name: name != first) or [""]:
        flags = shlex.split(language.standards.get(standard, ""))
        yield shlex.join([*start, *flags, *folders, *sources, "-o", "../program", "-lm"])
