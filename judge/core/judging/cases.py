"""Builds a problem's tests: validated inputs with their answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from judge.core.execution.jobs import Generate, Solve, Validate
from judge.core.execution.verdicts import describe_reference_failure
from judge.core.runner import Runner
from judge.errors import (
    Error,
    JudgeError,
    MachineBusy,
    MissingToolchain,
    UsageError,
    suggest_spelling,
)
from judge.model import (
    MIB,
    OUTPUTS,
    Case,
    Digest,
    Generation,
    Limits,
    Outcome,
    Problem,
    Program,
    Test,
    Verdict,
)


def build_cases(runner: Runner, problem: Problem) -> tuple[Case, ...]:
    runner.progress.begin(f"{problem.id}: building tests", len(problem.tests))

    def build(test: Test) -> Case:
        with name_test_in_errors(test):
            case = build_case(runner, problem, test)
        runner.progress.advance(note=test.name)
        return case

    # Handing a test to another thread takes longer than building one that needs no program.
    if any(_needs_programs(problem, test) for test in problem.tests):
        cases = tuple(runner.map(build, problem.tests))
    else:
        cases = tuple(map(build, problem.tests))
    _require_named_bounds(runner, problem, cases)
    return cases


def _needs_programs(problem: Problem, test: Test) -> bool:
    is_checked = problem.for_test(test).validators or test.held_to or problem.function
    return bool(test.is_generated or not test.answer or is_checked)


def build_case(runner: Runner, problem: Problem, test: Test) -> Case:
    problem, source = problem.for_test(test), test.input
    answer = test.answer
    if isinstance(source, Generation):
        job = Generate(source.generator, source.args, source.file, gives_answer=source.gives_answer)
        generated = runner.run(job)
        input, answer = generated.file, answer or generated.answer
    else:
        input = source
    for group, rules in _list_rules(problem, test):
        if fault := validate_input(runner, rules, input):
            where = f" in the group {group}" if group else ""
            raise JudgeError(f"the input is not valid{where}: {fault}")
    answer = answer or compute_answer(runner, problem, input, test.name)
    return Case(test, input, answer, _find_key_types(runner, problem, input, answer))


def _find_key_types(runner: Runner, problem: Problem, input: Digest, answer: Digest) -> str | None:
    """The answer is JSON, which has lost them."""
    if not problem.function or not problem.main or b"{" not in runner.store.read(answer):
        return None
    try:
        return _solve_with_main(runner, problem, input).key_types
    except MissingToolchain:
        return None


def _list_rules(problem: Problem, test: Test) -> list[tuple[str, Problem]]:
    """Returns the problem within each group that has rules for the test, or else as it is."""
    return [(group, problem.within_group(group)) for group in test.held_to] or [("", problem)]


def _require_named_bounds(runner: Runner, problem: Problem, cases: Sequence[Case]) -> None:
    """A bound whose name is misspelled would hold no test to anything."""
    bounds = [(group, bound) for group in problem.groups for bound in group.bounds]
    built = {case.test.name for case in cases}
    if not bounds or not all(built.issuperset(group.tests) for group in problem.groups):
        return  # a name may come up only in the tests that were left out

    def list_names(case: Case) -> list[tuple[Program, str]]:
        return [
            (validator.program, name)
            for _, rules in _list_rules(problem, case.test)
            for validator in rules.validators
            for name in runner.run(Validate(validator, case.input)).bounds
        ]

    named = [pair for pairs in runner.map(list_names, cases) for pair in pairs]
    for group, bound in bounds:
        own = [validator.program for validator in group.validators]
        names = dict.fromkeys(name for program, name in named if program in own)
        if bound.name not in names:
            hint = suggest_spelling(bound.name, names) or 'name it, as in inp.int(1, 100, "n")'
            message = f"the group {group.name} bounds {bound.name}, which the validator never names"
            raise UsageError(message, bound.place, hint)


def validate_input(runner: Runner, problem: Problem, input: Digest) -> str:
    """Returns the first validator's objection, if any has one."""
    if problem.function and (fault := _check_arguments(runner.store.read(input))):
        return fault
    faults = (runner.run(Validate(validator, input)).fault for validator in problem.validators)
    return next(filter(None, faults), "")


def ask_validators(runner: Runner, problem: Problem, text: bytes) -> str:
    """Returns their objection to an odd input, or "". A crash is one, such as a failed `assert`."""
    try:
        return validate_input(runner, problem, runner.store.add(text))
    except MachineBusy:
        raise
    except JudgeError as error:
        return error.message


def _check_arguments(input: bytes) -> str:
    try:
        msgspec.json.decode(input, type=list[msgspec.Raw])
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        return f'a function\'s test is a JSON list of arguments, such as ["level"]: {error}'
    return ""


def compute_answer(runner: Runner, problem: Problem, input: Digest, name: str = "") -> Digest:
    if not problem.task.needs_answers or (problem.objective and not problem.main):
        return runner.store.add(b"")
    program = main_program(problem)
    if program.language == OUTPUTS:
        if not (output := dict(program.files).get(name)):
            raise UsageError("there is no answer, and the main solution holds no output for it")
        return output
    outcome = _solve_with_main(runner, problem, input)
    if outcome.verdict == Verdict.AC and outcome.output:
        return outcome.output
    hint = ""
    if problem.function and "TypeError" in outcome.stderr:
        hint = "a test lists the arguments, so one that is itself a list is written [[1, 2, 4]]"
    raise JudgeError(describe_reference_failure(outcome), hint=hint, detail=outcome.stderr)


def _solve_with_main(runner: Runner, problem: Problem, input: Digest) -> Outcome:
    """The problem's own limits are tried first, so that this can be the judged run too."""
    program = main_program(problem)
    for limits in (problem.limits_for(program.language), answering_limits(problem)):
        outcome = runner.run(Solve(program, limits, problem.task.for_solving(), input))
        if outcome.verdict == Verdict.AC:
            break
    return outcome


def main_program(
    problem: Problem, lack: str = "there is no answer, and no main solution to write it"
) -> Program:
    if not problem.main or not problem.main.program:
        raise UsageError(lack, hint="mark one under solutions:, as in `solve.py: main`")
    return problem.main.program


def answering_limits(problem: Problem) -> Limits:
    """A main solution that is over the problem's limits can still write the answers."""
    return Limits(problem.generating_ms, max(4096 * MIB, problem.limits.memory_bytes), 512 * MIB)


@contextmanager
def name_test_in_errors(test: Test) -> Iterator[None]:
    """Says which test an error is about."""
    try:
        yield
    except Error as error:
        message = f"test {test.name}: {error.message}"
        raise type(error)(message, error.place or test.place, error.hint, error.detail) from None
