"""Runs a solution on an input of its author's own. Nothing checks the output."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.engines.mapping import MappingWork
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


def start_trial(
    runner: Runner, problem: Problem, solution: Solution, input: bytes, priority: int
) -> Future[TrialResult]:
    pending: Future[TrialResult] = Future()

    def settle() -> None:
        try:
            pending.set_result(work.results()[0])
        except BaseException as error:
            pending.set_exception(error)

    work = MappingWork(partial(_run, runner, problem, solution), [input], settle, priority)
    runner.engine.queue.add(work)
    return pending


def _run(runner: Runner, problem: Problem, solution: Solution, input: bytes) -> TrialResult:
    refusal, build = compile_solution(runner, solution)
    if refusal:
        return TrialResult(refusal, compiler_output=build.log)
    assert solution.program
    problem = replace(problem, limits=replace(problem.limits, output_bytes=MAX_OUTPUT_BYTES))
    outcome = run_unchecked(runner, problem, solution.program, runner.store.add(input))
    output = runner.store.read(outcome.output) if outcome.output else b""
    return TrialResult(outcome, output, build.log)
