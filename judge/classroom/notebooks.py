"""Takes the program out of a Jupyter notebook: its code cells, in order."""

import re

import msgspec

from judge.errors import UsageError

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%%?[A-Za-z]|![\w./]).*")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile)")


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
    """Lines such as `%time` and `!pip install` are for Jupyter, and do nothing here."""
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"not a notebook that can be read: {error}") from None
    if not (language := notebook.metadata.kernelspec.language).lower().startswith("python"):
        raise UsageError(f"a notebook in {language:.30}, and only those in Python are run")
    cells = ("".join(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    code = "\n".join(cell for cell in cells if not _OTHER_LANGUAGE.match(cell))
    if not code.strip():
        raise UsageError("a notebook with no code")
    return _MAGIC.sub(lambda line: line[1] and f"{line[1]}pass", code) + "\n"
