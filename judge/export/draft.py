"""A package while it is being put together."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import yaml

from judge.core.judging.cases import build_cases
from judge.core.runner import Runner
from judge.export.layout import lay_out
from judge.model import Problem
from judge.problems.package import Package

Target = Literal["icpc", "domjudge"]


class ExportDraft:
    def __init__(self, runner: Runner, problem: Problem, target: Target) -> None:
        self.runner = runner
        self.store = runner.store
        self.problem = problem
        self.target = target
        self.folder = Package(Path(problem.path), runner.workspace.programs)
        """The problem's own."""
        self.cases = build_cases(runner, problem)
        self.layout = lay_out(problem)
        self.files: dict[str, bytes] = {}
        """All but the tests, which are large, and the submissions, which the check may cut."""
        self.notes: list[str] = []

    def read_tests(self) -> Iterator[tuple[str, bytes]]:
        by_name = {case.test.name: case for case in self.cases}
        for folder in self.layout.walk():
            for path, name in folder.name_tests():
                yield f"data/{path}.in", self.store.read(by_name[name].input)
                yield f"data/{path}.ans", self.store.read(by_name[name].answer)


def dump_yaml(content: object) -> bytes:
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True).encode()
