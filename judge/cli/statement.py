"""`judge statement`."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from judge.cli.context import Context
from judge.core.judging.preparing import derive_time_limit
from judge.core.judging.samples import build_samples
from judge.errors import Error, Place, UsageError
from judge.files.destinations import require_replaceable
from judge.files.ownership import sign_pdf
from judge.files.writing import write_file
from judge.model import OutputOnly, Problem, Sample, Statement
from judge.statements.reading.finding import read_statement
from judge.units import counted

if TYPE_CHECKING:
    from judge.statements.document import Document

Format = Literal["html", "pdf"]

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".pdf": "pdf"}
_EXTRA_MODULES = ("nh3", "pypandoc", "typst")


def main(context: Context) -> int:
    out = Path(context.options.out or "")
    if out.suffix.lower() not in _FORMATS or out.is_dir():
        raise UsageError("--out must name an .html or a .pdf file", Place(str(out)))
    problems = context.read_problems(context.options.problems)
    require_replaceable(out)
    format = _FORMATS[out.suffix.lower()]
    document = render_statements(context, problems, format)
    write_file(out, sign_pdf(document.content) if format == "pdf" else document.content)
    for warning in document.warnings:
        context.progress.warn(warning)
    context.screen.print_line(f"Wrote {out}: {counted(len(problems), 'problem')}")
    return 0


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise UsageError(
            "statements need the `statements` extra, which is not installed",
            hint="pip install 'judge-harness[statements]'",
        )


def render_statements(context: Context, problems: Sequence[Problem], format: Format) -> "Document":
    """Returns the page or the PDF, as --title and --lang want it. Its warnings are not printed."""
    require_extra()
    from judge.statements.chapter import Entry
    from judge.statements.document import Document, render

    options, programs = context.options, context.workspace.programs
    statements = [read_statement(problem, programs, options.lang or "") for problem in problems]
    warnings: list[str] = []
    entries = [
        Entry(
            _derive_time_limit(context, problem, warnings),
            statement,
            _gather_samples(context, problem, statement),
        )
        for problem, statement in zip(problems, statements, strict=True)
    ]
    names = {language.id: language.name for language in programs.languages}
    document = render(entries, format, options.title or "", names)
    warnings += document.warnings
    for unpacked in filter(None, (problem.unpacked for problem in problems)):
        warnings = list(map(unpacked.show, warnings))
    return Document(document.content, warnings)


def _derive_time_limit(context: Context, problem: Problem, warnings: list[str]) -> Problem:
    """A package whose programs do not run here is still worth printing, without that limit."""
    if not problem.timing or isinstance(problem.task, OutputOnly):
        return problem
    try:
        return replace(derive_time_limit(context.runner, problem), timing=None)
    except Error as error:
        reason = error.message.partition("\n")[0]
        warnings.append(f"{problem.path}: the time limit is left out: {reason}")
        return problem


def _gather_samples(context: Context, problem: Problem, statement: Statement) -> Sequence[Sample]:
    if statement.samples is not None:
        return statement.samples
    if not any(test.sample for test in problem.tests):
        return ()
    return build_samples(context.runner, problem)
