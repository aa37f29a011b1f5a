"""Judges the jury's solutions on an exported package, and refuses it if a result has changed."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from judge.errors import UsageError
from judge.formats.export.comparing import find_difference
from judge.formats.export.layout import Layout
from judge.formats.export.refusals import refuse
from judge.formats.export.submissions import Submission
from judge.model import JudgedSolution, Problem, Solution, Verdict

JudgeAll = Callable[[Problem, Sequence[Solution]], list[JudgedSolution]]


class SelfCheck:
    def __init__(self, package: Problem, layout: Layout, judge_all: JudgeAll) -> None:
        """`package` is the zip, as it has been read back."""
        self.notes: list[str] = []
        self.unsteady: set[str] = set()
        """The solutions whose verdict there depends on the machine, or on its Python."""
        self._package = package
        self._layout = layout
        self._judge_all = judge_all

    def run(self, judged: Sequence[JudgedSolution], submissions: Sequence[Submission]) -> None:
        labels = {submission.name: submission.label for submission in submissions}
        copies = [self._find_copy(here, labels.get(here.solution.name)) for here in judged]
        for here, there in zip(judged, self._judge_all(self._package, copies), strict=True):
            self._compare(here, there)

    def _find_copy(self, here: JudgedSolution, label: str | None) -> Solution:
        """One that is in no folder is still judged. Expectations would only make more tests run."""
        if label is None:
            return replace(here.solution, expected=())
        for solution in self._package.solutions:
            if solution.label == label:
                return replace(solution, expected=())
        raise refuse(here.problem, f"{here.solution.name} is lost on the way")

    def _compare(self, here: JudgedSolution, there: JudgedSolution) -> None:
        name, ours, theirs = here.solution.name, here.judgement, there.judgement
        if difference := find_difference(here, there, self._layout):
            if difference.is_timing:
                self.notes.append(f"{name} is near the time limit, and {difference.text}")
            elif self._agrees_in_own_language(here, there):
                reason = f"Kattis and DOMjudge run Python under PyPy, so {name} {difference.text}"
                self.notes.append(reason)
            else:
                raise self._refuse(here, difference.text)
            self.unsteady.add(name)
        elif ours.score is None:
            self.notes.append(f"{name} is not checked, as it gets {ours.verdict}: {ours.message}")
        elif ours.verdict != theirs.verdict and ours.verdict != Verdict.PA:
            self.notes.append(
                f"{name} gets {theirs.verdict} there, not {ours.verdict}: samples are run first"
            )

    def _agrees_in_own_language(self, here: JudgedSolution, there: JudgedSolution) -> bool:
        own, copy = here.solution.program, there.solution.program
        if not (own and copy) or copy.language.id != "pypy" or own.language.id == "pypy":
            return False
        solution = replace(there.solution, program=replace(copy, language=own.language))
        (again,) = self._judge_all(self._package, [solution])
        difference = find_difference(here, again, self._layout)
        return not difference or difference.is_timing

    def _refuse(self, here: JudgedSolution, difference: str) -> UsageError:
        hint = "no zip is written; if the solution or the checker is random, fix its seed"
        if here.problem.language_times_ms:
            hint = "no zip is written; the format has one time limit for all languages"
        return refuse(here.problem, f"{here.solution.name} {difference}", hint)
