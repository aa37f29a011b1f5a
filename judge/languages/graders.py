"""Joins a contestant's source with the jury's grader, which starts the program and calls it."""

import os
import re
import sys
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.errors import UsageError
from judge.languages.imports import list_imports
from judge.languages.lexer import find_words, rename_word, strip_comments_and_strings
from judge.languages.programs import Programs
from judge.model import Digest, Files, Grader, Language, Program

SOLUTION_CLASS = "Solution"

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy"}
_PACKAGE_LINE = re.compile(r"^[ \t]*package[ \t]+[\w.]+[ \t]*;?", re.MULTILINE)
_OUTER_CLASS = re.compile(r"^(public\s+)?(?:final\s+)?class\s+(\w+)", re.MULTILINE)
_ES_MODULE = re.compile(rb"""^(export\s|import\s[^\n(]*["'])""", re.MULTILINE)


def describe_grader(programs: Programs, files: Files, language: Language) -> Grader:
    """Reads from a package's files which one starts the program, and what it calls the solution."""
    sources = {
        name: programs.store.read(digest).decode(errors="replace")
        for name, digest in files
        if name.endswith(language.extensions)
    }
    suffix = language.extensions[0]
    starters = [name for name in sources if PurePosixPath(name).stem in ("__main__", "main")]
    if language.jvm:  # the contestant may have left a main method of their own
        starters += [name for name, text in sources.items() if re.search(language.main, text)]
    wanted = {}
    for name, text in sources.items():
        for missing in _find_missing_imports(text, language, files):
            wanted[missing] = name
    if len(wanted) > 1:
        wanted = {name: user for name, user in wanted.items() if _stem(name) == "solution"}
    if len(wanted) != 1:
        return Grader(files, min(starters, default=""))
    ((name, importer),) = wanted.items()
    name = name if name.endswith(language.extensions) else name + suffix
    return Grader(files, min(starters, default=importer), name)


def attach_grader(programs: Programs, program: Program, own_name: str, grader: Grader) -> Program:
    """Raises UsageError for a submission that holds nothing but a copy of the grader."""
    own = _drop_copies_of_grader(program, grader)
    submitted = _find_submitted_file(programs, program, own, grader)
    name = submitted
    if grader.solution_name or len(program.files) == 1:
        name = _choose_name(programs, program, own_name, own[submitted], grader)
    digest = own.pop(submitted)
    if grader.solution_name == f"{SOLUTION_CLASS}.java":
        digest = _as_solution_class(programs, digest)
    files = own | {name: digest} | dict(grader.files)
    return replace(
        program,
        files=tuple(sorted(files.items())),
        entry=grader.entry or name,
        submitted=name if grader.entry else "",
    )


def _find_missing_imports(text: str, language: Language, files: Files) -> list[str]:
    """Returns the modules, or included sources, that the text needs and the files lack."""
    if language.jvm:
        return []
    present = {_stem(PurePosixPath(name).parts[0]) for name, _ in files}
    missing = []
    for kind, name in list_imports(text, language):
        if kind == "module":
            if name not in _LIBRARIES | present:
                missing.append(name)
        elif kind == "path" or name.endswith(language.extensions):
            path = os.path.normpath(name)
            if not any(path in (file, _stem(file)) for file, _ in files):
                missing.append(path)
    return missing


def _drop_copies_of_grader(program: Program, grader: Grader) -> dict[str, Digest]:
    """A folder often holds the handout's grader too. A lone file's name is not its own."""
    if len(program.files) == 1:
        copies = dict(grader.files).values()
        return {name: digest for name, digest in program.files if digest not in copies}
    return {name: digest for name, digest in program.files if name not in dict(grader.files)}


def _find_submitted_file(
    programs: Programs, program: Program, own: dict[str, Digest], grader: Grader
) -> str:
    sources = [name for name in own if name.endswith(program.language.extensions)]
    if not sources:
        raise UsageError("this is the problem's grader, with no solution")
    if grader.function:  # a file that tries the function out starts the program
        definition = re.compile(
            rf"\b(def|function)\s+{grader.function}\b|\b{grader.function}\s*=[^=]".encode()
        )
        defining = [name for name in sources if definition.search(programs.store.read(own[name]))]
        sources = defining or sources
    if grader.solution_name in sources:
        return grader.solution_name
    if program.language.jvm:
        for name in sources:
            if re.search(rb"\bclass\s+Solution\b", programs.store.read(own[name])):
                return name
    return program.entry if program.entry in sources else sources[0]


def _choose_name(
    programs: Programs, program: Program, own_name: str, digest: Digest, grader: Grader
) -> str:
    suffix = os.path.splitext(program.entry)[1]
    if name := grader.solution_name:
        is_module = suffix == ".mjs" or _ES_MODULE.search(programs.store.read(digest))
        takes_modules = name.endswith(".js") and grader.entry.endswith(".cjs")
        return f"{_stem(name)}.mjs" if is_module and takes_modules else name
    name = re.sub(r"\W", "_", own_name.partition(".")[0]) + suffix
    return f"submitted_{name}" if name in dict(grader.files) else name


def _as_solution_class(programs: Programs, digest: Digest) -> Digest:
    """An IDE puts a class in a package, and names it after its file."""
    text = _PACKAGE_LINE.sub("", programs.store.read(digest).decode(), count=1)
    classes = _OUTER_CLASS.findall(strip_comments_and_strings(text, "java"))
    names = [name for is_public, name in classes if is_public] or [name for _, name in classes]
    if len(names) == 1 and SOLUTION_CLASS not in find_words(text, "java"):
        text = rename_word(text, "java", names[0], SOLUTION_CLASS)
    return programs.store.add(text.encode())


def _stem(name: str) -> str:
    return os.path.splitext(name)[0]
