"""Detects Python 2, in which old packages' .py files are written with no #! line to say so."""

import ast
import re

from msgspec.structs import replace

from judge.languages.programs import Programs
from judge.model import Program

_PRINT_STATEMENT = re.compile(rb"""(?m)^[ \t]*print[ \t]+[\w"'>]""")


def detect_python2(programs: Programs, program: Program) -> Program:
    if program.language.id != "python":
        return program
    if _is_python2(programs.store.read(dict(program.files)[program.entry])):
        return replace(program, language=programs.languages["python2"])
    return program


def _is_python2(source: bytes) -> bool:
    try:
        names = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        is_print = "Missing parentheses in call to 'print'" in str(error)
        return is_print or bool(_PRINT_STATEMENT.search(source))
    used = {name.id for name in names} & {"raw_input", "xrange"}
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    # A source for both versions defines them, or catches their absence.
    is_for_both = re.search(rb"NameError|version_info|def (raw_input|xrange)", source)
    return bool(used - assigned) and not is_for_both
