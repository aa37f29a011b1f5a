"""Makes a flat folder with `build` and `run` scripts, since DOMjudge flattens a validator."""

import json
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from judge.core.execution.compilers.compiling import choose_sources, order_standards
from judge.export.draft import ExportDraft
from judge.export.names import claim_name, sanitize_name
from judge.handout.gathering import read_checkers_library
from judge.model import Program
from judge.store import Store

_RUN = b"""#!/bin/sh
export PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONINTMAXSTRDIGITS=0
exec python3 "$(dirname "$0")/adapter.py" "$@"
"""
_MAKE_BYTECODE = "python3 -m compileall -q --invalidation-mode checked-hash checkers || true"
"""A judge's folder is read-only when it runs, so each test would compile the library again."""


def read_shipped(name: str) -> bytes:
    return (Path(__file__).with_name("shipped") / name).read_bytes()


def add_bundle(
    draft: ExportDraft, folder: str, about: Mapping[str, object], program: Program | None
) -> None:
    """`about` tells the adapter what it runs.

    `build` puts the files back in their folders, and compiles the program under own/.
    """
    files = read_checkers_library()
    is_python = not program or program.language.base_id == "python"
    if program:
        files |= {f"own/{name}": draft.store.read(digest) for name, digest in program.files}
        about = {**about, "entry": program.entry, "is_python": is_python}
    files["adapter.py"] = read_shipped("adapter.py")
    files["adapter.json"] = f"{json.dumps(about)}\n".encode()
    folders = sorted({str(PurePosixPath(path).parent) for path in files} - {"."})
    lines = ["#!/bin/sh", "set -e", 'cd "$(dirname "$0")"', shlex.join(["mkdir", "-p", *folders])]
    taken: set[str] = set()
    for path, content in files.items():
        flat = PurePosixPath(sanitize_name(path.replace("/", "-")))
        name = claim_name(flat.stem, flat.suffix, taken)
        if name != path:
            lines.append(f"cat {name} > {shlex.quote(path)}")
        draft.files[f"{folder}/{name}"] = content
    lines.append(_MAKE_BYTECODE)
    if program and not is_python:
        lines += ["cd own", " ||\n".join(_list_compile_commands(program, draft.store))]
    draft.files[f"{folder}/build"] = "\n".join([*lines, ""]).encode(errors="surrogateescape")
    draft.files[f"{folder}/run"] = _RUN
    draft.files[f"{folder}/main.py"] = read_shipped("starter.py")


def _list_compile_commands(program: Program, store: Store) -> Iterator[str]:
    """Yields one for each standard, with the flags and in the order that we try them."""
    language = program.language
    sources = choose_sources(store, language, program.files)
    folders = sorted({f"-iquote./{PurePosixPath(name).parent}" for name, _ in program.files})
    start = ["cc" if language.base_id == "c" else "c++", *shlex.split(language.flags), "-I."]
    for _, flag in order_standards(program):
        yield shlex.join(
            [*start, *shlex.split(flag), *folders, *sources, "-o", "../program", "-lm"]
        )
