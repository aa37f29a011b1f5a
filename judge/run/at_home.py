"""Finds the problem for `judge run FILE...`, and the samples for `judge stress FILE...`."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.core.runner import Runner
from judge.errors import UsageError
from judge.files.changes import note_read
from judge.files.reading import missing_error
from judge.model import Problem, Solution, Test
from judge.problems import pasted
from judge.problems.workspace import Workspace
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

    @cache
    def read_named(name: str) -> Problem:
        return read_problems(runner, [name], request)[0]

    show_note = cache(runner.progress.note)  # once, however many sources share the samples
    entries: list[tuple[Problem, list[Solution]]] = []
    for name in sources:
        found = _find_problem(workspace, Path(name))
        if isinstance(found, str):
            problem = read_named(found)
        else:
            problem = found.with_limits(request.time_ms, request.memory_bytes)
            for note in problem.notes:
                show_note(note)
        if not entries or entries[-1][0] != problem:
            entries.append((problem, []))
        entries[-1][1].append(workspace.find_solution(problem, name, language))
    return [replace(problem, solutions=tuple(solutions)) for problem, solutions in entries]


def read_samples(runner: Runner, source: str) -> list[Test]:
    """Returns those that are pasted beside the source, with or without an answer."""
    if not (os.path.isfile(source) and (found := _find_pasted(runner.workspace, Path(source)))):
        return []
    for note in found.notes:
        runner.progress.note(note)
    return [*found.tests, *found.unanswered]


def _find_problem(workspace: Workspace, source: Path) -> str | Problem:
    """Returns the name of one of the workspace's problems, or one made of pasted samples."""
    note_read(source)
    if not os.path.exists(source):
        raise missing_error(source, "file")
    if found := workspace.find_problem_of(source) or _find_pasted(workspace, source):
        return found
    ids = workspace.problem_ids()
    if len(ids) == 1:
        return ids[0]
    if ids:
        hint = f"name the problem first, as in `judge run {ids[0]} {source}`"
        raise UsageError(f"cannot tell which problem {source} is for", hint=hint)
    hint = "paste an input into 1.in beside it, and its answer, if you have it, into 1.out"
    raise UsageError(f"found no samples for {source}", hint=hint)


def _find_pasted(workspace: Workspace, source: Path) -> Problem | None:
    for folder in _list_folders_to_search(source):
        if problem := pasted.load(folder, source, workspace.programs):
            return problem
    return None


def _list_folders_to_search(source: Path) -> list[Path]:
    """Of the source's folder and the current one, the inner one is likelier to be meant."""
    own = Path(os.path.relpath(source.parent))
    if own == Path():
        return [own]
    return [Path(), source.parent] if own.parts[0] == ".." else [own, Path()]
