"""What the commands ask of a judge, beyond single submissions.

A module that only one command needs is imported where it is used, so that the others start sooner.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from judge.engines.runner import JobRunner
from judge.errors import JudgeError
from judge.execution.jobs import Check, Prove
from judge.judging.cases import build_cases, compute_answer, validate_input
from judge.judging.jury import check_graders, require_passable_tests, try_graders
from judge.judging.preparing import PreparedProblem, derive_time_limit, prepare_problem
from judge.judging.scheduler import judge_all
from judge.judging.warnings import find_answer_warnings
from judge.model import (
    Case,
    Diagnosis,
    Digest,
    Group,
    Illustration,
    JudgedSolution,
    Language,
    Miss,
    Outcome,
    Problem,
    Progress,
    Sample,
    Solution,
    Test,
    TestResult,
)
from judge.service.hiding import problem_folders

if TYPE_CHECKING:
    from concurrent.futures import Future

    from judge.audit.run import Audit
    from judge.model.timings import Calibration
    from judge.service.trial import TrialResult
    from judge.stress.session import StressSession


class Session:
    """One command's work. What it has run once counts as fresh for the rest of it."""

    def __init__(self, runner: JobRunner, warn: Callable[[str], None]) -> None:
        self.isolation = runner.engine.isolation
        self._runner = runner
        self._warn = warn

    def judge_all(
        self,
        entries: Iterable[tuple[Problem, Sequence[Solution]]],
        all_tests: bool,
        progress: Progress,
        gives_marks: bool = False,
    ) -> list[JudgedSolution]:
        """Judges each problem's solutions. A problem without any is not even prepared.

        Where it `gives_marks`, a test that the problem's own solutions fail is a judge error.
        """
        wanted = [(problem, solutions) for problem, solutions in entries if solutions]
        self._hide(problem for problem, _ in wanted)
        problems, submissions = [], []
        for problem, solutions in wanted:
            problems.append(prepare_problem(self._runner, problem, progress))
            if gives_marks:
                require_passable_tests(self._runner, problems[-1], progress)
            submissions += [(problems[-1], solution) for solution in solutions]
        results = judge_all(self._runner, submissions, all_tests, progress)
        for prepared in problems:
            contestants = [
                judged
                for judged in results
                if judged.problem is prepared.problem and judged.solution.contestant
            ]
            for warning in (
                *find_answer_warnings(self._runner.store, prepared),
                *check_graders(self._runner, prepared, contestants),
            ):
                self._warn(f"{prepared.id}: {warning}")
        return results

    def run_unanswered(self, judged: JudgedSolution, progress: Progress) -> JudgedSolution:
        """Returns the result with a run on each of the problem's inputs that have no answer."""
        if not judged.problem.unanswered:
            return judged
        from judge.judging.unanswered import add_unanswered_runs

        progress.begin(f"running {judged.solution.name}", None)
        return add_unanswered_runs(self._runner, judged)

    def begin_trial(
        self, problem: Problem, solution: Solution, input: bytes, priority: int
    ) -> "Future[TrialResult]":
        """Queues one unchecked run. It earns nothing, so it never waits for a quiet machine."""
        from judge.service.trial import TrialWork

        runner = JobRunner(self._runner.engine, patience_seconds=0)
        work = TrialWork(runner, problem, solution, input, priority)
        runner.engine.queue.add(work)
        return work.pending

    def debug(
        self, problem: Problem, solution: Solution, test: TestResult, progress: Progress
    ) -> Diagnosis:
        """Explains how the solution failed on the test's input. No verdict depends on this."""
        from judge.judging.debugging.diagnosing import diagnose

        self._hide([problem])
        progress.begin(f"debugging {solution.name}", None)
        return diagnose(self._runner, problem, solution, test)

    def illustrate(
        self, judged: Sequence[JudgedSolution], progress: Progress
    ) -> tuple[dict[tuple[Digest, Digest], Illustration], list[JudgeError]]:
        """Has failures drawn, and returns the pictures by input and output."""
        from judge.judging.pictures import illustrate

        return illustrate(self._runner, judged, progress)

    def build_tests(self, problem: Problem, progress: Progress) -> Sequence[Case]:
        self._hide([problem])
        return build_cases(self._runner, problem, progress)

    def build_samples(self, problem: Problem, progress: Progress) -> list[Sample]:
        """Builds only the public tests. Dialogues are recorded from the main solution."""
        from judge.judging.samples import build_samples

        self._hide([problem])
        return build_samples(self._runner, problem, progress)

    def derive_time_limit(self, problem: Problem, progress: Progress) -> Problem:
        """Returns the problem with its time limit, which a package may leave to be measured."""
        self._hide([problem])
        return derive_time_limit(self._runner, problem, progress)

    def draw_tests(self, problem: Problem, count: int, seed: int, progress: Progress) -> list[Case]:
        from judge.stress.random_tests import build_random_cases

        self._hide([problem])
        return build_random_cases(self._runner, problem, count, seed, progress)

    def validate(self, problem: Problem, input: Digest) -> str:
        """Returns what is wrong with the input, if anything."""
        self._hide([problem])
        return validate_input(self._runner, problem, input)

    def check(
        self, problem: Problem, input: Digest, output: Digest, answer: Digest | None
    ) -> Outcome:
        """Without an answer, the main solution supplies it."""
        assert problem.task.checker
        self._hide([problem])
        answer = answer or compute_answer(self._runner, problem, input)
        return self._runner.run(Check(problem.task.checker, input, output, answer))

    def compute_answer(self, problem: Problem, input: Digest) -> Digest:
        self._hide([problem])
        return compute_answer(self._runner, problem, input)

    def begin_stress(
        self,
        problem: Problem,
        suspects: Sequence[Solution],
        progress: Progress,
        group: Group | None = None,
    ) -> "StressSession":
        from judge.stress.session import StressSession

        self._hide([problem])
        problem = derive_time_limit(self._runner, problem, progress)
        return StressSession(self._runner, problem, suspects, progress, group)

    def begin_audit(self, problem: Problem, mutants: int | None, progress: Progress) -> "Audit":
        from judge.audit.run import Audit

        self._hide([problem])
        return Audit(self._runner, problem, mutants, progress)

    def try_languages(self, languages: Sequence[Language]) -> list[str | JudgeError]:
        """Runs a right program in each. Returns the toolchain's programs, or else the error."""

        def try_language(language: Language) -> str | JudgeError:
            try:
                return self._runner.run(Prove(language)).toolchain
            except JudgeError as error:
                return error

        return self._runner.map(try_language, languages)

    def try_problem(self, prepared: PreparedProblem, languages: Sequence[Language]) -> list[str]:
        """Raises a judge error for a broken test or grader. Returns warnings of untried graders."""
        require_passable_tests(self._runner, prepared, Progress())
        return list(try_graders(self._runner, prepared, languages))

    def has_toolchain_changed(self) -> bool:
        """Tells whether one that was used has changed, or a library that it reads."""
        return self._runner.engine.has_outdated_toolchain()

    def time_solutions(self, problem: Problem, progress: Progress) -> "Calibration":
        from judge.audit.context import AuditContext
        from judge.audit.timing import calibrate

        self._hide([problem])
        context = AuditContext(self._runner, problem, progress)
        context.begin("timing")
        return calibrate(context)

    def find_unfit_groups(self, problem: Problem, input: Digest) -> dict[str, str]:
        """Returns the groups that the input does not fit, each with the reason."""
        from judge.stress.placing import find_unfit_groups

        self._hide([problem])
        return find_unfit_groups(self._runner, problem, input)

    def find_upsets(
        self, problem: Problem, test: Test, progress: Progress
    ) -> list[tuple[Solution, Miss]]:
        """Returns the expectations that a new test of the problem breaks."""
        from judge.stress.placing import find_upsets

        self._hide([problem])
        return find_upsets(self._runner, problem, test, progress)

    def _hide(self, problems: Iterable[Problem]) -> None:
        self._runner.engine.hide(problem_folders(problems))
