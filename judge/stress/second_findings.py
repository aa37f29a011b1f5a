"""Looks for the other fault of a solution that is both slow and wrong."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from judge.core.execution.jobs import Contender, TryInputResult
from judge.model import Limits, Program, Verdict
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.search import Search, follow_auto_lines
from judge.stress.tester import SLOW, StressInput, Tester

_MAX_ROWS = 50_000
"""More would take too long to make, and so many are enough to stop a quadratic solution."""


class WrongnessTester(Tester):
    """Its suspects are known to be slow, so it gives them little time, and minds no timeout."""

    def measure_wait(self, result: TryInputResult) -> float:
        """An input is of use if any suspect can finish it."""
        times = [outcome.cpu_ms for outcome in result.outcomes if outcome.verdict not in SLOW]
        for_the_answer = super().measure_wait(result) if self.reference else 0
        return max(for_the_answer, min(times, default=math.inf))

    def _is_sought(self, verdict: Verdict) -> bool:
        return verdict not in (Verdict.AC, *SLOW)

    def _choose_limits(self, suspect: Program) -> Limits:
        limits = super()._choose_limits(suspect)
        return replace(limits, time_ms=min(limits.time_ms, self._patience_ms))


class WrongnessSearch(Search):
    max_runs, max_seconds = 400, 10.0
    has_slow_suspects = True


class SlownessTester(Tester):
    """Its suspects are known to be wrong, so it needs no answers."""

    def _is_sought(self, verdict: Verdict) -> bool:
        return verdict in SLOW

    def _choose_reference(self, stress_input: StressInput) -> Contender | None:
        return None


class SlownessSearch(Search):
    """Its seconds are for making the largest inputs. A run on one is never cut short."""

    max_runs, max_seconds = 2, 0.7
    interrupts_generators = True

    def plan_rounds(
        self,
        templates: Sequence[CommandTemplate],
        seed: int,
        ramp: int,
        auto_lines: Sequence[Sequence[str]],
    ) -> Iterator[Iterable[GeneratorCommand]]:
        commands = [
            _choose_large(templates[turn % len(templates)], seed, turn)
            for turn in range(self.max_runs)
        ]
        yield follow_auto_lines(commands, auto_lines)


def _choose_large(template: CommandTemplate, seed: int, turn: int) -> GeneratorCommand:
    command = template.choose_largest(rng_for(seed, "largest", turn), turn)
    if not template.schedule or (rows := template.schedule.survey.rows) <= _MAX_ROWS:
        return command
    return command.with_sizes(command.size * _MAX_ROWS // rows)
