"""Reads a DMOJ problem: an init.yml, with the tests beside it or in the zip that it names."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place
from judge.files.values import read_file_name
from judge.files.yamltree import Fields, Node
from judge.model import (
    MIB,
    Batch,
    Conventions,
    Digest,
    FileIO,
    Generation,
    Group,
    Interactive,
    Limits,
    Problem,
    Rules,
    Task,
    Test,
)
from judge.problems.dmoj.cases import CaseGroup, read_parts, read_settings
from judge.problems.dmoj.tools import DmojSources, give_points, unbuffer
from judge.problems.package import Package, read_fields
from judge.problems.pairing import name_generated_test, name_test
from judge.problems.samples import is_sample
from judge.problems.unpacking import unpack
from judge.units import show_bytes, show_time

_MAX_OUTPUT = 24 * MIB
_STREAMS = {"/dev/fd/0": "/dev/stdin", "/dev/fd/1": "/dev/stdout"}


def load(package: Package, config: Path) -> Problem:
    with ExitStack() as cleanup:
        return _DmojReader(package, config, cleanup).read_problem()


class _DmojReader:
    def __init__(self, package: Package, config: Path, cleanup: ExitStack) -> None:
        self._package = package
        self._place = Place(str(config))
        self._tools = DmojSources(package)
        document = package.read_document(config)
        self._settings = settings = read_settings(package, document, is_top=True)
        self._archive: Package | None = None
        if "archive" in settings:
            unpacked = unpack(package.find_file(package.root, settings["archive"]), cleanup)
            self._archive = Package(Path(unpacked.folder), package.programs)
        node = settings.get("interactive")
        self._interactor = self._tools.load_interactor(node) if node else None
        files = package.read_section(settings.get("file_io"), "file_io", ("input", "output"))
        self._io = FileIO(read_file_name(files.get("input")), read_file_name(files.get("output")))

    def read_problem(self) -> Problem:
        package, archive, settings = self._package, self._archive, self._settings
        archived = list(archive.files_under(archive.root)) if archive else []
        names = list(map(archive.name_of, archived)) if archive else None
        parts = read_parts(package, settings, names, self._place)
        tests = [list(self._read_tests(part)) for part in parts]
        if archive:
            archive.warn_of_unused_tests(
                path for path in archived if not (package.root / archive.name_of(path)).exists()
            )
            package.warnings += archive.warnings
        else:
            package.warn_of_unused_tests(package.files_under(package.root))
        signature = settings.get("signature_grader")
        graders = self._tools.load_graders(signature) if signature else {}
        languages = package.programs.languages if settings.read_flag("unbuffered") else ()
        problem = Problem(
            id=package.id,
            name=package.id,
            path=str(package.root),
            tests=tuple(test for own in tests for test in own),
            groups=self._make_groups(parts, tests),
            partial_passes=True,
            graders=graders,
            languages=tuple(graders) or None,
            conventions=Conventions(languages={one.id: unbuffer(one) for one in languages}),
        )
        defaults = f"{show_time(Limits().time_ms)} and {show_bytes(Limits().memory_bytes)}"
        package.notes.append(
            f"DMOJ keeps the limits on its site: without --time and --memory they are {defaults}"
        )
        return package.settle_rules(problem)

    def _make_groups(self, parts: list[CaseGroup], tests: list[list[Test]]) -> tuple[Group, ...]:
        """Once a case that is worth nothing has failed, DMOJ runs no other."""
        groups: list[Group] = []
        batches: list[str] = []
        for part, own in zip(parts, tests, strict=True):
            names = tuple(test.name for test in own)
            needs = [group.name for group in groups if not group.points]
            for node in part.dependencies:
                if not 1 <= (number := node.parse_with("a dependency", int)) <= len(batches):
                    node.fail(f"there is no batch {number} before this one")
                needs.append(batches[number - 1])
            if part.dependencies and not part.points[0] and part is not parts[-1]:
                what = "a batch that is worth nothing, has dependencies, and is not the last"
                raise self._package.refuse(what, part.dependencies[0].place)
            if part.batch:
                batches.append(f"batch{len(batches) + 1}")
                group = Group(batches[-1], names, part.points[0], breaks=True)
            else:
                name = f"cases{len(groups) - len(batches) + 1}"
                weights = dict(zip(names, part.points, strict=True))
                group = Group(name, names, sum(part.points), "each", weights=weights)
            groups.append(replace(group, needs=tuple(needs)))
        if not any(group.points for group in groups):
            return (Group("", tuple(test.name for own in tests for test in own), 100, "pass"),)
        if len(groups) == 1:
            return (replace(groups[0], name=""),)
        return tuple(groups)

    def _read_tests(self, part: CaseGroup) -> Iterator[Test]:
        for case, points in zip(part.cases, part.points, strict=True):
            input: Digest | Generation
            if "generator" in case and "in" not in case:
                input = self._tools.read_generation(case)
                origin = " ".join((input.generator.program.entry, *input.args))
                name = name_generated_test(input.args)
                answer = None if input.gives_answer else self._add_file(case, "out")
            else:
                origin = case.read_string("in", self._place.file)
                name = name_test(os.path.normpath(origin)) if "in" in case else ""
                if "generator" in case and "out" not in case:
                    what = "a generator that writes only the answer"
                    raise self._package.refuse(what, case["in"].place)
                input, answer = self._add_file(case, "in"), self._add_file(case, "out")
            limits = Limits(output_bytes=int(case.read_number("output_limit_length", _MAX_OUTPUT)))
            rules = Rules(self._read_task(case, points, part.batch), (), limits)
            name = self._package.claim_name(name)
            yield Test(
                name, input, answer, origin, self._place, sample=is_sample(name), rules=rules
            )

    def _read_task(self, case: Fields, points: float, batch: int) -> Task:
        if self._interactor:
            return Interactive(give_points(self._interactor, points))
        return Batch(self._tools.load_checker(case, points, batch), self._read_io(case))

    def _read_io(self, case: Fields) -> FileIO:
        """A link to a standard stream lets solutions use a file, or the stream itself."""
        names = {"/dev/stdin": "", "/dev/stdout": ""}
        for name, target in read_fields(case.get("symlinks"), "symlinks").items():
            stream = _STREAMS.get(target.text(name), target.text(name))
            if stream not in names or names[stream]:
                raise self._package.refuse(f"the link {name} (symlinks)", target.place)
            names[stream] = read_file_name(Node(name, target.place))
        input, output = names.values()
        return FileIO(input, output, stdio=True) if input or output else self._io

    def _add_file(self, case: Fields, key: str) -> Digest:
        """A file beside init.yml comes before one in the archive. With none named, it is empty."""
        if key not in case:
            return self._package.programs.store.add(b"")
        is_loose = os.path.isfile(self._package.root / case[key].text(key))
        holder = self._archive if self._archive and not is_loose else self._package
        path = holder.find_file(holder.root, case[key])
        return holder.add_test_file(path, is_binary=case.read_flag("binary_data"))
