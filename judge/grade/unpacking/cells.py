"""Turns a notebook's cell, which may use IPython's own syntax, into Python."""

import ast
import inspect
import re
import textwrap
import warnings
from collections.abc import Iterator

from judge.languages.cells import indent
from judge.languages.lexer import tokenize

_RUNS_ITS_BODY = ("time", "prun", "python", "python3", "capture")
_CELL_MAGIC = re.compile(r"\s*%%(?P<name>\w+).*\n?")
_WRITES_MODULE = re.compile(r"\s*%%(?:write)?file .*?\b(\w+)\.py\s*?\n")
_PROMPT = re.compile(r"(?m)^(?:>>>|\.\.\.)(?: |$)")
_LINE_MAGIC = re.compile(
    r"""(?x) (?P<indent>[ \t]*) (?:
        (?P<target>[\w.,\[\] ]+ = [ ]*)? (?: (?P<timed>%(?:time|prun)[ ]+) | [%!] (?:\\\n|.)* )
        | \? .* | [\w.*%]+ \?\?? [ ]* $
        | (?:pip|conda|cd|ls|mkdir|matplotlib) [ ]+ (?!(?:if|in|is|and|or|not)\b) [\w~] .*
    )""",
    re.MULTILINE,
)
_MEANS_NOTHING_HERE = re.compile(r"(?:global|from\s+__future__)\s")
"""At the top of a cell these are harmless, and in the middle of a file they are errors."""


def name_written_module(cell: str) -> str:
    """Returns `work` for a cell that begins with `%%writefile work.py`."""
    found = _WRITES_MODULE.match(cell)
    return found[1] if found else ""


def translate_cell(cell: str) -> str:
    """Returns "" for a cell that is not Python. Raises SyntaxError for one that is broken."""
    if found := _CELL_MAGIC.match(cell):
        return _translate_cell_magic(found["name"], name_written_module(cell), cell[found.end() :])
    if cell.lstrip().startswith(">>>"):
        cell = _PROMPT.sub("", cell)
    if cell.lstrip("\n").startswith((" ", "\t")):
        cell = textwrap.dedent(cell)
    code = "".join(_translate_lines(f"{cell}\n"))
    if not _uses_await(code):
        return code
    compiled = f"compile({code!r}, 'cell', 'exec', {ast.PyCF_ALLOW_TOP_LEVEL_AWAIT})"
    return f"import asyncio\nasyncio.run(eval({compiled}))\n"


def _translate_cell_magic(name: str, module: str, body: str) -> str:
    if module:  # its names are the notebook's own, which a later import then finds.
        alias = f"import sys\nsys.modules[{module!r}] = sys.modules[__name__]\n"
        return alias + translate_cell(body)
    if name not in _RUNS_ITS_BODY:
        return ""
    code = translate_cell(body)
    if name == "capture":
        return (
            f"import contextlib\nwith contextlib.redirect_stdout(None):\n{indent(code)}    pass\n"
        )
    return code


def _translate_lines(cell: str) -> Iterator[str]:
    """Only where a statement begins can there be a magic, and no statement begins like one."""
    start = 0
    while start < len(cell):
        magic = _LINE_MAGIC.match(cell, start)
        if magic and not magic["timed"]:
            yield f"{magic['indent']}{magic['target'] or ''}{'[]' if magic['target'] else 'pass'}\n"
            start = magic.end() + 1
            continue
        if magic:
            yield magic["indent"] + (magic["target"] or "")
            start = magic.end()
        end = _find_end_of_statement(cell, start)
        if not _MEANS_NOTHING_HERE.match(cell, start):
            yield cell[start:end]
        start = end


def _find_end_of_statement(cell: str, start: int) -> int:
    depth = 0
    for token in tokenize(cell, "python", start):
        if token.text in ("(", "[", "{"):
            depth += 1
        elif token.text in (")", "]", "}"):
            depth -= 1
        elif token.text == "\n" and depth <= 0:
            return token.end
    return len(cell)


def _uses_await(code: str) -> bool:
    """Compiles the code to tell, and so raises SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = compile(code, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (ValueError, MemoryError, RecursionError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from None
    return bool(compiled.co_flags & inspect.CO_COROUTINE)
