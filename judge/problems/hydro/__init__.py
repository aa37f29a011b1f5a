"""Reads a Hydro problem: a config.yaml beside the tests, or an export with those in testdata/."""

import math
import re
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.files.values import Fields, read_string, read_value, read_words
from judge.model import (
    MIB,
    Conventions,
    Group,
    Interactive,
    Limits,
    Problem,
    Rules,
    Task,
    Test,
    Tool,
)
from judge.problems.hydro.languages import list_unused_keys, read_rates, translate_languages
from judge.problems.hydro.subtasks import ScoredCase, ScoredSubtask, read_subtasks
from judge.problems.hydro.tasks import read_task
from judge.problems.package import Package, read_fields
from judge.problems.package.groups import sort_by_needs
from judge.problems.pairing import name_test
from judge.problems.samples import is_sample
from judge.units import parse_bytes, parse_time_ms

_KEYS = (
    *("type", "time", "memory", "filename", "checker_type", "checker", "interactor", "cases"),
    *("subtasks", "user_extra_files", "judge_extra_files", "langs", "time_limit_rate"),
    *("memory_limit_rate", "multi_pass", "redirect"),
)
_HARMLESS_KEYS = (
    *("detail", "validator", "score", "subType", "target", "answers", "manager", "num_processes"),
    "key",
)
"""Hydro uses these for hacks, for what it shows, or only with types that are refused."""
_DEFAULT_LIMITS = Limits(time_ms=1000, memory_bytes=256 * MIB)


def load(package: Package, config: Path) -> Problem:
    data = config.parent
    if config.name.lower() == "problem.yaml":
        data = find(package.root, "testdata") or package.root
        config = find(data, "config.yaml", "config.yml") or data / "config.yaml"
    if legacy := find(data, "config.ini"):
        raise package.refuse("Vijos's config.ini", legacy)
    return _HydroReader(package, data, config).read_problem()


class _HydroReader:
    def __init__(self, package: Package, data: Path, config: Path) -> None:
        self._package = package
        self._data = data
        self._place = Place(str(config))
        self._config = package.read_yaml(config)
        package.check_keys(self._config, _KEYS, _HARMLESS_KEYS)
        self._allowed = read_words(self._config.get("langs"))
        self._task = read_task(package, data, self._config)

    def read_problem(self) -> Problem:
        package = self._package
        subtasks = read_subtasks(package, self._data, self._config, self._place)
        tests: list[Test] = []
        groups = []
        for subtask in self._drop_unrun(subtasks):
            own = [self._read_test(case) for case in subtask.cases]
            tests += own
            groups.append(self._make_group(subtask, own))
        if len(groups) == 1:
            groups = [replace(groups[0], name="")]
        package.warn_of_unused_tests(package.files_under(self._data))
        package.has_unrun_validator = "validator" in self._config
        about = package.read_yaml(package.root / "problem.yaml")
        public = filter(Path.is_file, package.list_folder(package.root / "additional_file"))
        problem = Problem(
            id=package.id,
            name=read_string(about, "title", package.id),
            path=str(package.root),
            tests=tuple(tests),
            groups=tuple(sort_by_needs(groups, self._place)),
            languages=translate_languages(self._allowed) or None,
            conventions=Conventions(memory_rates=self._read_rates("memory_limit_rate")),
            attachments=tuple(map(package.name_of, public)),
        )
        problem = package.settle_rules(problem)
        rates = self._read_rates("time_limit_rate")
        times_ms = {id: round(problem.limits.time_ms * rate) for id, rate in rates.items()}
        problem = replace(problem, language_times_ms=times_ms)
        return package.add_unlisted_solutions(problem, package.root / "std")

    def _drop_unrun(self, subtasks: list[ScoredSubtask]) -> list[ScoredSubtask]:
        """Hydro stops a `min` subtask once its score is 0, so it never starts one worth nothing."""
        ids = [subtask.id for subtask in subtasks]
        for subtask in subtasks:
            if ids.count(subtask.id) > 1:
                raise UsageError(f"two subtasks have the id {subtask.id}", subtask.place)
            self._package.notes += [
                f"subtask {subtask.id} depends on {need}, which is no subtask's id"
                for need in subtask.needs
                if need not in ids
            ]
        unrun = [subtask for subtask in subtasks if not subtask.points and not subtask.is_sum]
        self._package.notes += [
            f"subtask {subtask.id} is worth nothing, so Hydro does not run it" for subtask in unrun
        ]
        return [subtask for subtask in subtasks if subtask not in unrun]

    def _make_group(self, subtask: ScoredSubtask, tests: list[Test]) -> Group:
        weights = {test.name: case.points for test, case in zip(tests, subtask.cases, strict=True)}
        if subtask.is_sum:
            return Group(subtask.id, tuple(weights), subtask.points, "each", subtask.needs, weights)
        if self._task.tools and set(weights.values()) != {subtask.points}:
            what = "a `min` subtask whose tests have scores of their own"
            raise self._package.refuse(what, subtask.place)
        return Group(subtask.id, tuple(weights), subtask.points, "all", subtask.needs)

    def _read_test(self, case: ScoredCase) -> Test:
        package, fields = self._package, case.fields
        input, answer = self._find_file(fields, "input"), self._find_file(fields, "output")
        empty = package.programs.store.add(b"")
        name = name_test(input.relative_to(self._data).as_posix()) if input else ""
        limits = Limits(
            read_value(fields, "time", _parse_time, _DEFAULT_LIMITS.time_ms),
            read_value(fields, "memory", _parse_memory, _DEFAULT_LIMITS.memory_bytes),
        )
        return Test(
            name=package.claim_name(name),
            input=package.add_test_file(input) if input else empty,
            answer=package.add_test_file(answer) if answer else empty,
            origin=str(input or self._place.file),
            place=self._place,
            sample=is_sample(name),
            rules=Rules(_with_worth(self._task, case.points), (), limits),
        )

    def _find_file(self, fields: Fields, key: str) -> Path | None:
        if read_string(fields, key) in ("", "/dev/null"):
            return None
        return self._package.find_file(self._data, fields[key])

    def _read_rates(self, setting: str) -> dict[str, float]:
        rates = read_fields(self._config.get(setting), setting)
        if unused := list_unused_keys(rates, self._allowed):
            self._package.notes.append(
                f"{setting} is passed over for {', '.join(unused)}: no language here has that key"
            )
        return read_rates(rates, self._allowed)


def _with_worth(task: Task, points: float) -> Task:
    """To Hydro, a Kattis validator only accepts or rejects."""
    if isinstance(task, Interactive):
        return replace(task, interactor=replace(task.interactor, worth=points))
    if isinstance(task.checker, Tool) and task.checker.protocol != "icpc":
        return replace(task, checker=replace(task.checker, worth=points))
    return task


def _parse_time(text: str) -> int:
    """A plain number is in milliseconds, and so is one with `m`."""
    return parse_time_ms(re.sub(r"(?i)(?<=[0-9.])m?$", "ms", text))


def _parse_memory(text: str) -> int:
    """A plain number is in MiB, and any other is rounded up to a whole one."""
    return MIB * math.ceil(parse_bytes(re.sub(r"(?<=[0-9.])$", "m", text)) / MIB)
