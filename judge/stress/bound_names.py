"""Holds each `--bound` to the validator, which tells its names only as it reads an input."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.core.execution.jobs import Validate
from judge.core.runner import Runner
from judge.errors import JudgeError, UsageError
from judge.model import Digest, GroupBound, Problem, Test
from judge.stress.bounds import spell_bound
from judge.stress.commands import rng_for
from judge.stress.sources import InputSources
from judge.stress.tester import NotValid, StressInput, TooCostly, generate_input

Range = tuple[float, float]

_INPUTS = 40
"""A name may come up in only one kind of query."""
_SIZES = (2, 4, 8, 16)
_SMALL_SCALE = 0.3


def require_known_bounds(
    runner: Runner,
    problem: Problem,
    bounds: Sequence[GroupBound],
    samples: Sequence[Test],
    given: StressInput | None,
) -> None:
    """A misspelled name would hold no input to anything. `problem` is not yet tightened."""
    ranges: dict[str, set[Range]] = defaultdict(set)
    input = None
    for input in _generate_inputs(runner, problem, samples, given):
        for name, own in _read_ranges(runner, problem, input):
            ranges[name].add(own)
        if all(_leaves_a_value(bound, ranges.get(bound.name, set())) for bound in bounds):
            return
    if not input:  # the search will say why none is valid
        return
    for bound in bounds:
        flag = f"--bound {spell_bound(bound)}"
        if bound.name not in ranges:
            names = f"its names are {', '.join(ranges)}"
            hint = names if ranges else 'name it, as in inp.int(1, 100, "n")'
            raise UsageError(f"{flag}: the validator has no bound named {bound.name}", hint=hint)
        # A range that differs from input to input may yet meet the bound in another.
        if len(own_ranges := ranges[bound.name]) == 1 and not _leaves_a_value(bound, own_ranges):
            ((low, high),) = own_ranges
            allowed = f"{low:.15g} to {high:.15g}"
            raise UsageError(f"{flag} leaves no value: the validator allows {allowed}")


def _generate_inputs(
    runner: Runner, problem: Problem, samples: Sequence[Test], given: StressInput | None
) -> Iterator[Digest]:
    if given:
        yield runner.store.add(given.text)
    sources = InputSources(runner, problem, samples)
    yield from sources.list_known_inputs()
    templates = sources.list_templates()
    for turn in range(_INPUTS):
        template, rng = templates[turn % len(templates)], rng_for(0, "bounds", turn)
        command = template.choose(rng, _SMALL_SCALE)
        if template.schedule:
            command = command.with_sizes(rng.choice(_SIZES))
        with suppress(NotValid, TooCostly):
            yield runner.store.add(generate_input(runner, command).text)


def _read_ranges(runner: Runner, problem: Problem, input: Digest) -> Iterator[tuple[str, Range]]:
    for validator in problem.own_validators:
        with suppress(JudgeError):  # an `assert` in the validator, as a rule
            for name, bound in runner.run(Validate(validator, input)).bounds.items():
                low = -math.inf if bound.low is None else bound.low
                yield name, (low, math.inf if bound.high is None else bound.high)


def _leaves_a_value(bound: GroupBound, ranges: set[Range]) -> bool:
    least, most = float(bound.low or "-inf"), float(bound.high)
    return any(least <= high and low <= most for low, high in ranges)
