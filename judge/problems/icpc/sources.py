"""Loads a package's programs, with its constants filled in."""

import re
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.languages.graders import describe_grader
from judge.languages.old_python import detect_python2
from judge.languages.programs import HEADERS, MAX_PROGRAM_BYTES
from judge.languages.solutions import language_family
from judge.model import Files, Grader, Language, Program, Tool
from judge.problems.icpc.constants import fill_constants
from judge.problems.package import Package

_LANGUAGE_IDS = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp", "cgmp": "c"}
_NOT_PROGRAMS = (*HEADERS, ".md", ".txt", ".yaml", ".o", ".class", ".pyc", ".out", "")
_SCRIPTS = ("build", "run")
_OTHER_LANGUAGES = re.compile(
    r"\.(ad[abs]|apl|cob|cr|d|dart|erl|f90|fs|hs|jl|lisp|lua|m|ml|nim|php|pl|r|rb|rkt|scala|sh"
    r"|swift|ts|vb|zig)"
)
"""The format knows these and we do not, so such a file is a program that we cannot run."""

# Going through Python puts it on the scripts' PATH.
# Every file is executable already, so chmod is left out: not every kernel lets it work.
_SCRIPTED = Language(
    "scripts",
    "A build or run script",
    (),
    compile="{python} -c 'import os, sys; os.execvp(\"sh\", sys.argv)' -c "
    "'PATH=$PWD/.shims:$PATH; ! test -f build || ./build'",
    keep=("*",),
    run="sh -c './run \"$@\"' run",
    compile_seconds=60,
)


def language_id(code: str) -> str:
    return _LANGUAGE_IDS.get(code, code)


class IcpcSources:
    def __init__(self, package: Package, constants: dict[str, str], validation_ms: int) -> None:
        self._package = package
        self._programs = package.programs
        self._validation_ms = validation_ms
        self.constants = constants

    def load_submission(
        self, path: Path, language: Language | None = None, entry: str = ""
    ) -> Program:
        if self._package.require_inside(path).is_dir():
            program = self._read_folder(path, language, entry)
        else:
            cpp = self._programs.languages["cpp"] if path.suffix == ".C" else None
            program = self._programs.read_solution(path, language or cpp)
        return self._prepare(program)

    def load_output_validator(self, is_needed: bool, is_legacy: bool) -> Tool | None:
        """Returns None if there is none, or if a legacy package says `validation: default`."""
        root = self._package.root
        folders = root / "output_validators", root / "output_validator"
        found = [*self._programs_in(folders[0]), *self._one_program(folders[1])]
        if is_legacy and not is_needed:
            if found:
                self._package.notes.append(
                    "validation is default, so the output validator is not used"
                )
            return None
        if len(found) > 1:
            raise self._package.refuse("more than one output validator", found[1])
        files = (path for folder in folders for path in self._package.list_folder(folder))
        has_built_one = any(not path.suffix and not path.name.isupper() for path in files)
        if (is_needed or has_built_one) and not found:
            hint = "the default comparison cannot stand in for it"
            raise UsageError(
                "the package needs an output validator, and has none", Place(str(root)), hint
            )
        return self._load_tool(found[0]) if found else None

    def load_input_validators(self) -> dict[str, Tool]:
        """Returns those that can run here, by name."""
        package, tools = self._package, {}
        for name in ("input_validators", "input_format_validators", "input_validator"):
            folder = package.root / name
            has_script = any((folder / script).is_file() for script in _SCRIPTS)
            is_one = name == "input_validator" or has_script
            paths = self._one_program(folder) if is_one else self._programs_in(folder)
            for path in paths:
                if tool := package.load_validator(path, partial(self._load_tool, path)):
                    tools[path.stem] = tool
        return tools

    def load_graders(self) -> dict[str, Grader]:
        """Returns the files under include/ by language. The key "" stands for the default."""
        included = {}
        for folder in self._package.list_folder(self._package.root / "include"):
            if folder.is_dir():
                id = "" if folder.name == "default" else language_id(folder.name)
                included[id] = self._fill_constants_in_files(self.store_files(folder))
        graders = {"": Grader(included[""])} if "" in included else {}
        for language in self._programs.languages:
            files = included.get(language.id, included.get("", ()))
            if files and language.extensions and language_family(language) == language.id:
                graders[language.id] = describe_grader(self._programs, files, language)
        return graders

    def store_files(self, folder: Path) -> Files:
        """Adds a folder's files to the store as they are, with no constants filled in."""
        store = self._programs.store
        return tuple(
            (name.as_posix(), store.add(read_bytes(path, MAX_PROGRAM_BYTES)))
            for name, path in self._paths_by_name(folder).items()
        )

    def _programs_in(self, folder: Path) -> list[Path]:
        """Lists a folder's programs, without the headers, notes and build products beside them."""
        paths = self._package.list_folder(folder)
        if any(path.name in _SCRIPTS and path.is_file() for path in paths):
            return [folder]
        found = [
            path for path in paths if path.is_dir() or path.suffix.lower() not in _NOT_PROGRAMS
        ]
        programs = list(filter(self._is_program, found))
        if not programs or not folder.name.startswith("output"):
            return found
        self._package.notes += [
            f"{self._package.name_of(path)} is in no known language, and is passed over"
            for path in found
            if path not in programs and folder.name == "output_validators"
        ]
        return programs

    def _is_program(self, path: Path) -> bool:
        if path.is_dir():
            files = self._package.files_under(path)
            return any(file.name in _SCRIPTS or self._is_program(file) for file in files)
        is_ours = self._programs.languages.of_file(path.name)
        return bool(is_ours or _OTHER_LANGUAGES.fullmatch(path.suffix.lower()))

    def _one_program(self, folder: Path) -> list[Path]:
        """Returns the folder itself as the program, unless it only wraps the program's own."""
        found = self._programs_in(folder)
        return found if len(found) < 2 and all(map(Path.is_dir, found)) else [folder]

    def _load_tool(self, path: Path) -> Tool:
        if self._package.require_inside(path).is_file():
            program = self._read_file(path)
        elif any((path / name).is_file() for name in _SCRIPTS):
            shim = (".shims/chmod", self._programs.store.add(b"#!/bin/sh\n"))
            program = Program(_SCRIPTED, (*self.store_files(path), shim), f"{path.name}/run")
        else:
            program = self._read_folder(path)
        return Tool("icpc", self._prepare(program), self._validation_ms)

    def _prepare(self, program: Program) -> Program:
        program = replace(program, files=self._fill_constants_in_files(program.files))
        return detect_python2(self._programs, program)

    def _read_file(self, path: Path) -> Program:
        if path.suffix != ".C":
            return self._programs.read_tool(path)
        paths = self._package.list_folder(path.parent)
        headers = {Path(other.name): other for other in paths if other.suffix in HEADERS}
        return self._programs.of_named({_as_cpp(Path(path.name)): path} | headers, Place(str(path)))

    def _read_folder(
        self, path: Path, language: Language | None = None, entry: str = ""
    ) -> Program:
        named = {_as_cpp(name): file for name, file in self._paths_by_name(path).items()}
        return self._programs.of_named(
            named, Place(str(path)), named.get(_as_cpp(Path(entry))), language
        )

    def _paths_by_name(self, folder: Path) -> dict[Path, Path]:
        return {path.relative_to(folder): path for path in self._package.files_under(folder)}

    def _fill_constants_in_files(self, files: Files) -> Files:
        if not self.constants:
            return files
        store = self._programs.store
        return tuple(
            (name, store.add(fill_constants(store.read(digest), self.constants)))
            for name, digest in files
        )


def _as_cpp(name: Path) -> Path:
    """To the format, a capital .C is always C++."""
    return name.with_suffix(".cpp") if name.suffix == ".C" else name
