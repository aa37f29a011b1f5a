"""Takes the program out of a Jupyter notebook: its code cells, in order."""

import re

import msgspec

from judge.errors import UsageError
from judge.grade.unpacking.cells import name_written_module, translate_cell
from judge.languages.cells import write_broken_cell, write_cell
from judge.languages.programs import MAX_SOURCE_BYTES

_SHOWS_NOTHING = "def display(*_, **__): pass\n"
"""Jupyter has this function built in. What it shows is no part of the program's output."""


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Kernel(msgspec.Struct):
    language: str = "python"


class _Metadata(msgspec.Struct):
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


def extract_code(text: str) -> str:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"not a notebook that can be read: {error}") from None
    if not (language := notebook.metadata.kernelspec.language).lower().startswith("python"):
        raise UsageError(f"a notebook in {language:.30}, and only those in Python are run")
    sources = ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    whole = "\n".join(sources)
    if len(whole) > MAX_SOURCE_BYTES:  # it will be refused, like any source of that size
        return whole
    cells, has_working_cell = [], False
    run = "\n".join(source for source in sources if not name_written_module(source))
    used = set(re.findall(r"\w+", run))
    for number, source in enumerate(sources, 1):
        if used and (module := name_written_module(source)) and module not in used:
            continue  # Jupyter only writes that file, and no cell imports or runs it
        try:
            if (code := translate_cell(re.sub(r"\r\n?", "\n", source))).strip():
                cells.append(write_cell(number, code))
                has_working_cell = True
        except SyntaxError as error:
            cells.append(write_broken_cell(number, source, error))
    if not cells:
        raise UsageError("a notebook with no code")
    if not has_working_cell:  # it gets the compiler's own message
        return f"{whole}\n"
    top = "from __future__ import annotations\n" if "__future__ import" in whole else ""
    if "display(" in whole:
        top += _SHOWS_NOTHING
    return top + "".join(cells)
