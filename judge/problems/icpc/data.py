"""Reads the tree under data/, and the rules that its YAML files give each test."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from checkers.icpc import parse_flags
from judge.errors import Place, UsageError
from judge.files.compression import drop_gz, locate_test_file
from judge.files.reading import read_unpacked
from judge.files.yamltree import Fields, Node
from judge.model import Batch, Comparison, FileIO, Interactive, Rules, Test, Tool
from judge.problems.icpc import keys
from judge.problems.icpc.constants import fill_constants
from judge.problems.icpc.sources import IcpcSources
from judge.problems.package import Package, read_fields, require_test_count

_CONFIGS = ("testdata.yaml", "test_group.yaml")
_NOT_FOR_JUDGING = ("invalid_input", "invalid_answer", "invalid_output", "valid_output", "bad")


class SharedRules(NamedTuple):
    """Holds the programs and settings that all tests share."""

    output_validator: Tool | None
    input_validators: dict[str, Tool]
    flags: tuple[str, ...]
    is_interactive: bool
    passes: int
    overrides: Fields
    """What problem.yaml says in place of every group's own settings."""


class ScoreScale(NamedTuple):
    """How the output validator's score is read on a test. These are fields of its `Tool`."""

    worth: float | None = None
    is_capped: bool = True
    score_file: Literal["optional", "required", "forbidden"] = "optional"


class DataFolder(NamedTuple):
    name: str
    path: Path
    own: Fields
    settings: Fields
    """These are its own settings, together with those of the folders above."""
    entries: "list[DataFolder | str]"
    """These are its subfolders and the names of its tests, in order."""

    @property
    def folders(self) -> "list[DataFolder]":
        return [entry for entry in self.entries if isinstance(entry, DataFolder)]

    @property
    def tests(self) -> tuple[str, ...]:
        """Returns the names of its tests, at any depth."""
        return tuple(name for _, name in self.walk())

    def walk(self) -> "Iterator[tuple[DataFolder, str]]":
        for entry in self.entries:
            if isinstance(entry, DataFolder):
                yield from entry.walk()
            else:
                yield self, entry


class DataTree:
    def __init__(self, package: Package, sources: IcpcSources, shared: SharedRules) -> None:
        self._package = package
        self._sources = sources
        self._shared = shared
        self._other_files: list[Path] = []
        self._top = top = package.root / "data"
        own = self._read_config(top)
        parts = [self._read_folder(top / name, own) for name in ("sample", "secret")]
        self.secret = parts[1]
        self.root = DataFolder(
            "", top, own, Fields(own | shared.overrides), [part for part in parts if part.entries]
        )
        for path in package.list_folder(top):
            is_known = path.name in ("sample", "secret") or path.name.startswith(_NOT_FOR_JUDGING)
            if not is_known and (path.is_dir() or drop_gz(path).suffix == ".in"):
                package.notes.append(
                    f"data/{path.name} is neither sample nor secret, and is not judged"
                )
        hint = ""
        if (package.root / "generators/generators.yaml").exists():
            hint = "generators.yaml is not run: generate the tests first"
        require_test_count(len(self.root.tests), Place(str(top)), hint)
        if not self.secret.entries:
            package.notes.append(f"there are no secret tests, only samples; {hint}".rstrip("; "))

    def read_tests(self, scales: Mapping[str, ScoreScale]) -> tuple[Test, ...]:
        tests = [
            self._read_test(folder, name, scales.get(name)) for folder, name in self.root.walk()
        ]
        unanswered = [test.name for test in tests if not test.answer]
        if unanswered and not self._shared.is_interactive:
            more = f" and {len(unanswered) - 1} more" if len(unanswered) > 1 else ""
            self._package.notes.append(
                f"an accepted submission writes the missing {unanswered[0]}.ans{more}"
            )
        self._package.warn_of_unused_tests(self._other_files)
        return tuple(tests)

    def rules(self, settings: Fields, scale: ScoreScale | None, files: Path | None = None) -> Rules:
        shared, args = self._shared, self._read_args(settings.get("args"))
        node = settings.get("output_validator_args") or settings.get("output_validator_flags")
        flags = (*shared.flags, *self._flags_for("", node))
        node = settings.get("input_validator_args") or settings.get("input_validator_flags")
        validators = tuple(
            replace(tool, args=(*self._flags_for(name, node), *args))
            for name, tool in shared.input_validators.items()
        )
        io = FileIO(args=args, files=self._sources.store_files(files) if files else ())
        if not shared.output_validator:
            try:
                parse_flags(flags)
            except ValueError as error:
                raise UsageError(str(error), Place(str(self._package.root))) from None
            return Rules(Batch(Comparison("icpc", flags), io), validators)
        tool = replace(shared.output_validator, args=flags, **(scale or ScoreScale())._asdict())
        if shared.is_interactive:
            return Rules(Interactive(tool, None, io, shared.passes), validators)
        return Rules(Batch(tool, io, shared.passes), validators)

    def _read_config(self, folder: Path) -> Fields:
        config = Fields()
        for name in _CONFIGS:
            config |= self._package.read_yaml(folder / name)
        keys.check_test_settings(self._package, config)
        return config

    def _read_folder(self, path: Path, inherited: Fields) -> DataFolder:
        own = self._read_config(path)
        settings = Fields(inherited | own | self._shared.overrides)
        listed = self._package.list_folder(path)
        paths = {child if child.is_dir() else drop_gz(child): child for child in listed}
        inputs = {child.stem for child in paths if child.suffix == ".in"}
        entries: list[DataFolder | str] = []
        for child in sorted(paths, key=lambda child: os.fsencode(child.name.removesuffix(".in"))):
            name = child.relative_to(self._top).as_posix()
            if child.suffix == ".in":
                entries.append(name.removesuffix(".in"))
            elif child.is_dir() and child.suffix != ".files":
                folder = self._read_folder(child, settings)
                if folder.entries:
                    entries.append(folder)
            elif (child.suffix == ".ans" and child.stem not in inputs) or child.suffix == ".IN":
                self._package.notes.append(
                    f"data/{paths[child].relative_to(self._top)} is not judged: "
                    f"there is no {child.stem}.in"
                )
            elif not child.suffix or child.stem not in inputs or not _has_answer(child):
                self._other_files.append(paths[child])
                if not child.suffix:
                    self._package.require_inside(
                        paths[child]
                    )  # it may be a broken link to a folder
        return DataFolder(path.relative_to(self._top).as_posix(), path, own, settings, entries)

    def _read_test(self, folder: DataFolder, name: str, scale: ScoreScale | None) -> Test:
        package = self._package
        input, answer, config, files = (
            self._top / f"{name}.{end}" for end in ("in", "ans", "yaml", "files")
        )
        input, answer = locate_test_file(input), locate_test_file(answer)
        own = package.read_yaml(config)
        keys.check_test_settings(package, own)
        settings = Fields(folder.settings | own)
        rules = self.rules(settings, scale, files if files.is_dir() else None)
        digest = package.add_test_file(answer) if os.path.lexists(answer) else None
        checker = rules.task.checker
        if digest and checker and "space_change_sensitive" in checker.args:  # add no line feed
            digest = package.programs.store.add(read_unpacked(answer).replace(b"\r\n", b"\n"))
        return Test(
            name=name,
            input=package.add_test_file(input),
            answer=digest,
            origin=package.name_of(input),
            place=Place(str(input)),
            sample=name.startswith("sample/"),
            rules=rules,
        )

    def _flags_for(self, validator: str, node: Node | None) -> tuple[str, ...]:
        """Reads a validator's flags, which may be given for each validator by its name."""
        if node and isinstance(node.value, dict):
            fields = read_fields(node, "flags")
            if "flags" in fields and "name" in fields:
                fields = Fields({fields["name"].text("name"): fields["flags"]})
            matching = (name for name in fields if not validator or Path(name).stem == validator)
            node = next((fields[name] for name in matching), None)
        return self._read_args(node)

    def _read_args(self, node: Node | None) -> tuple[str, ...]:
        words, constants = node.words() if node else (), self._sources.constants
        return tuple(fill_constants(word.encode(), constants).decode() for word in words)


def _has_answer(path: Path) -> bool:
    """Beside an .ans, an .out is only an output to show."""
    return os.path.lexists(locate_test_file(path.with_suffix(".ans")))
