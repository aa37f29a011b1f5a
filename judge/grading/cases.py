"""From a problem's tests to validated inputs with answers."""

from collections.abc import Iterator
from contextlib import contextmanager

from judge.engines.engine import Engine
from judge.errors import Error, JudgeError, UsageError
from judge.execution.jobs import Generate, Solve, Validate
from judge.execution.solving import reference_fault
from judge.model import (
    MIB,
    NO_CHECKER,
    Case,
    Digest,
    Generation,
    Limits,
    Problem,
    Program,
    Progress,
    Test,
    Verdict,
)


def build_cases(engine: Engine, problem: Problem, progress: Progress) -> tuple[Case, ...]:
    progress.begin(f"{problem.id}: building tests", len(problem.tests))

    def build(test: Test) -> Case:
        with blaming(test):
            case = build_case(engine, problem, test)
        progress.advance(note=test.name)
        return case

    return tuple(engine.each(build, problem.tests))


def build_case(engine: Engine, problem: Problem, test: Test) -> Case:
    problem, source = problem.for_test(test), test.input
    input = (
        engine.run(Generate(source.generator, source.args, source.file)).file
        if isinstance(source, Generation)
        else source
    )
    if fault := fault_of(engine, problem, input):
        raise JudgeError(f"the input is not valid: {fault}")
    return Case(test, input, test.answer or answer_to(engine, problem, input))


def fault_of(engine: Engine, problem: Problem, input: Digest) -> str:
    """The first validator's objection, if any has one."""
    faults = (engine.run(Validate(validator, input)).fault for validator in problem.validators)
    return next(filter(None, faults), "")


def answer_to(engine: Engine, problem: Problem, input: Digest) -> Digest:
    """Tried under the problem's limits first, so that this run can be its judged run too."""
    if problem.checker == NO_CHECKER:
        return engine.store.add(b"")
    program = main_program(problem)
    for limits in (problem.limits_for(program.language), answering_limits(problem)):
        outcome = engine.run(Solve(program, limits, problem.io, input, problem.interactor))
        if outcome.verdict == Verdict.AC and outcome.output:
            return outcome.output
    raise JudgeError(reference_fault(outcome), detail=outcome.stderr)


def main_program(problem: Problem) -> Program:
    if not problem.main or not problem.main.program:
        raise UsageError(
            "there is no answer, and no main solution to write it",
            hint="mark one under solutions:, as in `solve.py: main`",
        )
    return problem.main.program


def answering_limits(problem: Problem) -> Limits:
    """A main solution that is over the problem's limits can still write the answers."""
    return Limits(problem.generating_ms, max(4096 * MIB, problem.limits.memory_bytes), 512 * MIB)


@contextmanager
def blaming(test: Test) -> Iterator[None]:
    """Says which test an error is about."""
    try:
        yield
    except Error as error:
        message = f"test {test.name}: {error.message}"
        raise type(error)(message, error.place or test.place, error.hint, error.detail) from None
