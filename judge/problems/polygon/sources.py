"""Loads the programs that problem.xml lists, each in the language that it declares."""

import re
import shlex
from functools import cache, partial
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.errors import UsageError
from judge.languages.graders import describe_grader
from judge.languages.solutions import adapt_solution, require_language
from judge.languages.table import is_installed
from judge.model import (
    Expectation,
    Files,
    Generation,
    Grader,
    Language,
    Problem,
    Protocol,
    Solution,
    Tool,
    Verdict,
)
from judge.problems.package import TOOL_MS
from judge.problems.polygon.descriptor import Descriptor

_WRONG = (Verdict.WA, Verdict.PA)
_SLOW = (Verdict.TLE, Verdict.OLE)
"""We stop an endless flood of output before it can run out of time."""
_TAGS = {
    "main": (Verdict.AC,),
    "accepted": (Verdict.AC,),
    "rejected": (*_WRONG, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE),
    "wrong-answer": _WRONG,
    "presentation-error": _WRONG,
    "time-limit-exceeded": _SLOW,
    "memory-limit-exceeded": (Verdict.MLE,),
    "time-limit-exceeded-or-accepted": (*_SLOW, Verdict.AC),
    "time-limit-exceeded-or-memory-limit-exceeded": (*_SLOW, Verdict.MLE),
}
_TYPES = {"python.2": "python2", "python.pypy2": "python2", "python.pypy3": "pypy"}
_CPP_STANDARD = re.compile(r"cpp\..*\+\+(11|14|17|20|23)(?![0-9]).*")
_LINKED = ("c", "cpp", "java")
"""In these, a grader need not know what the solution's file is called."""
_NOT_RESOURCES = (".tex", ".sty", ".ftl", ".exe", ".jar", ".cpp", ".java")


class PolygonSources:
    def __init__(self, xml: Descriptor) -> None:
        self._xml = xml
        self._package = xml.package
        self._programs = xml.package.programs
        listed = map(xml.path_of, xml.root.findall("files/resources/file"))
        self._resources = [
            self._package.require_inside(path)
            for path in listed
            if path.suffix not in _NOT_RESOURCES and path.exists()
        ]
        self._generator_named = cache(self._load_generator)

    def load_asset(self, role: str) -> Tool | None:
        """Returns None if the tool is absent or empty, as an interactive task's checker may be."""
        if (source := self._xml.root.find(f"assets/{role}/source")) is None:
            return None
        text = self._package.read_text(self._xml.path_of(source))
        return self._load_tool(source, "testlib") if text.strip("#/ \t\n") else None

    def load_validators(self) -> tuple[Tool, ...]:
        """Returns those that can run here."""
        validators = []
        for place in ("assets/validators/validator/source", "assets/validator/source"):
            for source in self._xml.root.findall(place):
                load = partial(self._load_tool, source, "testlib")
                if tool := self._package.load_validator(self._xml.path_of(source), load):
                    validators.append(tool)
        return tuple(validators)

    def read_generation(self, test: Element) -> Generation:
        xml = self._xml
        try:
            name, *args = shlex.split(test.get("cmd", "").replace("\\", "\\\\"))
        except ValueError as error:
            message = f"cannot read the command {test.get('cmd')}: {error}"
            raise UsageError(message, xml.place) from None
        return Generation(self._generator_named(name), tuple(args), file=test.get("from-file", ""))

    def load_graders(self) -> tuple[dict[str, Grader], tuple[str, ...] | None]:
        """Returns the files that are compiled with each solution, and the languages allowed."""
        included: dict[str, Files] = {}
        for file in self._xml.root.findall("files/resources/file[@for-types]"):
            if file.find("assets/asset[@name='solution']") is not None:
                path = self._xml.path_of(file)
                id = file.get("for-types", "").partition(".")[0].rstrip("0123456789")
                included[id] = (*included.get(id, ()), (path.name, self._package.add_source(path)))
        graders = {
            language.id: describe_grader(self._programs, included[language.id], language)
            for language in self._programs.languages
            if language.id in included
        }
        if "python" in graders and graders["python"].entry and not graders["python"].solution_name:
            graders["python"] = replace(graders["python"], solution_name="solution.py")
        usable = tuple(
            id for id, grader in graders.items() if id in _LINKED or grader.solution_name
        )
        self._package.notes += [
            f"the grader for {id} is not supported" for id in included if id not in usable
        ]
        return graders, usable if included else None

    def load_solution(self, problem: Problem, element: Element) -> Solution:
        source, tag = self._xml.require_child(element, "source"), element.get("tag", "")
        path = self._xml.path_of(source)
        expected = self._read_tags(problem, element, path.name)
        solution = Solution(path.name, str(path), None, "", expected, label=path.name)
        try:
            if tag == "do-not-run":
                raise UsageError("it is tagged do-not-run")
            program = self._programs.read_solution(
                self._package.require_inside(path), self._find_language(source)
            )
            require_language(self._programs, problem, program.language)
            return adapt_solution(self._programs, problem, replace(solution, program=program))
        except UsageError as error:
            return replace(solution, refusal=error.message)

    def _read_tags(self, problem: Problem, solution: Element, name: str) -> tuple[Expectation, ...]:
        """A solution may have a further tag for each group."""
        groups = {group.name for group in problem.groups} - {""}
        extras = solution.findall("extra-tags/extra-tag")
        tags = {"": solution.get("tag", "")}
        tags |= {
            tag.get("group", ""): tag.get("tag", "") for tag in extras if tag.get("group") in groups
        }
        self._package.notes += [
            f"the tag {tag} of {name} is unknown, and expects nothing"
            for tag in tags.values()
            if tag not in (*_TAGS, "do-not-run", "")
        ]
        return tuple(Expectation(_TAGS[tag], group) for group, tag in tags.items() if tag in _TAGS)

    def _load_generator(self, name: str) -> Tool:
        for source in self._xml.root.findall("files/executables/executable/source"):
            if name in (self._xml.path_of(source).stem, self._xml.path_of(source).name):
                return self._load_tool(source, "plain")
        raise UsageError(f"the package has no generator {name}", self._xml.place)

    def _load_tool(self, source: Element, protocol: Protocol) -> Tool:
        path = self._package.require_inside(self._xml.path_of(source))
        program = self._programs.read_tool(path, self._resources)
        language = self._find_language(source) or program.language
        return Tool(protocol, replace(program, language=language), TOOL_MS)

    def _find_language(self, source: Element) -> Language | None:
        """Returns the language that the source's type names, where the extension does not tell."""
        kind, languages = source.get("type", ""), self._programs.languages
        if (found := _CPP_STANDARD.fullmatch(kind)) and languages["cpp"].standards:
            if int(year := found[1]) >= 17:
                return languages[f"cpp{year}"]
            return replace(languages["cpp"], standards={f"C++{year}": f"-std=gnu++{year}"})
        for prefix, id in _TYPES.items():
            if kind.startswith(prefix) and (id != "pypy" or is_installed(languages[id])):
                return languages[id]
        return None
