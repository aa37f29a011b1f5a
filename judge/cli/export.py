"""`judge export`."""

import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from judge.cli.context import Context
from judge.cli.outputs import make_writable_folder, write_zip
from judge.cli.statement import render_statements
from judge.errors import Place, UsageError
from judge.formats.export import Export
from judge.formats.export.checking import SelfCheck
from judge.formats.export.files import File, Target
from judge.formats.export.refusals import refuse, require_exportable
from judge.formats.export.stand_ins import make_stand_ins
from judge.formats.export.submissions import choose_solutions, place_solutions
from judge.formats.workspace import ARCHIVES
from judge.model import Case, Interactive, JudgedSolution, Problem, Solution
from judge.reports.screen import Styled
from judge.statements.words import words_in
from judge.units import counted


def main(context: Context) -> int:
    out = Path(context.options.out or "")
    if out.suffix.lower() not in ARCHIVES or out.is_dir():
        raise UsageError("--out must name a .zip file", Place(str(out)))
    target: Target = "domjudge" if context.options.format == "domjudge" else "icpc"
    (problem,) = context.read_problems([context.options.problem])
    require_exportable(problem, target)
    make_writable_folder(out.parent)
    with context.progress() as progress:
        cases = context.session.build_tests(problem, progress)
        can_record = problem.main or not isinstance(problem.task, Interactive)
        samples = context.session.build_samples(problem, progress) if can_record else []
    export = Export(problem, cases, samples, target, context.workspace.programs, words_in)
    pdf = _render_pdf(context, problem, export.notes) if target == "domjudge" else []
    # The draft lies beside the zip, so that it can take its place in one step.
    with tempfile.TemporaryDirectory(prefix=".judge-export-", dir=out.parent) as folder:
        draft = Path(folder, "package.zip").absolute()
        _write_and_check(context, problem, cases, export, pdf, draft)
        draft.replace(out)
    if not context.options.format:
        export.notes.append("this is for Kattis and problemtools; DOMjudge needs --format domjudge")
    for note in dict.fromkeys(export.notes):
        context.errors.print_line(Styled("note: ", "cyan"), note)
    kind = "a DOMjudge" if target == "domjudge" else "an ICPC"
    context.screen.print_line(f"Wrote {out}: {kind} package with {counted(len(cases), 'test')}")
    return 0


def _render_pdf(context: Context, problem: Problem, notes: list[str]) -> list[File]:
    """DOMjudge shows a statement only if it has been typeset."""
    try:
        document = render_statements(context, [problem], "pdf")
    except UsageError as error:
        notes.append(f"there is no PDF for DOMjudge to show: {error.message}")
        return []
    notes += document.warnings
    return [("problem.pdf", document.content)]


def _write_and_check(
    context: Context,
    problem: Problem,
    cases: Sequence[Case],
    export: Export,
    pdf: list[File],
    draft: Path,
) -> None:
    judged = _judge_witnesses(context, problem, cases, export.notes)
    submissions = place_solutions(judged, export.layout, export.notes)
    write_zip(draft, chain(export.files(submissions), pdf))
    package = _read_back(context, problem, draft)
    check = SelfCheck(package, export.layout, partial(_judge, context))
    check.run(judged, submissions)
    export.notes += check.notes
    # The receiving system would object to a wrong solution that it finds to be right.
    unsteady = [
        submission
        for submission in submissions
        if submission.name in check.unsteady and not submission.label.startswith("accepted/")
    ]
    if unsteady:
        export.notes += [f"{one.name} is left out: its verdict may differ" for one in unsteady]
        steady = [submission for submission in submissions if submission not in unsteady]
        write_zip(draft, chain(export.files(steady), pdf))


def _judge_witnesses(
    context: Context, problem: Problem, cases: Sequence[Case], notes: list[str]
) -> list[JudgedSolution]:
    """Judges the programs whose results the package must keep."""
    programs = context.workspace.programs
    judged = _judge(context, problem, choose_solutions(problem, programs.store, notes))
    if not any(one.judgement.tests for one in judged):
        notes.append("no solution of the jury's can be run, so stand-ins have checked the package")
        judged += _judge(context, problem, make_stand_ins(problem, cases, programs))
    return judged


def _read_back(context: Context, problem: Problem, draft: Path) -> Problem:
    try:
        return context.workspace.read_problem(str(draft), context)
    except UsageError as error:
        raise refuse(problem, f"its package cannot be read back: {error.message}") from None


def _judge(
    context: Context, problem: Problem, solutions: Sequence[Solution]
) -> list[JudgedSolution]:
    with context.progress() as progress:
        return context.session.judge_all([(problem, solutions)], False, progress)
