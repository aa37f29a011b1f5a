"""Sorts one contestant's files for output-only tasks into attempts: a folder or zip makes one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.errors import UsageError
from judge.grade.systems.adapter import Origin
from judge.grade.unpacking.gathering import Item
from judge.languages.outputs import OutputIndex, is_output, read_cms_name
from judge.model import Problem


class SentOutput(NamedTuple):
    problem: str
    folder: str
    """Where the attempt that it belongs to lies, as the teacher sees it."""
    name: str
    """Its path within that."""
    path: Path
    origin: Origin | None


class OutputSorter:
    def __init__(self, problems: Sequence[Problem]) -> None:
        """`problems` are the output-only ones."""
        self._indexes = {problem.id: OutputIndex(problem) for problem in problems}

    def takes(self, item: Item) -> bool:
        """a.out is a compiler's, and output1.txt anyone's, unless a test is called so."""
        if not (self._indexes and item.path and is_output(name := item.parts[-1])):
            return False
        if name == "a.out" or read_cms_name(name):
            return any(index.find_test(name) for index in self._indexes.values())
        return True

    def find_problem_in(self, name: str) -> str:
        """Returns the problem that a file's name begins with, as `tour_01.out` does."""
        starts = (id for id in self._indexes if name.casefold().startswith(id.casefold()))
        return max(starts, key=len, default="")

    def suggest_name(self, name: str) -> str:
        """Returns advice for an output that has another extension, such as 01.txt."""
        stem, _, ending = name.rpartition(".")
        is_named_so = any(index.find_test(f"{stem}.out") for index in self._indexes.values())
        if is_named_so and ending.lower() in ("txt", "ans"):
            return f"if this is an output, name it {stem}.out"
        return ""

    def choose_problem(self, named: str) -> str:
        """`named` is the problem that the file's path names, if any."""
        if named and named not in self._indexes:
            raise UsageError(f"{named} takes a program, not outputs")
        if not named and len(self._indexes) > 1:
            ids = " or ".join(self._indexes)
            raise UsageError(f"its path tells no problem: put it in a folder called {ids}")
        return named or next(iter(self._indexes))

    def place(self, item: Item, problem: str, own_path: str, origin: Origin | None) -> SentOutput:
        """`own_path` is the file's path below its sender, without a learning system's prefix."""
        assert item.path
        index = self._indexes[problem]
        if not (found := index.find_test(own_path)):
            example = list(index.names.values())[-1]
            raise UsageError(
                f"{problem} has no such test: its outputs are named like {example}.out"
            )
        name = own_path.removeprefix(found[1]).lstrip("/")
        folder = "/".join(item.shown.split("/")[: -len(name.split("/"))])
        return SentOutput(problem, folder, name, item.path, origin)


def group_into_attempts(outputs: Sequence[SentOutput]) -> Iterator[list[SentOutput]]:
    """Yields them in the order sent. Within one, a file that was sent again comes last."""
    attempts = defaultdict(list)
    for output in sorted(outputs, key=lambda one: one.origin.order if one.origin else (0, 0)):
        attempts[output.problem, output.folder].append(output)
    yield from attempts.values()
