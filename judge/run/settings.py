"""Reads a samples.yaml, which gives pasted samples their limits, files and checker.

A problem.yaml would make the folder a problem, in which every input needs an answer.
"""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.files.reading import find
from judge.files.values import read_settings
from judge.files.yamltree import Fields
from judge.languages.programs import Programs
from judge.model import Batch, FileIO, Limits, Problem
from judge.problems.native.spec import DEFAULT_CHECKING_MS
from judge.problems.native.tasks import read_task
from judge.problems.native.tools import ToolLoader
from judge.units import parse_bytes, parse_time_ms

SETTINGS_NAME = "samples.yaml"

_KEYS = ("name", "url", "limits", "io", "checker", "interactive")


class Settings(NamedTuple):
    name: str = ""
    limits: Limits = Limits()
    task: Batch = Batch()
    is_interactive: bool = False

    def apply_to(self, problem: Problem) -> Problem:
        """Where the settings name no file, those that the source opens still hold."""
        io = problem.task.io if self.task.io == FileIO() else self.task.io
        problem = replace(
            problem,
            name=self.name or problem.name,
            limits=self.limits,
            task=replace(self.task, io=io),
        )
        return _drop_answers(problem) if self.is_interactive else problem


def has_settings(folder: Path) -> bool:
    return find(folder, SETTINGS_NAME) is not None


def load_settings(folder: Path, programs: Programs) -> Settings:
    """A folder that has none gets the defaults."""
    if not (path := find(folder, SETTINGS_NAME)):
        return Settings()
    fields = Fields(read_settings(path, programs.encoding).fields(SETTINGS_NAME, _KEYS))
    limits = fields.read_fields("limits", ("time", "memory"))
    task = read_task(fields, ToolLoader(folder.joinpath, programs, DEFAULT_CHECKING_MS, files=[]))
    assert isinstance(task, Batch)  # no key here makes another kind
    return Settings(
        fields.read_string("name"),
        Limits(
            limits.read_value("time", parse_time_ms, Limits().time_ms),
            limits.read_value("memory", parse_bytes, Limits().memory_bytes),
        ),
        task,
        fields.read_flag("interactive"),
    )


def _drop_answers(problem: Problem) -> Problem:
    """A sample is just one of many right dialogues, so to differ from it is not wrong."""
    note = (
        "this problem is interactive: the output is not checked, and the input is fixed, "
        "so a solution that asks other questions than the sample may fail"
    )
    return replace(
        problem,
        tests=(),
        groups=tuple(replace(group, tests=()) for group in problem.groups),
        unanswered=(*(replace(test, answer=None) for test in problem.tests), *problem.unanswered),
        notes=(*problem.notes, note),
    )
