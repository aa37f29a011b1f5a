"""Reads the tests and subtasks that gen/GEN, or task-maker's gen/cases.gen, describes."""

import re
import shlex
from typing import NamedTuple

from msgspec import Struct

from judge.errors import Place, UsageError, suggest_spelling
from judge.model import MAX_TESTS
from judge.problems.package import Package
from judge.units import parse_amount

_GEN_COMMAND = re.compile(r"#\s*(ST|STNAME|STDEP|COPY):([^#]*)")
_CASES_COMMAND = re.compile(r":\s*(\S+)(.*)")


class PlannedTest(NamedTuple):
    place: Place
    copied: str = ""
    """The file that is the input, if no generator writes that."""
    generator: str = ""
    """Its path. Empty for the one generator of gen/GEN."""
    args: tuple[str, ...] = ()


class PlannedSubtask(Struct):
    name: str
    points: float
    tests: list[int]
    dependencies: list[tuple[str, Place]]


class GenPlan:
    def __init__(self, package: Package) -> None:
        self.tests: list[PlannedTest] = []
        self.subtasks: list[PlannedSubtask] = []
        self._generators: dict[str, str] = {}
        self._generator = self._usual_generator = ""
        for name, read_line in (("cases.gen", self._read_cases_line), ("GEN", self._read_gen_line)):
            if (path := package.root / "gen" / name).exists():
                for place in package.read_lines(path):
                    try:
                        read_line(place.text.strip(), place)
                    except ValueError as error:
                        raise UsageError(str(error), place) from None
                break

    def list_tests_of(self, subtask: PlannedSubtask) -> list[int]:
        """A subtask holds the tests of those that it depends on, too."""
        by_name = {other.name: other for other in self.subtasks}
        reached, waiting = {subtask.name}, [subtask]
        while waiting:
            for name, place in waiting.pop().dependencies:
                if name != "*" and name not in by_name:
                    hint = suggest_spelling(name, by_name)
                    raise UsageError(f"there is no subtask {name}", place, hint)
                new = (by_name.keys() if name == "*" else {name}) - reached
                reached |= new
                waiting += [by_name[other] for other in new]
        return sorted(test for name in reached for test in by_name[name].tests)

    def _read_gen_line(self, line: str, place: Place) -> None:
        if not (found := _GEN_COMMAND.match(line)):
            if args := line.partition("#")[0].split():
                self._add_test(PlannedTest(place, args=tuple(args)))
        elif found[1] == "ST":
            self._add_subtask(found[2].strip())
        elif found[1] == "STNAME":
            self._name_subtask(found[2].strip())
        elif found[1] == "STDEP":
            self._require_subtask().dependencies.extend((name, place) for name in found[2].split())
        else:
            self._add_test(PlannedTest(place, copied=found[2].strip()))

    def _read_cases_line(self, line: str, place: Place) -> None:
        line = line.partition("#")[0].strip()
        if not (found := _CASES_COMMAND.fullmatch(line)):
            if line:
                self._add_generated(self._generator, line, place)
            return
        command, words = found[1], found[2].split()
        if command in ("VAL", "CONSTRAINT"):
            return  # these only check the tests
        if command == "STDEP":
            self._require_subtask().dependencies.extend((name, place) for name in words)
        elif not words or command not in ("GEN", "SUBTASK", "COPY", "RUN"):
            raise ValueError(f"the command {line} is unknown, and may change the tests")
        elif command == "GEN" and len(words) > 1:
            self._generators[words[0]] = words[1]
            if words[0] == "default" or not self._usual_generator:
                self._usual_generator = words[0]
        elif command == "GEN":
            self._generator = words[0]
        elif command == "SUBTASK":
            self._add_subtask(words[0], "".join(words[1:]))
            self._generator = self._usual_generator
        elif command == "COPY":
            self._add_test(PlannedTest(place, copied=found[2].strip()))
        else:
            self._add_generated(words[0], found[2].strip().removeprefix(words[0]), place)

    def _add_generated(self, generator: str, args: str, place: Place) -> None:
        self._require_subtask()
        if generator not in self._generators:
            raise ValueError("this test's generator is not declared above")
        self._add_test(
            PlannedTest(place, "", self._generators[generator], tuple(shlex.split(args)))
        )

    def _add_test(self, test: PlannedTest) -> None:
        if len(self.tests) >= MAX_TESTS:
            raise ValueError(f"the tests pass the limit of {MAX_TESTS:,}")
        if self.subtasks:
            self.subtasks[-1].tests.append(len(self.tests))
        self.tests.append(test)

    def _add_subtask(self, points: str, name: str = "") -> None:
        if self.tests and not self.subtasks:
            raise ValueError("the tests above this line are in no subtask")
        self.subtasks.append(PlannedSubtask("", parse_amount(points), [], []))
        self._name_subtask(name or f"subtask{len(self.subtasks)}")

    def _name_subtask(self, name: str) -> None:
        if not name or any(earlier.name == name for earlier in self.subtasks[:-1]):
            raise ValueError("each subtask must have a name of its own")
        self._require_subtask().name = name

    def _require_subtask(self) -> PlannedSubtask:
        if not self.subtasks:
            raise ValueError("this line must follow the start of a subtask")
        return self.subtasks[-1]
