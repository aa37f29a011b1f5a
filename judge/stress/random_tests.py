"""Builds tests, with their answers, from fresh stress inputs."""

from itertools import islice

from judge.core.judging.cases import build_case, name_test_in_errors, validate_input
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.model import Case, Problem, Test
from judge.stress.commands import GeneratorCommand, generate_growing, rng_for
from judge.stress.sources import InputSources, choose_validators
from judge.stress.tester import NotValid, generate_input

_TRIES_FOR_A_NEW_ONE = 6
_TRIES_FOR_A_VALID_ONE = 40


def build_random_cases(runner: Runner, problem: Problem, count: int, seed: int) -> list[Case]:
    """Sizes grow to the largest, which the last test has. Repeats are generated again, larger."""
    runner.progress.begin(f"{problem.id}: building tests", count)
    problem = choose_validators(problem)
    templates = InputSources(runner, problem).list_templates()
    pending = dict(enumerate(islice(generate_growing(templates, seed, count), count)))
    tests: dict[int, Test] = {}
    seen = set()

    def generate_test(numbered: tuple[int, GeneratorCommand]) -> Test:
        """What is generated from the validator may not be valid, and is then generated again."""
        index, command = numbered
        for attempt in range(_TRIES_FOR_A_VALID_ONE):
            try:
                return make_test(index, command)
            except NotValid as error:
                refusal = error.message
            scale = (1 - attempt / _TRIES_FOR_A_VALID_ONE) * (index + 1) / count
            command = command.template.choose(rng_for(seed, index, "valid", attempt), scale)
        message = f"no input passes the validator, of {_TRIES_FOR_A_VALID_ONE} generated"
        raise UsageError(message, hint="add a stress: line to the spec", detail=refusal)

    def make_test(index: int, command: GeneratorCommand) -> Test:
        stress_input = generate_input(runner, command)
        name = f"random-{index + 1:0{len(str(count))}}"
        digest = runner.store.add(stress_input.text)
        if stress_input.is_auto and (fault := validate_input(runner, problem, digest)):
            raise NotValid(fault)
        return Test(name, digest, None, stress_input.origin, stress_input.place)

    def build(test: Test) -> Case:
        with name_test_in_errors(test):
            case = build_case(runner, problem, test)
        runner.progress.advance(note=test.origin)
        return case

    for attempt in range(1, _TRIES_FOR_A_NEW_ONE + 1):
        tests |= zip(pending, runner.map(generate_test, pending.items()), strict=True)
        for index in sorted(pending, reverse=True):
            command = pending.pop(index)
            if tests[index].input in seen:
                scale = min(0.999, index / count + attempt / _TRIES_FOR_A_NEW_ONE)
                pending[index] = command.template.choose(rng_for(seed, index, attempt), scale)
            seen.add(tests[index].input)
    return runner.map(build, tests.values())
