"""A solution under a stress test."""

import math

from msgspec.structs import replace

from judge.core.execution.stress_input import LARGE_BYTES
from judge.core.judging.outcomes import compile_solution
from judge.core.runner import Runner
from judge.model import Outcome, Problem, Program, Solution, Verdict
from judge.stress.results import FailingCase, StressResult
from judge.stress.shrink import Shrinker
from judge.stress.tester import SLOW, Failure


class Suspect:
    """Each stage writes here what it learns, so that Ctrl-C loses none of it."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.refusal: Outcome | None = None
        """Why it cannot run."""
        self.found: Failure | None = None
        """Its earliest failure, or its slowest run, before any shrinking."""
        self.found_index = math.inf
        """Where that failure's input comes in the seed's order."""
        self.shrinker: Shrinker | None = None
        self.disputed_by: list[str] = []
        self.failing_case: FailingCase | None = None
        self.second: Suspect | None = None
        """The same solution, in the search for its other kind of fault."""

    @property
    def program(self) -> Program:
        assert self.solution.program
        return self.solution.program

    def compile(self, runner: Runner) -> None:
        refusal, build = compile_solution(runner, self.solution)
        self.refusal = refusal and replace(refusal, stderr=build.log)

    @property
    def best(self) -> Failure | None:
        return self.shrinker.best if self.shrinker else self.found

    @property
    def is_worth_shrinking(self) -> bool:
        """A large input on which it is slow stays large, and a wrong answer should not wait."""
        if not (self.found and self.second and self.second.found):
            return True
        is_large = len(self.found.stress_input.text) >= LARGE_BYTES
        return not (is_large and self.found.outcome.verdict in SLOW)

    def list_results(self, problem: Problem) -> list[StressResult]:
        results = [self._make_result(problem)]
        if self.second and self.second.found:
            results.append(replace(self.second._make_result(problem), is_second=True))
        return results

    def _make_result(self, problem: Problem) -> StressResult:
        best = self.best
        outcome = best.outcome if best else self.refusal or Outcome(Verdict.AC)
        note = self.solution.program and self.solution.program.encoding_note
        if note and outcome.verdict != Verdict.AC:
            outcome = replace(outcome, message=f"{outcome.message}; {note}")
        if not (best and self.found):
            return StressResult(problem, self.solution, outcome)
        return StressResult(
            problem,
            self.solution,
            outcome,
            best.case,
            found_bytes=len(self.found.stress_input.text),
            is_auto=best.stress_input.is_auto,
            disputed_by=tuple(self.disputed_by),
            failing_case=self.failing_case,
        )
