"""Runs a solution on an input of its author's own. Nothing checks the output."""

from concurrent.futures import Future
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.engines.steps import Step, Work
from judge.core.judging.outcomes import compile_solution
from judge.core.judging.unanswered import run_unchecked
from judge.core.runner import Runner
from judge.model import MIB, Outcome, Problem, Solution

MAX_OUTPUT_BYTES = MIB
"""The store keeps the output, so a problem's own limit would let trials fill the disk."""


class TrialResult(NamedTuple):
    outcome: Outcome
    """AC means only that the program ended well."""
    output: bytes = b""
    compiler_output: str = ""


class TrialWork(Work):
    def __init__(
        self, runner: Runner, problem: Problem, solution: Solution, input: bytes, priority: int
    ) -> None:
        self.priority = priority
        self.pending: Future[TrialResult] = Future()
        self._runner = runner
        self._problem = replace(
            problem, limits=replace(problem.limits, output_bytes=MAX_OUTPUT_BYTES)
        )
        self._solution = solution
        self._input = input
        self._step: Step | None = Step(self._run, priority)
        self._result: TrialResult | None = None
        self._error: BaseException | None = None

    def next_step(self) -> Step | None:
        step, self._step = self._step, None
        return None if self._error else step

    def step_ended(self, step: Step, error: BaseException | None) -> None:
        self._error = self._error or error

    def abort(self, error: BaseException) -> None:
        self._error = error

    def finish(self) -> None:
        if self._result:
            self.pending.set_result(self._result)
        else:
            self.pending.set_exception(self._error)

    def _run(self) -> None:
        runner, program = self._runner, self._solution.program
        refusal, build = compile_solution(runner, self._solution)
        if refusal:
            self._result = TrialResult(refusal, compiler_output=build.log)
            return
        assert program
        outcome = run_unchecked(runner, self._problem, program, runner.store.add(self._input))
        output = runner.store.read(outcome.output) if outcome.output else b""
        self._result = TrialResult(outcome, output, build.log)
