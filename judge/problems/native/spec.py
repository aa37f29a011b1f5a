"""Reads a problem.yaml."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import parse_yaml
from judge.files.yamltree import Node
from judge.languages.programs import Programs
from judge.model import (
    NATIVE_FORMAT,
    Grader,
    Group,
    Limits,
    OutputOnly,
    Problem,
    Rules,
    Task,
    Tool,
)
from judge.problems.native.answers import warn_of_unused_answers
from judge.problems.native.graders import make_function_callers, read_graders, read_languages
from judge.problems.native.groups import hold_to_groups, note_missing_points, read_groups
from judge.problems.native.solutions import add_solutions
from judge.problems.native.tasks import read_handout, read_objective, read_task
from judge.problems.native.testlist import AUTO, TestList
from judge.problems.native.tools import ToolLoader
from judge.units import parse_bytes, parse_time_ms

KEYS = (
    "name",
    "limits",
    "languages",
    "checker",
    "validator",
    "interactor",
    "grader",
    "function",
    "output_only",
    "objective",
    "handout",
    "io",
    "files",
    "tests",
    "groups",
    "stress",
    "solutions",
)
LIMIT_KEYS = ("time", "memory", "output", "languages", "checking", "generating")

_DEFAULT_CHECKING_MS = 10_000
_DEFAULT_GENERATING_MS = 60_000


def load(spec: Node, folder: Path, id: str, solutions_folder: Path, programs: Programs) -> Problem:
    return _SpecReader(spec, folder, programs).read_problem(id, solutions_folder)


def with_tools(problem: Problem, flags: Mapping[str, str | None], programs: Programs) -> Problem:
    """Gives the problem the checker and validator that flags name, each written as in a spec."""
    try:
        nodes = {key: parse_yaml(text, f"--{key}") for key, text in flags.items() if text}
        return _SpecReader(Node(nodes, Place("")), Path(), programs).with_tools(problem)
    except UsageError as error:
        if error.place and error.place.file.startswith("--"):  # a flag has no lines
            error.place = Place(error.place.file)
        raise


class _SpecReader:
    def __init__(self, spec: Node, folder: Path, programs: Programs) -> None:
        self._folder = folder
        self._programs = programs
        self._file = Place(spec.place.file)
        self._fields = spec.fields("problem.yaml", KEYS)
        self._limits = self._field("limits").fields("limits", LIMIT_KEYS)
        checking_ms = self._read_time("checking", _DEFAULT_CHECKING_MS)
        self._tools = ToolLoader(folder, programs, checking_ms, self._field("files"))

    def read_problem(self, id: str, solutions_folder: Path) -> Problem:
        task = read_task(self._fields, self._tools)
        generating_ms = self._read_time("generating", _DEFAULT_GENERATING_MS)
        tests = TestList(self._folder, self._programs, generating_ms, self._tools.resources)
        validators = self._tools.load_validators(self._field("validator"))
        groups = self._read_groups(tests, validators, task)
        name, graders, objective = (
            self._field("name"),
            self._read_graders(),
            read_objective(self._fields),
        )
        stress = self._field("stress").items()
        problem = Problem(
            id,
            id if name.value is None else name.text("name"),
            str(self._folder),
            hold_to_groups(tests.tests.values(), groups),
            groups,
            limits=Limits(
                self._read_time("time", Limits().time_ms),
                self._read_size("memory", Limits().memory_bytes),
                self._read_size("output", Limits().output_bytes),
            ),
            language_times_ms=self._read_language_times(),
            task=task,
            validators=validators,
            visualizer=self._tools.load_visualizer(),
            stress=tuple(tests.read_stress_line(line) for line in stress if line.value != AUTO),
            wants_auto=any(line.value == AUTO for line in stress),
            generating_ms=generating_ms,
            test_folders=("tests", "saved-tests"),
            format=NATIVE_FORMAT,
            partial_passes=objective is not None,
            graders=graders,
            languages=read_languages(self._fields.get("languages"), graders, self._programs),
            objective=objective,
            handout=read_handout(self._fields),
            notes=tuple(note_missing_points(self._field("groups"), groups, tests)),
            warnings=tuple(warn_of_unused_answers(self._folder, tests.files)),
        )
        return add_solutions(problem, self._field("solutions"), solutions_folder, self._programs)

    def with_tools(self, problem: Problem) -> Problem:
        """They also take the place of those that a package's test has of its own."""
        named = self._fields.get("checker")
        checker = self._tools.load_checker(named) if named else None
        validators = self._tools.load_validators(self._field("validator"))

        def apply(rules: Rules) -> Rules:
            task = replace(rules.task, checker=checker) if checker else rules.task
            return replace(rules, task=task, validators=validators or rules.validators)

        whole = apply(Rules(problem.task, problem.validators))
        tests = (replace(test, rules=test.rules and apply(test.rules)) for test in problem.tests)
        return replace(problem, task=whole.task, validators=whole.validators, tests=tuple(tests))

    def _read_graders(self) -> dict[str, Grader]:
        if "function" in self._fields:
            return make_function_callers(self._programs, self._fields["function"].text("function"))
        if "grader" in self._fields:
            return read_graders(self._fields["grader"], self._folder, self._programs)
        return {}

    def _field(self, key: str) -> Node:
        return self._fields.get(key) or Node(None, self._file)

    def _read_time(self, key: str, default: int) -> int:
        return self._limits[key].parse_with(key, parse_time_ms) if key in self._limits else default

    def _read_size(self, key: str, default: int) -> int:
        return self._limits[key].parse_with(key, parse_bytes) if key in self._limits else default

    def _read_language_times(self) -> dict[str, int]:
        if "languages" not in self._limits:
            return {}
        ids = [language.id for language in self._programs.languages]
        nodes = self._limits["languages"].fields("languages", ids)
        return {id: node.parse_with(id, parse_time_ms) for id, node in nodes.items()}

    def _read_groups(
        self, tests: TestList, validators: tuple[Tool, ...], task: Task
    ) -> tuple[Group, ...]:
        if "groups" not in self._fields:
            return (self._read_only_group(tests, task),)
        if "tests" in self._fields:
            raise UsageError(
                "there are both tests and groups",
                self._fields["tests"].key_place,
                "move these tests into a group",
            )
        is_by_test = isinstance(task, OutputOnly) or "objective" in self._fields
        load = self._tools.load_validators
        return read_groups(
            self._fields["groups"], tests, validators, load, "each" if is_by_test else "all"
        )

    def _read_only_group(self, tests: TestList, task: Task) -> Group:
        if not (names := tests.add(self._field("tests"))):
            self._field("tests").fail(
                "the problem has no tests", "list them, as in `tests: [samples/*.in]`"
            )
        if not isinstance(task, OutputOnly):
            return Group("", names, 100, "each" if "objective" in self._fields else "pass")
        # Anyone could send a sample's answer.
        samples = {name: 0.0 for name in names if tests.tests[name].sample}
        return Group("", names, 100, "each", weights=samples if len(samples) < len(names) else {})
