"""Sorts one contestant's files for output-only tasks into attempts: a folder or zip makes one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.errors import UsageError
from judge.grade.intake.names import Address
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
    address: Address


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

    def place(self, address: Address, named: str) -> SentOutput:
        """`named` is the problem that the file's path names, if any."""
        if named and named not in self._indexes:
            raise UsageError(f"{named} takes a program, not outputs")
        if not named and len(self._indexes) > 1:
            ids = " or ".join(self._indexes)
            raise UsageError(f"its path tells no problem: put it in a folder called {ids}")
        problem, item = named or next(iter(self._indexes)), address.item
        index = self._indexes[problem]
        # Unless a test is called so, the number at the end of its name is the learning system's.
        for path in (
            address.origin.numbered_file if address.origin else "",
            "/".join(address.rest),
        ):
            if item.path and (found := index.find_test(path)):
                name = path.removeprefix(found[1]).lstrip("/")
                folder = "/".join(item.shown.split("/")[: -len(name.split("/"))])
                return SentOutput(problem, folder, name, item.path, address)
        example = list(index.names.values())[-1]
        raise UsageError(f"{problem} has no such test: its outputs are named like {example}.out")
