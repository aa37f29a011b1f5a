"""Finds the testlib.h that another judge would supply to a problem's programs."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.languages.programs import Programs
from judge.model import Program

HEADER = "testlib.h"
_INCLUDE = re.compile(rb'(?m)^[ \t]*#\s*include\s*["<]testlib\.h[">]')


def supply_testlib(programs: Programs, program: Program, source: Path, root: Path) -> Program:
    """Looks in the package's `root`, in the workspace, and in the compiler's own folders."""
    names = [os.path.basename(name) for name, _ in program.files]
    texts = (programs.store.read(digest) for _, digest in program.files)
    if HEADER in names or not any(map(_INCLUDE.search, texts)):
        return program
    folders = (root, programs.workspace, *map(Path, (*program.language.libraries, "/usr/include")))
    if not (path := next(filter(None, (find(folder, HEADER) for folder in folders)), None)):
        raise UsageError(
            f"this needs {HEADER}, which its own judge would supply",
            Place(str(source)),
            f"get it from github.com/MikeMirzayanov/testlib, and put it beside {source.name}, "
            "or in the folder where you run judge",
        )
    header = (HEADER, programs.store.add(programs.read_text(path).encode()))
    return replace(program, files=tuple(sorted((*program.files, header))))
