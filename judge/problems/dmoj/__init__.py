"""Reads a DMOJ problem: an init.yml, with the tests beside it or in the zip that it names."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place
from judge.files.reading import read_yaml
from judge.files.values import read_file_name, read_number
from judge.files.yamltree import Node
from judge.languages.programs import Programs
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
from judge.problems.dmoj.cases import Part, read_parts
from judge.problems.dmoj.settings import Settings, read_flag, read_settings
from judge.problems.dmoj.tools import Tools, give_points, unbuffer
from judge.problems.ordering import sort_by_needs
from judge.problems.package import Package, read_fields
from judge.problems.pairing import name_test
from judge.problems.samples import is_sample
from judge.problems.unpacking import unpack
from judge.units import show_bytes, show_time

_OUTPUT_BYTES = 24 * MIB
_STREAMS = {"/dev/fd/0": "/dev/stdin", "/dev/fd/1": "/dev/stdout"}


def load(folder: Path, config: Path, id: str, programs: Programs) -> Problem:
    with ExitStack() as cleanup:
        return _DmojReader(Package(folder, programs), config, cleanup).read_problem(id)


class _DmojReader:
    def __init__(self, package: Package, config: Path, cleanup: ExitStack) -> None:
        self._package = package
        self._place = Place(str(config))
        self._tools = Tools(package)
        document = read_yaml(package.require_inside(config), package.programs.encoding, True)
        self._settings = settings = read_settings(package, document, is_problems=True)
        self._archive: Package | None = None
        if "archive" in settings:
            unpacked = unpack(package.find_file(package.root, settings["archive"]), cleanup)
            self._archive = Package(Path(unpacked.folder), package.programs)
        node = settings.get("interactive")
        self._interactor = self._tools.load_interactor(node) if node else None
        files = read_fields(settings.get("file_io"), "file_io")
        package.check_keys(files, ("input", "output"), is_all_judging=True)
        self._io = FileIO(read_file_name(files.get("input")), read_file_name(files.get("output")))

    def read_problem(self, id: str) -> Problem:
        package, archive, settings = self._package, self._archive, self._settings
        archived = list(archive.files_under(archive.root)) if archive else []
        names = list(map(archive.name_of, archived)) if archive else None
        parts = read_parts(package, settings, names, self._place)
        tests = [list(self._read_tests(part)) for part in parts]
        every_test = tuple(test for own in tests for test in own)
        if archive:
            archive.warn_of_unused_tests(
                path for path in archived if not (package.root / archive.name_of(path)).exists()
            )
            package.warnings += archive.warnings
        else:
            package.warn_of_unused_tests(package.files_under(package.root))
        signature = settings.get("signature_grader")
        graders = self._tools.load_graders(signature) if signature else {}
        languages = package.programs.languages if read_flag(settings, "unbuffered") else ()
        problem = Problem(
            id,
            id,
            str(package.root),
            every_test,
            self._make_groups(parts, tests),
            partial_passes=True,
            graders=graders,
            languages=tuple(graders) or None,
            conventions=Conventions(languages={one.id: unbuffer(one) for one in languages}),
        )
        problem = package.settle_rules(problem)
        defaults = f"{show_time(Limits().time_ms)} and {show_bytes(Limits().memory_bytes)}"
        note = f"DMOJ keeps the limits on its site: without --time and --memory they are {defaults}"
        return replace(problem, notes=(*package.notes, note), warnings=tuple(package.warnings))

    def _make_groups(self, parts: list[Part], tests: list[list[Test]]) -> tuple[Group, ...]:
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
        return tuple(sort_by_needs(groups, self._place))

    def _read_tests(self, part: Part) -> Iterator[Test]:
        for case, points in zip(part.cases, part.points, strict=True):
            input: Digest | Generation
            if "generator" in case and "in" not in case:
                input = self._tools.read_generation(case)
                origin = " ".join((input.generator.program.entry, *input.args))
                name = re.sub(r"[^\w=.,+-]", "_", "-".join(input.args))[:80].lstrip(".-")
                answer = None if input.gives_answer else self._add_file(case, "out")
            else:
                origin = case["in"].text("in") if "in" in case else self._place.file
                name = name_test(os.path.normpath(origin)) if "in" in case else ""
                if "generator" in case and "out" not in case:
                    what = "a generator that writes only the answer"
                    raise self._package.refuse(what, case["in"].place)
                input, answer = self._add_file(case, "in"), self._add_file(case, "out")
            limits = Limits(
                output_bytes=int(read_number(case, "output_limit_length", _OUTPUT_BYTES))
            )
            rules = Rules(self._read_task(case, points, part.batch), (), limits)
            name = self._package.claim_name(name)
            yield Test(name, input, answer, origin, self._place, is_sample(name), rules)

    def _read_task(self, case: Settings, points: float, batch: int) -> Task:
        if self._interactor:
            return Interactive(give_points(self._interactor, points))
        return Batch(self._tools.load_checker(case, points, batch), self._read_io(case))

    def _read_io(self, case: Settings) -> FileIO:
        """A link to a standard stream lets solutions use a file, or the stream itself."""
        names = {"/dev/stdin": "", "/dev/stdout": ""}
        for name, target in read_fields(case.get("symlinks"), "symlinks").items():
            if names.get(stream := _STREAMS.get(target.text(name), target.text(name))) != "":
                raise self._package.refuse(f"the link {name} (symlinks)", target.place)
            names[stream] = read_file_name(Node(name, target.place))
        input, output = names.values()
        return FileIO(input, output, stdio=True) if input or output else self._io

    def _add_file(self, case: Settings, key: str) -> Digest:
        """A file beside init.yml comes before one in the archive. With none named, it is empty."""
        if key not in case:
            return self._package.programs.store.add(b"")
        is_loose = os.path.isfile(self._package.root / case[key].text(key))
        holder = self._archive if self._archive and not is_loose else self._package
        path = holder.find_file(holder.root, case[key])
        return holder.add_test_file(path, is_binary=read_flag(case, "binary_data"))
