"""Writes a zip of all that contestants may see."""

from pathlib import Path

from msgspec import Struct

from judge.core.judging.cases import build_cases
from judge.core.judging.samples import build_samples
from judge.core.runner import Runner
from judge.errors import Place, UsageError
from judge.files.destinations import require_replaceable, write_zip
from judge.handout.gathering import gather_files
from judge.model import Problem
from judge.selection import read_problems
from judge.statements.feature import StatementRequest, render_statements, require_extra
from judge.statements.reading.finding import has_statement, read_statement
from judge.statements.reading.pdfs import read_pdfs


class HandoutRequest(StatementRequest, frozen=True, kw_only=True):
    """`out` names the zip. The title and the language are for the statements in it."""


class HandoutResult(Struct, frozen=True):
    path: Path
    names: list[str]
    """The paths of the files in the zip."""


def write_handout(runner: Runner, request: HandoutRequest) -> HandoutResult:
    out = runner.workspace.locate(request.out)
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise UsageError("--out must name a .zip file", Place(str(out)))
    problems = read_problems(runner, request.problems, request)
    if len({problem.id for problem in problems}) < len(problems):
        raise UsageError("two of these problems have one id", hint="name each problem once")
    require_replaceable(out, problems)
    files: dict[str, bytes] = {}
    to_render = []
    for problem in problems:
        pdfs = {} if has_statement(problem, runner.workspace.programs) else read_pdfs(problem)
        if not pdfs:
            to_render.append(problem)
        own = _gather_files(runner, problem) | pdfs
        files |= {f"{problem.id}/{name}": content for name, content in own.items()}
    if to_render:
        files |= _render_statements(runner, to_render, request)
    if not files:
        raise UsageError("there is no statement, sample or attachment to hand out")
    write_zip(out, files.items())
    return HandoutResult(out, list(files))


def _gather_files(runner: Runner, problem: Problem) -> dict[str, bytes]:
    samples = build_samples(runner, problem)
    # Tests that are made only when built must be known too, to be kept out.
    is_all_in_files = all(test.answer and not test.is_generated for test in problem.tests)
    is_needed = problem.takes_outputs or not is_all_in_files
    cases = build_cases(runner, problem) if is_needed else ()
    return gather_files(problem, samples, cases, runner.workspace.programs)


def _render_statements(
    runner: Runner, problems: list[Problem], request: HandoutRequest
) -> dict[str, bytes]:
    """The samples and graders are of use without them, so a missing one is only a warning."""
    try:
        require_extra()
    except UsageError as error:
        runner.progress.warn(f"the handout has no statements: {error.message}; {error.hint}")
        return {}
    stated = []
    for problem in problems:
        try:
            read_statement(problem, runner.workspace.programs, request.language)
            stated.append(problem)
        except UsageError as error:
            runner.progress.warn(f"the handout has no statement of {problem.id}: {error.message}")
    if not stated:
        return {}
    documents = render_statements(runner, stated, ["pdf", "html"], request.title, request.language)
    return {f"statements.{format}": content for format, content in documents.items()}
