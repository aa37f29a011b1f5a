"""Runs each generator line again, and with other seeds."""

import shlex
import time
from collections import defaultdict
from collections.abc import Iterator

from judge.audit.context import AuditContext
from judge.core.execution.jobs import Generate
from judge.model import Generation
from judge.problems.braces import SEED
from judge.stress.commands import parse_stress_lines, rng_for

_OTHER_SEEDS = ("101", "20202", "3003003")
_STRESS_SCALES = (0.5, 0.6, 0.7)
_CLOCK_TICK_SECONDS = 1
"""A generator that calls srand(time(0)) repeats itself for this long."""


def audit(context: AuditContext) -> None:
    lines = dict(_list_lines(context))
    if not lines:
        context.skip("the problem has no generator")
        return

    def generate(generation: Generation, attempt: int = 1) -> str:
        context.progress.advance()
        job = Generate(generation.generator, generation.args, generation.file, attempt)
        return context.runner.run(job).file

    first = dict(zip(lines, context.runner.map(generate, lines.values()), strict=True))
    if any(generation.generator.protocol != "api" for generation in lines.values()):
        time.sleep(_CLOCK_TICK_SECONDS)
    again = context.runner.map(lambda generation: generate(generation, 2), lines.values())
    second = dict(zip(lines, again, strict=True))
    by_generator = defaultdict(list)
    for line, generation in lines.items():
        # A file of ours holds several generators, so the function's name is added.
        words = shlex.split(line)[: 2 if generation.generator.protocol == "api" else 1]
        by_generator[" ".join(word for word in words if "=" not in word)].append(line)
    read = context.store.read
    for generator, own in by_generator.items():
        if line := next((line for line in own if first[line] != second[line]), ""):
            message = f"{line} gives a different test each time"
            fix = "take all randomness from the seed or from rng, not from the clock or the system"
            example = {"first": read(first[line]), "second": read(second[line])}
            context.report("error", message, fix, **example)
        seeded = [line for line in own if lines[line].seed]
        if seeded and all(
            generate(_with_seed(lines[line], seed)) == first[line]
            for line in seeded
            for seed in _OTHER_SEEDS
        ):
            message = f"{generator} ignores its seed: {seeded[0]} gives one test with any seed"
            fix = "seed the random numbers with that argument, or drop it from the line"
            context.report("warning", message, fix, input=read(first[seeded[0]]))


def _list_lines(context: AuditContext) -> Iterator[tuple[str, Generation]]:
    """Yields those of the tests, and a few that each `stress:` line stands for."""
    for case in context.smallest_first:
        if isinstance(source := case.test.input, Generation):
            # One line may write several tests, each to a file.
            file = f" ({source.file})" if source.file else ""
            yield case.test.origin + file, source
    for template in parse_stress_lines(context.runner, context.problem):
        names_a_seed = any(SEED in word for word in template.source.words)
        for scale in _STRESS_SCALES:
            command = template.choose(rng_for(0, scale), scale)
            seed = str(command.seed) if names_a_seed else ""
            generation = Generation(template.source.generator, command.words[1:], seed)
            yield shlex.join(command.words), generation


def _with_seed(old: Generation, seed: str) -> Generation:
    new = f"seed={seed}" if old.seed.startswith("seed=") else seed
    return Generation(old.generator, tuple(word.replace(old.seed, new) for word in old.args))
