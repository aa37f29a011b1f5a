"""`judge export`."""

import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judge.cli.context import Context
from judge.cli.statement import render_statements
from judge.core.judging.batch import judge_problems
from judge.core.judging.cases import build_cases
from judge.core.judging.samples import build_samples
from judge.errors import Place, UsageError
from judge.export import Export
from judge.export.checking import SelfCheck
from judge.export.files import Target
from judge.export.refusals import require_exportable
from judge.export.stand_ins import make_stand_ins
from judge.export.submissions import choose_solutions, place_solutions
from judge.files.destinations import require_replaceable, write_zip
from judge.files.writing import open_whole
from judge.model import Case, Interactive, JudgedSolution, Problem, Solution, Verdict
from judge.problems.workspace import ARCHIVES
from judge.statements.words import words_in
from judge.units import counted


def main(context: Context) -> int:
    out = Path(context.options.out or "")
    if out.suffix.lower() not in ARCHIVES or out.is_dir():
        raise UsageError("--out must name a .zip file", Place(str(out)))
    target: Target = "domjudge" if context.options.format == "domjudge" else "icpc"
    (problem,) = context.read_problems([context.options.problem])
    require_exportable(problem, target, context.store)
    require_replaceable(out, [problem])
    cases = build_cases(context.runner, problem)
    can_record = problem.main or not isinstance(problem.task, Interactive)
    samples = build_samples(context.runner, problem) if can_record else []
    context.progress.end()
    export = Export(problem, cases, samples, target, context.workspace.programs, words_in)
    if target == "domjudge":
        _add_pdf(context, problem, export)
    judged = _judge_witnesses(context, problem, cases, export)
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        draft = Path(folder, "package.zip")
        _write_and_check(context, export, judged, draft)
        with draft.open("rb") as checked, open_whole(out) as file:
            shutil.copyfileobj(checked, file)
    if not context.options.format:
        export.notes.append("this is for Kattis and problemtools; DOMjudge needs --format domjudge")
    for note in dict.fromkeys(export.notes):
        context.progress.note(note)
    kind = "a DOMjudge" if target == "domjudge" else "an ICPC"
    context.screen.print_line(f"Wrote {out}: {kind} package with {counted(len(cases), 'test')}")
    return 0


def _add_pdf(context: Context, problem: Problem, export: Export) -> None:
    """DOMjudge shows a statement only if it has been typeset."""
    try:
        document = render_statements(context, [problem], "pdf")
    except UsageError as error:
        export.notes.append(f"there is no PDF for DOMjudge to show: {error.message}")
        return
    export.notes += document.warnings
    export.add_file("problem.pdf", document.content)


def _write_and_check(
    context: Context, export: Export, judged: Sequence[JudgedSolution], draft: Path
) -> None:
    submissions = place_solutions(judged, export.layout, export.notes)
    write_zip(draft, export.files(submissions))
    check = SelfCheck(export.layout, partial(_judge, context), export.notes)
    read_package = partial(context.workspace.read_problem, str(draft), context)
    steady = check.run(read_package, judged, submissions)
    if steady != submissions:
        write_zip(draft, export.files(steady))


def _judge_witnesses(
    context: Context, problem: Problem, cases: Sequence[Case], export: Export
) -> list[JudgedSolution]:
    """Judges the programs whose results the package must keep."""
    programs = context.workspace.programs
    judged = _judge(context, problem, choose_solutions(problem, programs.store, export.notes))
    for index, one in enumerate(judged):
        if one.judgement.tests and export.layout.predict_verdict(one.judgement) == Verdict.SKIP:
            (judged[index],) = _judge(context, problem, [one.solution], all_tests=True)
    if not any(one.judgement.tests for one in judged):
        export.notes.append("the jury has no solution that runs, so stand-ins check the package")
        judged += _judge(context, problem, make_stand_ins(problem, cases, programs))
    return judged


def _judge(
    context: Context, problem: Problem, solutions: Sequence[Solution], all_tests: bool = False
) -> list[JudgedSolution]:
    return judge_problems(context.runner, [(problem, solutions)], all_tests)
