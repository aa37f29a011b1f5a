"""Finds the problem for `judge run FILE...`, and the samples for `judge stress FILE...`."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.runner import Runner
from judge.errors import UsageError
from judge.files.changes import note_read
from judge.files.reading import missing_error
from judge.model import Problem, Solution, Test
from judge.problems import pasted
from judge.selection import Request, read_problems


def find_problems(
    runner: Runner, sources: Sequence[str], language_id: str | None, request: Request
) -> list[Problem]:
    """Returns the problems that the sources belong to, each with just those as its solutions."""
    workspace = runner.workspace
    language = workspace.programs.languages[language_id] if language_id else None
    for name in sources:
        if os.path.isdir(name) or name in workspace.problem_ids():
            hint = "name the problem first, then the solutions"
            raise UsageError(f"{name} is not a source file", hint=hint)
    finder = _ProblemFinder(runner, request)
    entries: list[tuple[Problem, list[Solution]]] = []
    for name in sources:
        problem = finder.find(Path(name))
        solution = workspace.find_solution(problem, name, language)
        if entries and entries[-1][0] == problem:
            entries[-1][1].append(solution)
        else:
            entries.append((problem, [solution]))
    return [replace(problem, solutions=tuple(solutions)) for problem, solutions in entries]


def read_samples(runner: Runner, source: str) -> list[Test]:
    """Returns those that are pasted beside the source, with or without an answer."""
    found = (
        _ProblemFinder(runner, Request()).find_pasted(Path(source))
        if os.path.isfile(source)
        else None
    )
    return [*found.tests, *found.unanswered] if found else []


class _ProblemFinder:
    """Reads a problem once, and shows its notes once, however many sources belong to it."""

    def __init__(self, runner: Runner, request: Request) -> None:
        self._runner = runner
        self._request = request
        self._by_name: dict[str, Problem] = {}
        self._shown_notes: set[str] = set()

    def find(self, source: Path) -> Problem:
        note_read(source)
        if not os.path.exists(source):
            raise missing_error(source, "file")
        workspace = self._runner.workspace
        if name := workspace.find_problem_of(source):
            return self._read_named(name)
        if problem := self.find_pasted(source):
            return problem.with_limits(self._request.time_ms, self._request.memory_bytes)
        ids = workspace.problem_ids()
        if len(ids) == 1:
            return self._read_named(ids[0])
        if ids:
            raise UsageError(
                f"cannot tell which problem {source} is for",
                hint=f"name the problem first, as in `judge run {ids[0]} {source}`",
            )
        raise UsageError(
            f"found no samples for {source}",
            hint="paste an input into 1.in beside it, and its answer, if you have it, into 1.out",
        )

    def find_pasted(self, source: Path) -> Problem | None:
        for folder in _list_folders_to_search(source):
            if problem := pasted.load(folder, source, self._runner.workspace.programs):
                self._show_notes(problem)
                return problem
        return None

    def _read_named(self, name: str) -> Problem:
        if name not in self._by_name:
            (self._by_name[name],) = read_problems(self._runner, [name], self._request)
        return self._by_name[name]

    def _show_notes(self, problem: Problem) -> None:
        for note in problem.notes:
            if note not in self._shown_notes:
                self._runner.progress.note(note)
        self._shown_notes.update(problem.notes)


def _list_folders_to_search(source: Path) -> list[Path]:
    """Of the source's folder and the current one, the inner one is likelier to be meant."""
    own = Path(os.path.relpath(source.parent))
    if own == Path():
        return [own]
    return [Path(), source.parent] if own.parts[0] == ".." else [own, Path()]
