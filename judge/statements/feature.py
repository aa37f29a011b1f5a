"""Writes the statements of problems as one page or one PDF."""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.core.judging.preparing import derive_time_limit
from judge.core.judging.samples import build_samples
from judge.core.runner import Runner
from judge.errors import Error, Place, UsageError
from judge.files.destinations import require_replaceable
from judge.files.ownership import sign_pdf
from judge.files.writing import write_file
from judge.model import OutputOnly, Problem, Sample, Statement
from judge.selection import Request, read_problems
from judge.statements.processes import map_side_by_side
from judge.statements.reading.finding import read_statement
from judge.units import name_letter

Format = Literal["html", "pdf"]

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".pdf": "pdf"}
_EXTRA_MODULES = ("nh3", "pypandoc", "typst")


class StatementRequest(Request, frozen=True, kw_only=True):
    out: str
    problems: Sequence[str] = ()
    """With none, every problem is taken."""
    title: str = ""
    language: str = ""
    """The translation that is wanted, such as `ru`."""


class StatementResult(Struct, frozen=True):
    path: Path
    problem_ids: list[str]


def write_statements(runner: Runner, request: StatementRequest) -> StatementResult:
    out = runner.workspace.locate(request.out)
    format = _FORMATS.get(out.suffix.lower())
    if not format or out.is_dir():
        raise UsageError("--out must name an .html or a .pdf file", Place(str(out)))
    problems = read_problems(runner, request.problems, request)
    require_replaceable(out)
    documents = render_statements(runner, problems, [format], request.title, request.language)
    write_file(out, sign_pdf(documents["pdf"]) if format == "pdf" else documents["html"])
    return StatementResult(out, [problem.id for problem in problems])


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise UsageError(
            "statements need the `statements` extra, which is not installed",
            hint="pip install 'judge-harness[statements]'",
        )


def render_statements(
    runner: Runner,
    problems: Sequence[Problem],
    formats: Sequence[Format],
    title: str = "",
    language: str = "",
) -> dict[Format, bytes]:
    """Returns one document in each format. Several problems, or a title, make a booklet."""
    require_extra()
    from judge.statements.chapters.chapter import build_chapter, build_cover
    from judge.statements.writing.html import write_html
    from judge.statements.writing.pdf import write_pdf

    programs = runner.workspace.programs
    statements = [read_statement(problem, programs, language) for problem in problems]
    problems = [_derive_time_limit(runner, problem) for problem in problems]
    samples = list(map(partial(_gather_samples, runner), problems, statements))
    letters = [name_letter(index) for index in range(len(problems))] if len(problems) > 1 else [""]
    build = partial(build_chapter, language_names=programs.languages.names)
    chapters = map_side_by_side(build, problems, statements, samples, letters)
    cover = build_cover(chapters, title) if title or len(chapters) > 1 else None
    writers = {"html": write_html, "pdf": write_pdf}
    documents = {format: writers[format](chapters, cover) for format in formats}
    for problem, chapter in zip(problems, chapters, strict=True):
        for warning in chapter.source.warnings:
            _warn(runner, problem, warning)
    return documents


def _derive_time_limit(runner: Runner, problem: Problem) -> Problem:
    """A package whose programs do not run here is still worth printing, without that limit."""
    if not problem.timing or isinstance(problem.task, OutputOnly):
        return problem
    try:
        return replace(derive_time_limit(runner, problem), timing=None)
    except Error as error:
        _warn(runner, problem, f"{problem.path}: the time limit is left out: {error.message}")
        return problem


def _gather_samples(runner: Runner, problem: Problem, statement: Statement) -> Sequence[Sample]:
    if statement.samples is not None:
        return statement.samples
    if not any(test.sample for test in problem.tests):
        return ()
    return build_samples(runner, problem)


def _warn(runner: Runner, problem: Problem, warning: str) -> None:
    runner.progress.warn(problem.unpacked.show(warning) if problem.unpacked else warning)
