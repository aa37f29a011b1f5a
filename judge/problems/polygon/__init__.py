"""Reads Polygon packages, standard and full. What a standard one lacks is built from sources."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.errors import UsageError
from judge.files.values import read_file_name
from judge.files.yamltree import Node
from judge.model import (
    MIB,
    Batch,
    FileIO,
    Group,
    Interactive,
    Limits,
    Problem,
    Rules,
    Task,
    Test,
    Tool,
)
from judge.problems.package import Package, require_test_count
from judge.problems.polygon.descriptor import PERCENT, Descriptor
from judge.problems.polygon.sources import PolygonSources

_FULL_PC = 200
_GIVES_POINTS = re.compile(rb"\bquitp\s*\(")
_ASKS_FOR_GROUP = re.compile(
    rb"checker\s*\.\s*(group|testset)\s*\(|\bget(Group|Testset)\s*\(\s*\)|--group|--testset"
)


def load(package: Package, config: Path) -> Problem:
    return _PolygonReader(Descriptor(package, config)).read_problem()


class _PolygonReader:
    def __init__(self, xml: Descriptor) -> None:
        self._xml = xml
        self._package = xml.package
        self._sources = PolygonSources(xml)
        self._testset = self._choose_testset()
        self._rules = Rules(self._read_task(), self._sources.load_validators())
        # An older testlib fails on the group's arguments, so only a checker that asks gets them.
        self._checker_takes_group = self._checker_has(_ASKS_FOR_GROUP)
        self._gives_percent = xml.read_choice(xml.judging, PERCENT, ("false", "true")) == "true"

    def read_problem(self) -> Problem:
        xml, package, elements = self._xml, self._package, self._list_tests()
        groups = self._read_groups(elements)
        if not any(group.points for group in groups):
            self._require_known_full_marks(elements.values())
            groups = (Group("", tuple(elements), 100, "pass"),)
        group_of = {name: group for group in groups for name in group.tests}
        names = {name.get("language"): name.get("value") for name in xml.root.findall("names/name")}
        graders, languages = self._sources.load_graders()
        time_ms, memory_bytes = (
            int(xml.parse_number(xml.require_child(self._testset, tag).text))
            for tag in ("time-limit", "memory-limit")
        )
        problem = Problem(
            id=package.id,
            name=names.get("english") or next(iter(names.values()), None) or package.id,
            path=str(package.root),
            tests=tuple(
                self._read_test(name, one, group_of[name]) for name, one in elements.items()
            ),
            groups=groups,
            limits=Limits(time_ms, memory_bytes, 256 * MIB),
            task=self._with_scale(self._rules.task, 100 if self._gives_percent else 1),
            validators=self._rules.validators,
            graders=graders,
            languages=languages,
            attachments=tuple(
                file.get("path", "").replace("\\", "/")
                for file in xml.root.findall("files/attachments/file")
            ),
        )
        package.warn_of_unused_tests(package.list_folder(self._test_path("input", 1).parent))
        tagged = [
            (element.get("tag"), self._sources.load_solution(problem, element))
            for element in xml.root.findall("assets/solutions/solution")
        ]
        main = next((solution for tag, solution in tagged if tag == "main"), None)
        return replace(problem, solutions=tuple(solution for _, solution in tagged), main=main)

    def _choose_testset(self) -> Element:
        """Chooses among the testsets of `judging`, as checkers and validators have some too."""
        judging = self._xml.judging
        found = judging.findall("testset") or [self._xml.require_child(judging, "testset")]
        chosen, *others = sorted(found, key=lambda testset: testset.get("name") != "tests")
        for other in others:
            self._package.notes.append(f"the testset {other.get('name')} is not judged")
        return chosen

    def _list_tests(self) -> dict[str, Element]:
        elements = self._testset.findall("tests/test")
        count = int(self._xml.parse_number(self._testset.findtext("test-count"), len(elements)))
        require_test_count(max(count, len(elements)), self._xml.place)
        elements += [Element("test")] * (count - len(elements))
        return {str(number): element for number, element in enumerate(elements, 1)}

    def _read_task(self) -> Task:
        judging, place = self._xml.judging, self._xml.place
        names = (judging.get(attribute, "") for attribute in ("input-file", "output-file"))
        input, output = (read_file_name(Node(name, place)) for name in names)
        io = FileIO("" if input == "stdin" else input, "" if output == "stdout" else output)
        interactor, checker = map(self._sources.load_asset, ("interactor", "checker"))
        if interactor and (io.input or io.output):
            raise self._package.refuse("an interactive problem with named files", place)
        if interactor:
            return Interactive(interactor, checker)
        if not checker:
            hint = "no comparison can stand in for it"
            raise UsageError("the package has no checker", place, hint)
        return Batch(checker, io)

    def _read_groups(self, tests: dict[str, Element]) -> tuple[Group, ...]:
        members: dict[str, dict[str, float]] = defaultdict(dict)
        for name, test in tests.items():
            points = self._xml.parse_number(test.get("points"), 0)
            members[test.get("group") or "tests"][name] = points
        return tuple(self._read_group(name, points) for name, points in members.items())

    def _read_group(self, name: str, points: dict[str, float]) -> Group:
        described = {group.get("name"): group for group in self._testset.findall("groups/group")}
        xml, about = self._xml, described.get(name, Element("group"))
        needs = tuple(need.get("group", "") for need in about.findall("dependencies/dependency"))
        if xml.read_choice(about, "points-policy", ("each-test", "complete-group")) == "each-test":
            return Group(name, tuple(points), sum(points.values()), "each", needs, points)
        total = xml.parse_number(about.get("points"), 0) or sum(points.values())
        return Group(name, tuple(points), total, "all", needs)

    def _require_known_full_marks(self, tests: Iterable[Element]) -> None:
        """Polygon then adds up what the checker gives, and nothing says how much that can be."""
        stated = [self._xml.parse_number(test.get("points"), -1) for test in tests]
        if not any(stated) and not self._gives_percent and self._checker_has(_GIVES_POINTS):
            message = "the checker gives points, and every test is worth 0"
            hint = "give each test the most that the checker can give it, as its points"
            raise UsageError(message, self._xml.place, hint)

    def _checker_has(self, code: re.Pattern[bytes]) -> bool:
        checker = self._rules.task.checker
        files = checker.program.files if isinstance(checker, Tool) else ()
        own = (digest for name, digest in files if not name.endswith("testlib.h"))
        return any(code.search(self._package.programs.store.read(one)) for one in own)

    def _read_test(self, name: str, element: Element, group: Group) -> Test:
        package = self._package
        input, answer = (self._test_path(side, int(name)) for side in ("input", "answer"))
        command = element.get("cmd", "")
        is_built = command and not input.exists()
        args: tuple[str, ...] = ("--testset", self._testset.get("name", "tests"))
        if group_name := element.get("group"):
            args += ("--group", group_name)
        # Unless they are a percentage, a checker's points are the test's own.
        worth = 100 if self._gives_percent else group.weights.get(name, group.points)
        task = self._with_scale(self._rules.task, worth)
        if self._checker_takes_group and isinstance(task.checker, Tool):
            task = replace(task, checker=replace(task.checker, args=args))
        return Test(
            name=name,
            input=self._sources.read_generation(element)
            if is_built
            else package.add_test_file(input),
            answer=package.add_test_file(answer) if answer.exists() else None,
            origin=command if is_built else package.name_of(input),
            place=self._xml.place,
            sample=element.get("sample") == "true",
            rules=Rules(task, tuple(replace(tool, args=args) for tool in self._rules.validators)),
        )

    def _with_scale(self, task: Task, worth: float) -> Task:
        """Tells the checker and the interactor which points stand for full marks."""

        def scale(tool: Tool) -> Tool:
            return replace(tool, worth=worth, is_capped=self._gives_percent, full_pc=_FULL_PC)

        if isinstance(task.checker, Tool):
            task = replace(task, checker=scale(task.checker))
        if isinstance(task, Interactive):
            task = replace(task, interactor=scale(task.interactor))
        return task

    def _test_path(self, side: str, number: int) -> Path:
        default = "tests/%02d.a" if side == "answer" else "tests/%02d"
        pattern = self._testset.findtext(f"{side}-path-pattern") or default
        return self._package.root / re.sub(
            r"%0?([0-9]?)d", lambda found: str(number).zfill(int(found[1] or 0)), pattern.strip()
        )
