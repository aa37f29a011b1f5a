"""Loads a CMS task's programs from gen/, check/ and sol/, to be built as CMS builds them."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.languages.graders import describe_grader
from judge.languages.old_python import detect_python2
from judge.languages.programs import HEADERS, MAX_PROGRAM_BYTES
from judge.languages.solutions import adapt_solution, language_family, require_language
from judge.model import Expectation, Grader, Language, Problem, Protocol, Solution, Tool, Verdict
from judge.problems.package import TOOL_MS, Package

MAIN_SOLUTIONS = ("solution", "soluzione")

_FLAGS = {
    "c": "-DEVAL -UONLINE_JUDGE",
    "cpp": "-DEVAL -UONLINE_JUDGE",
    "pascal": "-dEVAL -uONLINE_JUDGE",
}
_GENERATORS_FILES = ("limiti.yaml", "constraints.yaml")
_CHECK = re.compile(r"@check-([a-z-]+):([^\n]*)")
_FAILURES = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.RE, Verdict.OLE)
_CHECKS = {
    "accepted": (Verdict.AC,),
    "partial-score": (Verdict.PA,),
    "wrong-answer": (Verdict.WA, Verdict.OLE),
    "time-limit-exceeded": (Verdict.TLE, Verdict.OLE),
    "wall-time-limit-exceeded": (Verdict.TLE,),
    "memory-limit-exceeded": (Verdict.MLE,),
    "runtime-error": (Verdict.RE,),
    "zero": _FAILURES,
}


class CmsSources:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._programs = programs = package.programs
        self.load_tool = cache(self._read_tool)
        self.languages: dict[str, Language] = {
            language.id: replace(language, flags=f"{language.flags} {_FLAGS[language.base_id]}")
            for language in programs.languages
            if language.base_id in _FLAGS
        }
        """CMS defines EVAL, by which many solutions choose between files and streams."""

    def find(self, *stems: str) -> Path | None:
        """Returns the program at one of these paths, preferring a source to what was built."""
        found = [
            path
            for stem in stems
            for path in self._package.list_folder((self._package.root / stem).parent)
            if path.stem == Path(stem).name and path.is_file() and path.suffix not in HEADERS
        ]
        sources = [path for path in found if self._programs.languages.of_file(path.name)]
        if len({path.resolve() for path in sources}) > 1:
            raise UsageError(f"there is {sources[1].name} too: keep one", Place(str(sources[0])))
        return next(iter(sources or found), None)

    def load_graders(self, stem: str) -> dict[str, Grader]:
        """Returns those called `stem` in sol/, each with the headers there."""
        programs, paths = self._programs, self._package.list_folder(self._package.root / "sol")
        graders = {}
        for path in paths:
            if path.stem == stem and (language := programs.languages.of_file(path.name)):
                own = [path, *(other for other in paths if _is_header(other, language))]
                files = tuple((one.name, self._package.add_source(one)) for one in own)
                grader = describe_grader(programs, files, language)
                graders[language_family(language)] = replace(grader, entry=path.name)
        return graders

    def load_solutions(self, problem: Problem) -> Iterator[Solution]:
        for path in self._package.list_folder(self._package.root / "sol"):
            is_jurys_part = path.stem in ("grader", "stub") or path.name.endswith("lib.pas")
            if self._programs.languages.of_file(path.name) and not is_jurys_part:
                yield self._load_solution(problem, path)

    def _load_solution(self, problem: Problem, path: Path) -> Solution:
        programs, solution = self._programs, Solution(path.name, str(path), None, label=path.name)
        try:
            text = self._package.read_text(path)
            expected = tuple(self._read_checks(problem, path, text))
            if path.stem in MAIN_SOLUTIONS and not expected:
                expected = (Expectation((Verdict.AC,)),)
            program = detect_python2(programs, programs.read_solution(path))
            require_language(programs, problem, program.language)
            solution = replace(solution, program=program, expected=expected)
            return adapt_solution(programs, problem, solution)
        except UsageError as error:
            return replace(solution, program=None, refusal=error.message)

    def _read_checks(self, problem: Problem, path: Path, text: str) -> Iterator[Expectation]:
        """Reads task-maker's comments, such as `@check-accepted: small*`."""
        for kind, patterns in _CHECK.findall(text):
            words = patterns.split()
            groups = [
                group
                for group in problem.groups
                if any(fnmatchcase(group.name, word) for word in words)
            ]
            if kind not in _CHECKS or not groups:
                self._package.notes.append(f"@check-{kind} in {path.name} is passed over")
                continue
            required = _CHECKS[kind]
            permitted: tuple[Verdict, ...] = (Verdict.AC, Verdict.PA, *_FAILURES)
            if kind in ("accepted", "partial-score"):
                permitted = tuple(dict.fromkeys((Verdict.AC, *required)))
            for group in groups:
                yield Expectation(required, group.name, permitted, frozenset(group.tests))

    def _read_tool(self, path: Path, protocol: Protocol) -> Tool:
        package, programs = self._package, self._programs
        if programs.languages.of_file(path.name):
            resources = (package.root / "gen" / name for name in _GENERATORS_FILES)
            program = package.read_tool(path, [one for one in resources if one.is_file()])
        else:
            script = read_bytes(package.require_inside(path), MAX_PROGRAM_BYTES)
            if not re.match(rb"#!.*(python|pypy)", script):
                hint = "put its source beside it"
                if protocol == "plain":
                    hint = "let cmsMake or task-maker write input/ and output/ first"
                raise UsageError("this is not a source in a known language", Place(str(path)), hint)
            program = detect_python2(programs, programs.add_lone_source(f"{path.name}.py", script))
        language = self.languages.get(program.language.id, program.language)
        return Tool(protocol, replace(program, language=language), TOOL_MS)


def _is_header(path: Path, language: Language) -> bool:
    if language.id in ("c", "cpp"):
        return path.suffix in HEADERS
    return language.id == "pascal" and path.name.endswith("lib.pas")
