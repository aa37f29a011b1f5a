"""A Python source that was made of a notebook's cells, in which one may fail by itself."""

import io
import re
import tokenize

from msgspec.structs import replace

from judge.model import Program
from judge.store import Store

_HEADING = re.compile(r"(?m)^(?=# Notebook cell [0-9]+\n)")
_BROKEN = re.compile(r"(?m)^# Notebook cell [0-9]+\nraise SyntaxError\(.(.*).\)$")
_IMPORT = re.compile(r"(?:import|from)\s")
_GO_ON = "except Exception:\n    __import__('traceback').print_exc()\n"


def write_cell(number: int, code: str) -> str:
    return f"# Notebook cell {number}\n{code}"


def write_broken_cell(number: int, source: str, error: SyntaxError) -> str:
    """It fails when it is run, as it does in Jupyter."""
    message = f"cell {number} of the notebook is not Python: {error.msg}"
    comments = "".join(f"# {line}\n" for line in source.replace("\0", "").splitlines())
    return write_cell(number, f"raise SyntaxError({message!r})\n{comments}")


def list_broken_cells(store: Store, program: Program) -> tuple[str, ...]:
    """Returns a sentence on each."""
    sources = _read_notebooks(store, program).values()
    return tuple(message for source in sources for message in _BROKEN.findall(source))


def isolate_cells(store: Store, program: Program) -> Program:
    """Lets the later cells run after one has raised an error, or has imported what we lack."""
    files = dict(program.files)
    for name, source in _read_notebooks(store, program).items():
        top, *cells = _HEADING.split(source)
        if len(cells) > 1:
            parts = (part for cell in cells for part in _split_at_imports(cell))
            guarded = (f"try:\n{indent(part)}    pass\n{_GO_ON}" for part in parts)
            files[name] = store.add("".join((top, *guarded)).encode())
    return replace(program, files=tuple(files.items()))


def indent(code: str) -> str:
    """Indents whole statements, and leaves what goes on in a string or in brackets."""
    return "".join(f"    {statement}" for statement in _list_logical_lines(code))


def _read_notebooks(store: Store, program: Program) -> dict[str, str]:
    names = ((name, digest) for name, digest in program.files if name.endswith(".py"))
    sources = ((name, store.read(digest).decode(errors="replace")) for name, digest in names)
    return {name: source for name, source in sources if _HEADING.search(source)}


def _split_at_imports(cell: str) -> list[str]:
    parts = [""]
    for line in _list_logical_lines(cell):
        parts[-1] += line
        if _IMPORT.match(line):
            parts.append("")
    return [part for part in parts if part.strip()]


def _list_logical_lines(code: str) -> list[str]:
    """Comments and empty lines before a statement count as lines of their own."""
    lines, logical, start, is_open = io.StringIO(code).readlines(), [], 0, False
    try:
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.NEWLINE or (token.type == tokenize.NL and not is_open):
                logical.append("".join(lines[start : token.end[0]]))
                start, is_open = token.end[0], False
            elif token.type != tokenize.COMMENT:
                is_open = True
    except (tokenize.TokenError, SyntaxError):  # the compiler will say what is wrong
        return lines
    return logical
