"""Runs each generator line again, and with other seeds."""

import shlex
import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.core.execution.jobs import Generate
from judge.model import Generation
from judge.problems.braces import SEED
from judge.stress.commands import parse_stress_lines, rng_for

_OTHER_SEEDS = ("101", "20202", "3003003")
_STRESS_SCALES = (0.5, 0.6, 0.7)
_CLOCK_TICK_SECONDS = 1
"""A generator that calls srand(time(0)) repeats itself for this long."""


class _Command(NamedTuple):
    text: str
    generation: Generation

    @property
    def generator(self) -> str:
        """Names the generator. A file of ours holds several, so the function's name is added."""
        length = 2 if self.generation.generator.protocol == "api" else 1
        return " ".join(word for word in shlex.split(self.text)[:length] if "=" not in word)


def audit(context: AuditContext) -> Iterator[Finding]:
    commands = [*_commands_of_tests(context), *_commands_of_stress_lines(context)]
    if not commands:
        context.skip("the problem has no generator")
        return

    def generate(generation: Generation, attempt: int = 1) -> str:
        context.progress.advance()
        job = Generate(generation.generator, generation.args, generation.file, attempt)
        return context.runner.run(job).file

    first_files = context.runner.map(lambda command: generate(command.generation), commands)
    if any(command.generation.generator.protocol != "api" for command in commands):
        time.sleep(_CLOCK_TICK_SECONDS)
    second_files = context.runner.map(lambda command: generate(command.generation, 2), commands)
    nondeterministic = set()
    for command, first, second in zip(commands, first_files, second_files, strict=True):
        if first != second and command.generator not in nondeterministic:
            nondeterministic.add(command.generator)
            yield context.make_finding(
                "error",
                f"{command.text} gives a different test each time",
                "take all randomness from the seed or from rng, never from the clock or the system",
                first=context.store.read(first),
                second=context.store.read(second),
            )
    seeded: dict[str, list[tuple[_Command, str]]] = {}
    for command, first in zip(commands, first_files, strict=True):
        if command.generation.seed:
            seeded.setdefault(command.generator, []).append((command, first))
    for generator, runs in seeded.items():
        ignores_seed = all(
            generate(_with_seed(command.generation, seed)) == first
            for command, first in runs
            for seed in _OTHER_SEEDS
        )
        if ignores_seed:
            command, first = runs[0]
            yield context.make_finding(
                "warning",
                f"{generator} ignores its seed: {command.text} gives one test with any seed",
                "seed the random numbers with that argument, or drop it from the line",
                input=context.store.read(first),
            )


def _commands_of_tests(context: AuditContext) -> Iterator[_Command]:
    for case in context.smallest_first:
        if isinstance(case.test.input, Generation):
            yield _Command(case.test.origin, case.test.input)


def _commands_of_stress_lines(context: AuditContext) -> Iterator[_Command]:
    if not context.problem.stress:
        return
    for template in parse_stress_lines(context.runner, context.problem):
        names_a_seed = any(SEED in word for word in template.source.words)
        for scale in _STRESS_SCALES:
            command = template.choose(rng_for(0, scale), scale)
            seed = str(command.seed) if names_a_seed else ""
            generation = Generation(template.source.generator, command.words[1:], seed)
            yield _Command(shlex.join(command.words), generation)


def _with_seed(old: Generation, seed: str) -> Generation:
    new = f"seed={seed}" if old.seed.startswith("seed=") else seed
    return Generation(old.generator, tuple(word.replace(old.seed, new) for word in old.args))
