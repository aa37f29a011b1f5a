"""Loads a DMOJ problem's checkers, interactor, generators and signature grader."""

import json
import re
import shlex
from functools import cache
from pathlib import Path

import yaml
from msgspec.structs import replace

from judge.files.yamltree import Fields, Node
from judge.languages.programs import HEADERS
from judge.model import (
    ANSWER_FILE,
    INPUT_FILE,
    OUTPUT_FILE,
    Comparison,
    Generation,
    Grader,
    Language,
    Program,
    Tool,
)
from judge.problems.package import TOOL_MS, Package, read_fields

_COMPARISONS = {
    "standard": "dmoj",
    "identical": "exact",
    "easy": "dmoj_easy",
    "unordered": "unordered",
}
_FLOAT_MODES = {"floats": "default", "floatsabs": "absolute", "floatsrel": "relative"}
_HOST = Path(__file__).with_name("checker-host") / "judge_host.py"
_UNAVAILABLE = "submission_source|submission_language|execution_time|case_position|problem_id"
_DMOJS_OWN_CODE = re.compile(
    r"(?m)^\s*(?:from|import) +(dmoj\.(?!result\b|error\b|utils\.unicode\b|utils )[\w.]+)"
)
_PERCENT = "treat_checker_points_as_percentage"
_BRIDGE_KEYS = ("files", "type", "flags", "args_format_string", "unbuffered", _PERCENT)
_GRADER_KEYS = ("entry", "header", "allow_main")
_GENERATOR_KEYS = ("source", "flags", "args")
_RESOURCE_KEYS = (
    *("lang", "language", "time_limit", "memory_limit", "compiler_time_limit", "feedback"),
    *("preprocessing_time", "cached"),
)
_PLACEHOLDERS = {
    "{input_file}": INPUT_FILE,
    "{output_file}": OUTPUT_FILE,
    "{answer_file}": ANSWER_FILE,
}
_UNBUFFERING = """#include <stdio.h>
__attribute__((constructor)) static void judge_unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }
"""


class DmojSources:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._programs = package.programs
        self._checker_of = cache(self._read_checker)  # most cases inherit one node
        self._generation_of = cache(self._read_generator)

    def load_checker(self, settings: Fields, points: float, batch: int) -> Tool | Comparison:
        if not (node := settings.get("checker")):
            return Comparison("dmoj")
        checker = self._checker_of(node)
        if isinstance(checker, Tool) and checker.program.entry == _HOST.name:
            return replace(checker, args=(*checker.args, repr(points), str(batch)))
        return give_points(checker, points) if isinstance(checker, Tool) else checker

    def load_interactor(self, node: Node) -> Tool:
        fields = read_fields(node, "interactive")
        tool = self._load_bridged(node, fields, is_interactor=True)
        if not fields.read_flag("unbuffered", True):
            return tool
        program = replace(tool.program, language=unbuffer(tool.program.language))
        return replace(tool, program=program)

    def read_generation(self, settings: Fields) -> Generation:
        usual = self._generation_of(settings["generator"])
        args = _read_arguments(settings.get("generator_args")) or usual.args
        return replace(usual, args=args, gives_answer="out" not in settings)

    def load_graders(self, node: Node) -> dict[str, Grader]:
        """DMOJ puts the header before the solution, and renames any `main` that it has."""
        fields = self._package.read_section(node, "signature_grader", _GRADER_KEYS)
        if not {"entry", "header"} <= fields.keys():
            node.fail("a signature grader needs an entry and a header")
        entry, header = (self._find(fields[key]) for key in ("entry", "header"))
        start = "#define SIGNATURE_GRADER\n"
        wrapper = f'{start}#include "{header.name}"\n'
        if not fields.read_flag("allow_main"):
            wrapper += "#define main main_of_the_solution\n"
        graders = {}
        for id in ("c", "cpp"):
            texts = {
                f"grader.{id}": f"{start}#line 1\n{self._programs.read_text(entry)}",
                f"judge_solution.{id}": f'{wrapper}#include "solution.{id}"\n',
                header.name: self._programs.read_text(header),
            }
            files = (
                (name, self._programs.store.add(text.encode())) for name, text in texts.items()
            )
            graders[id] = Grader(tuple(files), f"grader.{id}", f"solution.{id}")
        return graders

    def _read_generator(self, node: Node) -> Generation:
        mapping = node if isinstance(node.value, dict) else None
        fields = self._package.read_section(mapping, "generator", _GENERATOR_KEYS, _RESOURCE_KEYS)
        program = self._read_program(fields.get("source", node), fields)
        return Generation(Tool("plain", program, TOOL_MS), _read_arguments(fields.get("args")))

    def _read_checker(self, node: Node) -> Tool | Comparison:
        fields = read_fields(node, "checker") if isinstance(node.value, dict) else Fields(name=node)
        self._package.check_keys(fields, ("name", "args"), is_strict=True)
        name = fields.get("name", node).text("checker")
        args = read_fields(fields.get("args"), "args")
        if "." in name:
            return self._load_python_checker(fields["name"], fields.get("args"))
        if name == "bridged":
            return self._load_bridged(node, args, is_interactor=False)
        known = ("precision", "error_mode", "split_on", "filter_new_line")
        self._package.check_keys(args, known, ("pe_allowed", "feedback"), is_strict=True)
        if name in _FLOAT_MODES:
            mode = args.read_choice("error_mode", _FLOAT_MODES.values(), _FLOAT_MODES[name])
            precision = min(400, int(args.read_number("precision", 6)))
            return Comparison("dmoj_floats", (str(precision), mode))
        if name == "rstripped":
            return Comparison(
                "dmoj_rstripped", ("yes",) if args.read_flag("filter_new_line") else ()
            )
        if name == "sorted":
            unit = args.read_choice("split_on", ("lines", "whitespace"), "lines")
            return Comparison("dmoj_sorted" if unit == "lines" else "unordered")
        if name not in _COMPARISONS:
            raise self._package.refuse(f"DMOJ's checker {name}", node.place)
        return Comparison(_COMPARISONS[name])

    def _load_python_checker(self, node: Node, args: Node | None) -> Tool:
        program = self._package.read_tool(path := self._find(node))
        if program.language.id != "python":
            node.fail("a checker that is not in Python must be `bridged`")
        text = self._programs.read_text(path)
        for name in set(re.findall(rf"\b({_UNAVAILABLE})\b", text)):
            if text.count(name) > 1 or re.search(rf"[\"']{name}", text):  # more than a parameter
                raise self._package.refuse(f"a checker that looks at {name}", path)
        if found := _DMOJS_OWN_CODE.search(text):
            raise self._package.refuse(f"a checker that imports {found[1]}", path)
        host = (_HOST.name, self._programs.store.add(_HOST.read_bytes()))
        hosted = replace(program, files=(*program.files, host), entry=_HOST.name)
        return Tool("icpc", hosted, TOOL_MS, (program.entry, json.dumps(_to_values(args))))

    def _load_bridged(self, node: Node, fields: Fields, is_interactor: bool) -> Tool:
        self._package.check_keys(fields, _BRIDGE_KEYS, _RESOURCE_KEYS, is_strict=True)
        if "files" not in fields:
            node.fail("this must name its files")
        kind = fields.read_string("type", "default")
        if kind == "cms" and not is_interactor:
            return Tool("cms", self._read_program(fields["files"], fields), TOOL_MS)
        if kind not in ("default", "testlib", "coci"):
            raise self._package.refuse(f"a program of the type {kind}", fields["type"].place)
        args = list(_PLACEHOLDERS)
        if is_interactor and kind != "testlib":
            args.remove("{output_file}")
        args = fields.read_value("args_format_string", _split_arguments, args)
        return Tool(
            "dmoj",
            self._read_program(fields["files"], fields),
            TOOL_MS,
            tuple(_PLACEHOLDERS.get(word, word) for word in args),
            worth=100 if fields.read_flag(_PERCENT) else None,
        )

    def _read_program(self, node: Node, fields: Fields) -> Program:
        paths = [self._find(item) for item in node.items()]
        if not (sources := [path for path in paths if path.suffix not in HEADERS]):
            node.fail("this names no source")
        others = [path for path in paths if path != sources[0]]
        program = self._package.read_tool(sources[0], others)
        flags = fields.read_words("flags")
        if not flags:
            return program
        language = replace(program.language, flags=f"{program.language.flags} {shlex.join(flags)}")
        if any(flag.startswith("-std=") for flag in flags):
            language = replace(language, standards={})
        return replace(program, language=language)

    def _find(self, node: Node) -> Path:
        return self._package.find_file(self._package.root, node)


def give_points(tool: Tool, points: float) -> Tool:
    """A program's points are the case's own, unless it is known to give a share or a percentage."""
    return tool if tool.worth else replace(tool, worth=points)


def unbuffer(language: Language) -> Language:
    """Returns the language with its standard output written at once, so that none need flush."""
    if language.base_id in ("c", "cpp"):
        return replace(
            language,
            flags=f"{language.flags} -include judge_unbuffered.h",
            support_files={"judge_unbuffered.h": _UNBUFFERING},
            head_start=None,
        )
    if language.id.startswith(("python", "pypy")):
        return replace(language, env=language.env | {"PYTHONUNBUFFERED": "1"})
    return language


def _split_arguments(text: str) -> list[str]:
    words = shlex.split(text)
    if any("{" in word and word not in _PLACEHOLDERS for word in words):
        raise ValueError(f"each of {', '.join(_PLACEHOLDERS)} must be a word of its own")
    return words


def _to_values(node: Node | None) -> object:
    """A checker in Python expects numbers and truth values where YAML has them."""
    if not node:
        return {}
    if isinstance(node.value, dict):
        return {key: _to_values(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_to_values(child) for child in node.value]
    if node.is_quoted or not re.fullmatch(r"[-+]?[\w.][\w.+-]{0,40}|~", node.value or ""):
        return node.value
    try:
        value = yaml.safe_load(node.value or "")
    except (yaml.YAMLError, ValueError):
        return node.value
    return value if isinstance(value, int | float | None) else node.value


def _read_arguments(node: Node | None) -> tuple[str, ...]:
    """DMOJ passes what YAML makes of each, so a generator gets 100000 for 100_000."""
    if node and isinstance(node.value, list):
        return tuple(str(_to_values(item)) for item in node.value)
    return node.words() if node else ()
