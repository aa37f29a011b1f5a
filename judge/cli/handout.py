"""`judge handout`."""

from pathlib import Path

from judge.cli.context import Context
from judge.cli.statement import Format, render_statements, require_extra
from judge.core.judging.cases import build_cases
from judge.core.judging.samples import build_samples
from judge.errors import Place, UsageError
from judge.files.destinations import require_replaceable, write_zip
from judge.handout import gather_files
from judge.model import Problem
from judge.reports.screen import Styled
from judge.statements.reading.finding import has_statement, read_statement
from judge.statements.reading.pdfs import read_pdfs
from judge.units import counted

_MAX_LISTED = 6


def main(context: Context) -> int:
    out = Path(context.options.out or "")
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise UsageError("--out must name a .zip file", Place(str(out)))
    problems = context.read_problems(context.options.problems)
    if len({problem.id for problem in problems}) < len(problems):
        raise UsageError("two of these problems have one id", hint="name each problem once")
    require_replaceable(out, problems)
    files: dict[str, bytes] = {}
    to_render = []
    for problem in problems:
        pdfs = {} if has_statement(problem, context.workspace.programs) else read_pdfs(problem)
        if not pdfs:
            to_render.append(problem)
        own = _gather(context, problem) | pdfs
        files |= {f"{problem.id}/{name}": content for name, content in own.items()}
    if to_render:
        files |= _render_statements(context, to_render)
    if not files:
        raise UsageError("there is no statement, sample or attachment to hand out")
    write_zip(out, files.items())
    context.screen.print_line(f"Wrote {out}, with {counted(len(files), 'file')}:")
    _list_files(context, list(files))
    return 0


def _render_statements(context: Context, problems: list[Problem]) -> dict[str, bytes]:
    """The samples and graders are of use without them, so a missing one is only a warning."""
    stated = []
    try:
        require_extra()
    except UsageError as error:
        context.progress.warn(f"the handout has no statements: {error.message}; {error.hint}")
        return {}
    for problem in problems:
        try:
            read_statement(problem, context.workspace.programs, context.options.lang or "")
            stated.append(problem)
        except UsageError as error:
            context.progress.warn(f"the handout has no statement of {problem.id}: {error.message}")
    if not stated:
        return {}
    formats: tuple[Format, ...] = ("pdf", "html")
    documents = {format: render_statements(context, stated, format) for format in formats}
    for warning in dict.fromkeys(text for one in documents.values() for text in one.warnings):
        context.progress.warn(warning)
    return {f"statements.{format}": document.content for format, document in documents.items()}


def _gather(context: Context, problem: Problem) -> dict[str, bytes]:
    samples = build_samples(context.runner, problem)
    # Tests that are made only when built must be known too, to be kept out.
    is_all_in_files = all(test.answer and not test.is_generated for test in problem.tests)
    is_needed = problem.takes_outputs or not is_all_in_files
    cases = build_cases(context.runner, problem) if is_needed else ()
    context.progress.end()
    return gather_files(problem, samples, cases, context.workspace.programs)


def _list_files(context: Context, names: list[str]) -> None:
    """The setter is about to publish these, and so is shown every one that is not a test."""
    folders: dict[str, list[str]] = {}
    for name in names:
        folder, _, base = name.rpartition("/")
        folders.setdefault(folder, []).append(base)
    for folder, bases in folders.items():
        is_cut = folder.endswith(("/samples", "/inputs")) and not context.options.verbose
        if is_cut and len(bases) > _MAX_LISTED:
            bases[_MAX_LISTED:] = [f"and {len(bases) - _MAX_LISTED:,} more"]
        context.screen.print_line("  ", Styled(folder and f"{folder}/  ", "bold"), "  ".join(bases))
