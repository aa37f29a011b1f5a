"""Reads a Hydro problem: a config.yaml beside the tests, or an export with those in testdata/."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.files.yamltree import Fields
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
from judge.problems.hydro.subtasks import ListedSubtask, read_id, read_subtasks
from judge.problems.hydro.tasks import read_task
from judge.problems.package import Package, read_fields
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
        self._allowed = self._config.read_words("langs")
        self._task = read_task(package, data, self._config)
        self._tests: list[Test] = []

    def read_problem(self) -> Problem:
        package = self._package
        groups = list(self._read_groups())
        if len(groups) == 1:
            groups = [replace(groups[0], name="")]
        package.warn_of_unused_tests(package.files_under(self._data))
        package.has_unrun_validator = "validator" in self._config
        about = package.read_yaml(package.root / "problem.yaml")
        public = filter(Path.is_file, package.list_folder(package.root / "additional_file"))
        problem = Problem(
            id=package.id,
            name=about.read_string("title", package.id),
            path=str(package.root),
            tests=tuple(self._tests),
            groups=tuple(groups),
            languages=translate_languages(self._allowed) or None,
            conventions=Conventions(memory_rates=self._read_rates("memory_limit_rate")),
            attachments=tuple(map(package.name_of, public)),
        )
        problem = package.settle_rules(problem)
        rates = self._read_rates("time_limit_rate")
        times_ms = {id: round(problem.limits.time_ms * rate) for id, rate in rates.items()}
        problem = replace(problem, language_times_ms=times_ms)
        return package.add_unlisted_solutions(problem, package.root / "std")

    def _read_groups(self) -> Iterator[Group]:
        subtasks = read_subtasks(self._package, self._data, self._config, self._place)
        settings = [subtask.fields for subtask in subtasks]
        ids = [read_id(one["id"]) if "id" in one else str(n) for n, one in enumerate(settings, 1)]
        for id, subtask, points in zip(ids, subtasks, _share_out(100, settings), strict=True):
            if ids.count(id) > 1:
                raise UsageError(f"two subtasks have the id {id}", subtask.place)
            if not subtask.cases:
                raise UsageError(f"subtask {id} has no tests", subtask.place)
            needs = tuple(map(read_id, subtask.fields.read_items("if")))
            self._package.notes += [
                f"subtask {id} depends on {need}, which is no subtask's id"
                for need in needs
                if need not in ids
            ]
            if group := self._score_subtask(id, subtask, points):
                yield replace(group, needs=needs)

    def _score_subtask(self, id: str, subtask: ListedSubtask, points: float) -> Group | None:
        package, fields = self._package, subtask.fields
        kind = fields.read_choice("type", ("min", "sum", "max"), "min")
        if kind == "max" and len(subtask.cases) > 1:
            what = "a subtask that scores as its best test does"
            raise package.refuse(what, fields["type"].place)
        shares = [case.read_number("score", 0) or points for case in subtask.cases]
        if kind == "sum":
            shares = list(_share_out(points, subtask.cases))
        if kind == "min" and not points:  # Hydro stops such a subtask once its score is 0
            package.notes.append(f"subtask {id} is worth nothing, so Hydro does not run it")
            return None
        weights = {
            self._add_test(Fields(self._config | fields | case), share): share
            for case, share in zip(subtask.cases, shares, strict=True)
        }
        if kind != "min":
            return Group(id, tuple(weights), sum(shares), "each", weights=weights)
        points = min(points, *shares)
        if self._task.tools and set(shares) != {points}:
            what = "a `min` subtask whose tests have scores of their own"
            raise package.refuse(what, subtask.place)
        return Group(id, tuple(weights), points)

    def _add_test(self, fields: Fields, points: float) -> str:
        """`fields` are the case's own, over those of its subtask and of the problem."""
        package = self._package
        input, answer = self._find_file(fields, "input"), self._find_file(fields, "output")
        empty = package.programs.store.add(b"")
        name = name_test(input.relative_to(self._data).as_posix()) if input else ""
        limits = Limits(
            fields.read_value("time", _parse_time, _DEFAULT_LIMITS.time_ms),
            fields.read_value("memory", _parse_memory, _DEFAULT_LIMITS.memory_bytes),
        )
        test = Test(
            name=package.claim_name(name),
            input=package.add_test_file(input) if input else empty,
            answer=package.add_test_file(answer) if answer else empty,
            origin=str(input or self._place.file),
            place=self._place,
            sample=is_sample(name),
            rules=Rules(_with_worth(self._task, points), (), limits),
        )
        self._tests.append(test)
        return test.name

    def _find_file(self, fields: Fields, key: str) -> Path | None:
        if fields.read_string(key) in ("", "/dev/null"):
            return None
        return self._package.find_file(self._data, fields[key])

    def _read_rates(self, setting: str) -> dict[str, float]:
        rates = read_fields(self._config.get(setting), setting)
        if unused := list_unused_keys(rates, self._allowed):
            self._package.notes.append(
                f"{setting} is passed over for {', '.join(unused)}: no language here has that key"
            )
        return read_rates(rates, self._allowed)


def _share_out(total: float, parts: Sequence[Fields]) -> Iterator[float]:
    """Parts with no score, or a score of 0, share what is left. The last get the odd points."""
    stated = [part.read_number("score", 0) for part in parts]
    waiting = stated.count(0)
    base, odd = divmod(max(0, total - math.fsum(stated)), waiting or 1)
    for score in stated:
        if score:
            yield score
        else:
            yield base + 1 if waiting <= odd else base
            waiting -= 1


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
