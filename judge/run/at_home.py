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
from judge.model import Problem, Solution
from judge.problems import pasted
from judge.problems.workspace import Workspace
from judge.run.settings import has_settings, load_settings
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


def read_pasted(runner: Runner, source: Path) -> Problem | None:
    """Returns the samples that are pasted beside the source, and notes what was found."""
    found = _find_pasted(runner.workspace, source) if os.path.isfile(source) else None
    for note in found.notes if found else ():
        runner.progress.note(note)
    return found


def apply_settings_for_stress(workspace: Workspace, source: Path, problem: Problem) -> Problem:
    """Gives the problem the limits, files and checker of the source's samples.yaml, if any."""
    folder = next(filter(has_settings, _list_folders_to_search(source)), None)
    if not folder:
        return problem
    settings = load_settings(folder, workspace.programs)
    if settings.is_interactive:
        hint = "write a problem.yaml with an interactor"
        raise UsageError("an interactive problem cannot be stressed on its samples", hint=hint)
    problem = settings.apply_to(problem)
    # A brute force is never submitted, so it need not open the problem's files.
    return replace(problem, task=replace(problem.task, io=replace(problem.task.io, stdio=True)))


def _find_problem(workspace: Workspace, source: Path) -> str | Problem:
    """Returns the name of one of the workspace's problems, or one made of pasted samples."""
    note_read(source)
    if not os.path.exists(source):
        raise missing_error(source, "file")
    # Settings beside a source say more surely what it is for than its name or the workspace do.
    is_set_up = has_settings(source.parent) and not workspace.has_format(source.parent)
    if not is_set_up and (name := workspace.find_problem_of(source)):
        return name
    if problem := _find_pasted(workspace, source):
        return problem
    ids = [] if is_set_up else workspace.problem_ids()
    if len(ids) == 1:
        return ids[0]
    if ids:
        hint = f"name the problem first, as in `judge run {ids[0]} {source}`"
        raise UsageError(f"cannot tell which problem {source} is for", hint=hint)
    hint = "paste an input into 1.in beside it, and its answer, if you have it, into 1.out"
    raise UsageError(f"found no samples for {source}", hint=hint)


def _find_pasted(workspace: Workspace, source: Path) -> Problem | None:
    for folder in _list_folders_to_search(source):
        settings = load_settings(folder, workspace.programs)
        if problem := pasted.load(folder, source, workspace.programs, settings.task.io):
            return settings.apply_to(problem)
        if has_settings(folder):  # any samples elsewhere are another problem's
            break
    return None


def _list_folders_to_search(source: Path) -> list[Path]:
    """Of the source's folder and the current one, the inner one is likelier to be meant."""
    own = Path(os.path.relpath(source.parent))
    if has_settings(named_like_source := own / source.stem.lower()):
        return [named_like_source]
    if has_settings(own):
        return [own]
    if own == Path():
        return [own]
    return [Path(), source.parent] if own.parts[0] == ".." else [own, Path()]
