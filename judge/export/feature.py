"""Writes a problem as a package, once that is seen to judge the jury's solutions as we do."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct

from judge.core.judging.cases import build_cases
from judge.core.judging.samples import build_samples
from judge.core.runner import Runner
from judge.errors import Place, UsageError
from judge.export.attachments import make_attachments
from judge.export.checking import SelfCheck
from judge.export.data import make_dialogue_files, make_settings_files, make_test_files
from judge.export.files import File, Target
from judge.export.graders import make_grader_files
from judge.export.layout import ExportLayout, lay_out
from judge.export.metadata import make_metadata_files
from judge.export.refusals import require_exportable
from judge.export.statement import StatementFiles
from judge.export.submissions import FiledSolution, file_solutions, make_submission_files
from judge.export.validators import make_input_validators, make_output_validator
from judge.files.destinations import require_replaceable, write_zip
from judge.files.writing import open_whole
from judge.model import Case, Interactive, Problem
from judge.problems.package import Package
from judge.problems.workspace import ARCHIVES
from judge.selection import Request, read_problems
from judge.statements.feature import render_statements


class ExportRequest(Request, frozen=True, kw_only=True):
    problem: str
    out: str
    target: Target = "icpc"


class ExportResult(Struct, frozen=True):
    path: Path
    test_count: int
    notes: list[str]
    """What the package cannot express, and what was left out of it."""


def export_problem(runner: Runner, request: ExportRequest) -> ExportResult:
    out, target, store = runner.workspace.locate(request.out), request.target, runner.store
    if out.suffix.lower() not in ARCHIVES or out.is_dir():
        raise UsageError("--out must name a .zip file", Place(str(out)))
    (problem,) = read_problems(runner, [request.problem], request)
    require_exportable(problem, target, runner.workspace.programs)
    require_replaceable(out, [problem])
    cases, layout = build_cases(runner, problem), lay_out(problem)
    notes: list[str] = []
    fixed_files = list(_make_fixed_files(runner, problem, cases, layout, target, notes))

    def write_package(path: Path, solutions: Sequence[FiledSolution]) -> None:
        tests = make_test_files(layout, cases, store)
        submissions = make_submission_files(problem, solutions, target, store)
        write_zip(path, chain(fixed_files, tests, submissions))

    check = SelfCheck(runner, layout, notes)
    judged = check.judge_original(problem, cases)
    solutions = file_solutions(judged, layout, notes)
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        draft = Path(folder, "package.zip")
        write_package(draft, solutions)
        steady = check.judge_package(draft, judged, solutions)
        if steady != solutions:
            write_package(draft, steady)
        with draft.open("rb") as checked, open_whole(out) as file:
            shutil.copyfileobj(checked, file)
    return ExportResult(out, len(cases), list(dict.fromkeys(notes)))


def _make_fixed_files(
    runner: Runner,
    problem: Problem,
    cases: Sequence[Case],
    layout: ExportLayout,
    target: Target,
    notes: list[str],
) -> Iterator[File]:
    """Yields all but the tests, which are large, and the submissions, which the check may cut."""
    programs, store = runner.workspace.programs, runner.store
    package = Package(Path(problem.path), programs)
    is_interactive = isinstance(problem.task, Interactive)
    samples = build_samples(runner, problem) if problem.main or not is_interactive else []
    statements = StatementFiles(problem, package, notes)
    yield from make_metadata_files(problem, target, statements.names, notes)
    folder = "problem_statement" if target == "domjudge" else "statement"
    for name, content in statements.files.items():
        yield f"{folder}/{name}", content
    yield from make_attachments(problem, samples, cases, programs)
    if target == "icpc":  # DOMjudge takes the validator's flags from problem.yaml
        yield from make_settings_files(problem, layout)
    yield from make_input_validators(problem, cases, store, notes)
    yield from make_output_validator(problem, target, store)
    yield from make_grader_files(problem, store, notes)
    if is_interactive:
        yield from make_dialogue_files(problem, samples, package, notes)
    if target == "domjudge":  # it shows a statement only if that has been typeset
        try:
            yield "problem.pdf", render_statements(runner, [problem], ["pdf"])["pdf"]
        except UsageError as error:
            notes.append(f"there is no PDF for DOMjudge to show: {error.message}")
