"""Derives the time limit of a package that states none."""

import math

from msgspec.structs import replace

from judge.engines.engine import Engine
from judge.errors import UsageError
from judge.grading.cases import build_cases
from judge.grading.judging import compiled, timed_run
from judge.model import Problem, Program, Progress, Solution, Verdict


def with_time_limit(engine: Engine, problem: Problem, progress: Progress) -> Problem:
    if not (timing := problem.timing):
        return problem
    cases = build_cases(engine, replace(problem, tests=timing.tests), progress)
    progress.begin(f"{problem.id}: finding the time limit", len(cases) * len(timing.programs))

    def times(program: Program) -> list[float]:
        """One that runs away even now tells nothing."""
        found: list[float] = []
        for case in () if compiled(engine, Solution("", "", program))[0] else cases:
            progress.advance(note=case.test.name)
            if (outcome := timed_run(engine, problem, program, case)).verdict == Verdict.TLE:
                return []
            found.append(outcome.cpu_ms)
        return found

    if not (measured := [ms for each in engine.each(times, timing.programs) for ms in each]):
        raise UsageError(
            f"{problem.id} states no time limit, and no accepted submission runs here to tell one",
            hint="give it with --time",
        )
    steps = max(1, math.ceil(max(measured) * timing.multiplier / timing.resolution_ms))
    return replace(problem, limits=replace(problem.limits, time_ms=steps * timing.resolution_ms))
