"""Judges the jury's solutions on an exported package, and refuses it if a result has changed.

In this module, `here` is a result on the problem itself, and `there` one on its package.
"""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.judging.batch import judge_problems
from judge.errors import Error, UsageError
from judge.export.comparing import find_difference
from judge.export.draft import ExportDraft
from judge.export.layout import predict_verdict
from judge.export.refusals import refuse
from judge.export.submissions import choose_solutions
from judge.model import MIB, Case, Interactive, JudgedSolution, Problem, Solution, Verdict

_MAX_RECITED_BYTES = 4 * MIB


def judge_original(draft: ExportDraft) -> list[JudgedSolution]:
    """Judges the programs whose results the package must keep."""
    runner, problem = draft.runner, draft.problem
    judged = judge_problems(runner, [(problem, choose_solutions(draft))])
    for index, one in enumerate(judged):
        if one.judgement.tests and predict_verdict(draft.layout, one) == Verdict.SKIP:
            (judged[index],) = judge_problems(runner, [(problem, [one.solution])], all_tests=True)
    if not any(one.judgement.tests for one in judged):
        draft.notes.append("the jury has no solution that runs, so stand-ins check the package")
        stand_ins = [_make_stand_in(draft, "a program that prints nothing", ())]
        if not isinstance(problem.task, Interactive):
            stand_ins += [
                _make_stand_in(draft, "a program that knows the answers", draft.cases),
                _make_stand_in(draft, "a program that knows every other answer", draft.cases[::2]),
            ]
        judged += judge_problems(runner, [(problem, stand_ins)])
    return judged


def _make_stand_in(draft: ExportDraft, name: str, cases: Sequence[Case]) -> Solution:
    """It knows as many of these answers as fit in it, by their input's digest."""
    answers, room = {}, _MAX_RECITED_BYTES
    for case in cases:
        if len(answer := draft.store.read(case.answer)) <= room:
            answers[case.input] = answer
            room -= len(answer)
    source = (
        f"import hashlib, sys\nanswers = {answers!r}\nif answers:\n"
        "    digest = hashlib.sha256(sys.stdin.buffer.read()).hexdigest()\n"
        "    sys.stdout.buffer.write(answers.get(digest, b''))\n"
    )
    programs = draft.runner.workspace.programs
    program = programs.add_lone_source("main.py", source.encode(), programs.languages["python"])
    return Solution(name, draft.problem.path, program)


def judge_package(
    draft: ExportDraft,
    path: Path,
    judged: Sequence[JudgedSolution],
    submissions: dict[str, Solution],
) -> dict[str, Solution]:
    """Returns the submissions without the wrong ones that may fare otherwise there."""
    labels = {solution.path: label for label, solution in submissions.items()}
    try:
        package = draft.runner.read_problem(str(path))
        copies = [_find_copy(package, here.solution, labels) for here in judged]
        rejudged = judge_problems(draft.runner, [(package, copies)])
    except Error as error:
        reason = refuse(draft.problem, f"in its package, {error.message}").message
        raise type(error)(reason, detail=error.detail) from None
    steady = dict(submissions)
    for here, there in zip(judged, rejudged, strict=True):
        label = labels.get(here.solution.path)
        if not _compare(draft, here, there) and label and not label.startswith("accepted/"):
            draft.notes.append(f"{here.solution.name} is left out: its verdict may differ")
            del steady[label]
    return steady


def _find_copy(package: Problem, solution: Solution, labels: dict[str, str]) -> Solution:
    """One that is in no folder is still judged. Expectations would only make more tests run."""
    if solution.path not in labels:
        return replace(solution, expected=())
    for copy in package.solutions:
        if copy.label == labels[solution.path]:
            return replace(copy, expected=())
    raise UsageError(f"{solution.name} is missing")


def _compare(draft: ExportDraft, here: JudgedSolution, there: JudgedSolution) -> bool:
    """Returns False for a difference that the package is not to blame for."""
    name = here.solution.name
    if not (difference := find_difference(here, there, draft.layout)):
        _note_verdict(draft, here, there)
        return True
    if difference.is_timing:
        draft.notes.append(f"{name} is near the time limit, and {difference.text}")
    elif _agrees_in_own_language(draft, here, there):
        cause = "Kattis and DOMjudge run Python under PyPy"
        draft.notes.append(f"{cause}, so {name} {difference.text}")
    else:
        hint = "if the solution or the checker is random, fix its seed"
        if here.problem.language_times_ms:
            hint = "the format has one time limit for all languages"
        raise refuse(here.problem, f"{name} {difference.text}", hint)
    return False


def _note_verdict(draft: ExportDraft, here: JudgedSolution, there: JudgedSolution) -> None:
    """Though all tests agree, another of them may be the first to fail."""
    name, ours, theirs = here.solution.name, here.judgement.verdict, there.judgement.verdict
    if here.judgement.score is None:
        draft.notes.append(f"{name} is not checked, as it gets {ours}: {here.judgement.message}")
    elif ours != theirs and here.solution.expected:
        reason = "samples are run first"
        if Verdict.PA in (ours, theirs):
            reason = "only a subtask's own tests score in part"
        draft.notes.append(f"{name} gets {theirs} there, not {ours}: {reason}")


def _agrees_in_own_language(
    draft: ExportDraft, here: JudgedSolution, there: JudgedSolution
) -> bool:
    own, copy = here.solution.program, there.solution.program
    if not (own and copy) or copy.language.id != "pypy" or own.language.id == "pypy":
        return False
    solution = replace(there.solution, program=replace(copy, language=own.language))
    (again,) = judge_problems(draft.runner, [(there.problem, [solution])])
    difference = find_difference(here, again, draft.layout)
    return not difference or difference.is_timing
