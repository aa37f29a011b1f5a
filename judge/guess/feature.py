"""`judge infer`: writes the guessed format as a validator."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.core.runner import Runner
from judge.errors import Place, UsageError
from judge.files.destinations import has_content, require_writable, write_text
from judge.files.reading import list_folder, missing_error
from judge.guess.choosing import choose_guess
from judge.guess.statement.finding import read_statement
from judge.guess.writing.summary import summarize
from judge.guess.writing.validator import write_validator
from judge.model import Batch, FileIO, Problem
from judge.problems import pasted
from judge.run.at_home import read_pasted
from judge.selection import Request

_MAX_SOLUTIONS = 4
_TOOLS = ("valid", "gen", "check", "interactor")
"""A source whose name starts so is no solution."""


class InferRequest(Request, frozen=True, kw_only=True):
    folder: str = ""
    """Or a source beside its samples, or a problem's id."""
    statement: str | None = None
    out: str | None = None


class InferredFormat(Struct, frozen=True):
    origin: str
    summary: list[str]
    source: str
    objections: list[tuple[str, list[str]]]
    """The reasons not to trust it, each with lines that show it."""


def infer_format(runner: Runner, request: InferRequest) -> InferredFormat:
    """A guess that `judge stress` would refuse is written too, since it is meant to be edited."""
    workspace = runner.workspace
    out = workspace.locate(request.out) if request.out else None
    if out and has_content(out):
        hint = "name another file with --out, or remove this one"
        raise UsageError("this file is there already", Place(str(out)), hint)
    if out:
        require_writable(out)
    problem = _find_samples(runner, request.folder)
    statement = read_statement(workspace, Path(problem.path), request.statement)
    samples = [*problem.tests, *problem.unanswered]
    choice = choose_guess(runner, problem, samples, statement)
    guess = choice.guess
    todos = list(guess.doubts)
    if choice.rivals or choice.misreading:
        todos.append("check the layout, which the samples and the solutions do not settle")
    source = write_validator(guess, f"This format is a guess from {choice.origin}.", todos)
    if out:
        write_text(out, [source])
    return InferredFormat(choice.origin, summarize(guess), source, choice.list_objections())


def _find_samples(runner: Runner, name: str) -> Problem:
    """The sources among them become its solutions, which may tell one format from another."""
    workspace, programs = runner.workspace, runner.workspace.programs
    path = workspace.locate(name or ".")
    if not os.path.exists(path) and name in workspace.problem_ids():
        path = workspace.locate(f"problems/{name}")
    if not os.path.exists(path):
        raise missing_error(path, "folder")
    if path.is_dir():
        problem = pasted.load(path, path / "validator.py", programs, FileIO())
        files = (file for file in list_folder(path) if not file.name.lower().startswith(_TOOLS))
        sources = [one for one in files if one.is_file() and programs.languages.of_file(one.name)]
    else:
        problem, sources = read_pasted(runner, path), [path]
    if not problem:
        hint = "paste an input into 1.in there, and the statement into statement.txt"
        raise UsageError(f"found no samples for {path}", hint=hint)
    solutions = (workspace.find_solution(problem, str(one)) for one in sources[:_MAX_SOLUTIONS])
    return replace(problem, solutions=tuple(solutions), task=Batch(io=pasted.find_io(sources)))
