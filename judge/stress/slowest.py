"""Looks for the input on which each suspect takes longest."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from judge.generators.rng import Rng
from judge.model import Outcome, Program, Verdict
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.tester import NotValid, OutsideGroup, StressInput, Tester, generate_input

_TURNS_OF_A_LINE = 4


class Timed(NamedTuple):
    stress_input: StressInput
    outcome: Outcome


class SlowestSearch:
    """Tries each shape and line at the largest sizes, and then varies the slowest so far."""

    def __init__(self, tester: Tester, suspects: Mapping[int, Program]) -> None:
        self.runs = 0
        self.refusals: list[str] = []
        self.slowest: dict[int, Timed] = {}
        """By the suspect's number. One that has crashed or passed a limit is tried no further."""
        self._tester = tester
        self._suspects = suspects
        self._lock = threading.Lock()

    def run(
        self, templates: Sequence[CommandTemplate], seed: int, runs: int | None, seconds: float
    ) -> None:
        deadline = time.monotonic() + seconds

        def should_continue(_: object) -> bool:
            return bool(self._list_open_suspects()) and time.monotonic() < deadline

        commands = islice(self._draw_commands(templates, seed), runs)
        self._tester.runner.map(self._try_input, takewhile(should_continue, commands))

    def _draw_commands(
        self, templates: Sequence[CommandTemplate], seed: int
    ) -> Iterator[GeneratorCommand]:
        first_round = list_first_round(templates, seed)
        yield from first_round
        for index in count():
            rng = rng_for(seed, "slowest", index)
            with self._lock:
                leaders = [timed.stress_input.command for timed in self.slowest.values()]
            if leaders and rng.chance(0.7) and (leader := rng.choice(leaders)):
                yield _vary(leader, rng)
            else:
                yield rng.choice(templates).choose(rng, 1)

    def _list_open_suspects(self) -> list[int]:
        with self._lock:
            failed = {
                number
                for number, timed in self.slowest.items()
                if timed.outcome.verdict != Verdict.AC
            }
        return [number for number in self._suspects if number not in failed]

    def _try_input(self, command: GeneratorCommand) -> None:
        tester, numbers = self._tester, self._list_open_suspects()
        try:
            stress_input = generate_input(tester.runner, command)
            outcomes = tester.time_suspects(
                stress_input, [self._suspects[number] for number in numbers]
            )
        except (NotValid, OutsideGroup) as refusal:
            self.refusals.append(refusal.message)
            return
        for number, outcome in zip(numbers, outcomes, strict=True):
            self._record(number, Timed(stress_input, outcome))
        with self._lock:
            self.runs += 1
        tester.runner.progress.advance(note=stress_input.origin)

    def _record(self, number: int, timed: Timed) -> None:
        """A lead must hold on a second run, or the noisiest run would win."""
        if (leader := self.slowest.get(number)) and _rank(timed) <= _rank(leader):
            return
        case = self._tester.make_case(timed.stress_input, None)
        again = timed._replace(outcome=self._tester.solve_again(self._suspects[number], case))
        timed = min(timed, again, key=_rank)
        with self._lock:
            self.slowest[number] = max(self.slowest.get(number, timed), timed, key=_rank)


def list_first_round(templates: Sequence[CommandTemplate], seed: int) -> list[GeneratorCommand]:
    """Returns each large shape of the validator's, and a few draws of each line, in turns."""
    rounds: list[tuple[int, GeneratorCommand]] = []
    for number, template in enumerate(templates):
        schedule = template.schedule
        for turn in range(len(schedule.survey.shapes) if schedule else _TURNS_OF_A_LINE):
            rng = rng_for(seed, number, turn)
            command = (
                template.take_turn(schedule.choose_large_turn(turn), rng)
                if schedule
                else template.choose(rng, 1)
            )
            rounds.append((turn, command))
    return [command for _, command in sorted(rounds, key=lambda pair: pair[0])]


def _vary(command: GeneratorCommand, rng: Rng) -> GeneratorCommand:
    """Takes a new seed, and often another value for one argument: a range need not be a size."""
    variables = command.template.variables
    if variables and not command.template.schedule and rng.chance(0.7):
        position = rng.int(0, len(variables) - 1)
        command = command.with_choice(
            position, variables[position]._replace(is_size=False).choose(rng, 1)
        )
    return command.with_new_seed(rng)


def _rank(timed: Timed) -> tuple[bool, float]:
    return timed.outcome.verdict != Verdict.AC, timed.outcome.cpu_ms
