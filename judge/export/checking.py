"""Judges the jury's solutions on an exported package, and refuses it if a result has changed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.judging.batch import judge_problems
from judge.core.runner import Runner
from judge.errors import Error, UsageError
from judge.export.comparing import find_difference
from judge.export.layout import ExportLayout
from judge.export.refusals import refuse
from judge.export.stand_ins import make_stand_ins
from judge.export.submissions import FiledSolution, choose_solutions
from judge.model import Case, JudgedSolution, Problem, Solution, Verdict


class SelfCheck:
    """In this module, `here` is a result on the problem itself, and `there` one on its package."""

    def __init__(self, runner: Runner, layout: ExportLayout, notes: list[str]) -> None:
        self._runner = runner
        self._layout = layout
        self._notes = notes

    def judge_original(self, problem: Problem, cases: Sequence[Case]) -> list[JudgedSolution]:
        """Judges the programs whose results the package must keep."""
        programs = self._runner.workspace.programs
        judged = self._judge(problem, choose_solutions(problem, programs.store, self._notes))
        for index, one in enumerate(judged):
            if one.judgement.tests and self._layout.predict_verdict(one.judgement) == Verdict.SKIP:
                (judged[index],) = self._judge(problem, [one.solution], all_tests=True)
        if not any(one.judgement.tests for one in judged):
            self._notes.append("the jury has no solution that runs, so stand-ins check the package")
            judged += self._judge(problem, make_stand_ins(problem, cases, programs))
        return judged

    def judge_package(
        self, path: Path, judged: Sequence[JudgedSolution], submissions: Sequence[FiledSolution]
    ) -> list[FiledSolution]:
        """Returns the submissions without the wrong ones that may fare otherwise there."""
        labels = {submission.path: submission.label for submission in submissions}
        try:
            package = self._runner.read_problem(str(path))
            copies = [_find_copy(package, here.solution, labels) for here in judged]
            rejudged = self._judge(package, copies)
        except Error as error:
            reason = refuse(judged[0].problem, f"in its package, {error.message}").message
            raise type(error)(reason, detail=error.detail) from None
        for here, there in zip(judged, rejudged, strict=True):
            is_steady = self._compare(here, there)
            label = labels.get(here.solution.path)
            if not is_steady and label and not label.startswith("accepted/"):
                self._notes.append(f"{here.solution.name} is left out: its verdict may differ")
                del labels[here.solution.path]
        return [submission for submission in submissions if submission.path in labels]

    def _judge(
        self, problem: Problem, solutions: Sequence[Solution], all_tests: bool = False
    ) -> list[JudgedSolution]:
        return judge_problems(self._runner, [(problem, solutions)], all_tests)

    def _compare(self, here: JudgedSolution, there: JudgedSolution) -> bool:
        """Returns False for a difference that the package is not to blame for."""
        name = here.solution.name
        if not (difference := find_difference(here, there, self._layout)):
            self._note_verdict(here, there)
            return True
        if difference.is_timing:
            self._notes.append(f"{name} is near the time limit, and {difference.text}")
        elif self._agrees_in_own_language(here, there):
            cause = "Kattis and DOMjudge run Python under PyPy"
            self._notes.append(f"{cause}, so {name} {difference.text}")
        else:
            hint = "if the solution or the checker is random, fix its seed"
            if here.problem.language_times_ms:
                hint = "the format has one time limit for all languages"
            raise refuse(here.problem, f"{name} {difference.text}", hint)
        return False

    def _note_verdict(self, here: JudgedSolution, there: JudgedSolution) -> None:
        """Though all tests agree, another of them may be the first to fail."""
        name, ours, theirs = here.solution.name, here.judgement.verdict, there.judgement.verdict
        if here.judgement.score is None:
            self._notes.append(
                f"{name} is not checked, as it gets {ours}: {here.judgement.message}"
            )
        elif ours != theirs and here.solution.expected:
            reason = "samples are run first"
            if Verdict.PA in (ours, theirs):
                reason = "only a subtask's own tests score in part"
            self._notes.append(f"{name} gets {theirs} there, not {ours}: {reason}")

    def _agrees_in_own_language(self, here: JudgedSolution, there: JudgedSolution) -> bool:
        own, copy = here.solution.program, there.solution.program
        if not (own and copy) or copy.language.id != "pypy" or own.language.id == "pypy":
            return False
        solution = replace(there.solution, program=replace(copy, language=own.language))
        (again,) = self._judge(there.problem, [solution])
        difference = find_difference(here, again, self._layout)
        return not difference or difference.is_timing


def _find_copy(package: Problem, solution: Solution, labels: dict[str, str]) -> Solution:
    """One that is in no folder is still judged. Expectations would only make more tests run."""
    if solution.path not in labels:
        return replace(solution, expected=())
    for copy in package.solutions:
        if copy.label == labels[solution.path]:
            return replace(copy, expected=())
    raise UsageError(f"{solution.name} is missing")
