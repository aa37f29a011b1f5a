"""Looks for the input on which each suspect takes longest."""

import threading
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

from judge.generators.rng import Rng
from judge.model import Outcome, Verdict
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.suspect import Suspect
from judge.stress.tester import Failure, NotValid, OutsideGroup, StressInput, Tester, generate_input

_TURNS_OF_A_LINE = 4


class SlowestSearch:
    """Tries each shape and line at the largest sizes, and then varies the slowest so far."""

    def __init__(self, tester: Tester, suspects: Sequence[Suspect]) -> None:
        self.runs = 0
        self.refusals: list[str] = []
        self._tester = tester
        self._suspects = suspects
        self._lock = threading.Lock()

    def run(
        self, templates: Sequence[CommandTemplate], seed: int, runs: int | None, seconds: float
    ) -> None:
        deadline = time.monotonic() + seconds

        def should_continue(_: object) -> bool:
            return bool(self._list_open_suspects()) and time.monotonic() < deadline

        commands = islice(self._generate_commands(templates, seed), runs)
        self._tester.runner.map(self._try_input, takewhile(should_continue, commands))

    def _generate_commands(
        self, templates: Sequence[CommandTemplate], seed: int
    ) -> Iterator[GeneratorCommand]:
        first_round = _list_first_round(templates, seed)
        yield from first_round
        for index in count():
            rng = rng_for(seed, "slowest", index)
            leaders = [one.found.stress_input.command for one in self._suspects if one.found]
            if leaders and rng.chance(0.7) and (leader := rng.choice(leaders)):
                yield _vary(leader, rng)
            else:
                yield rng.choice(templates).choose(rng, 1)

    def _list_open_suspects(self) -> list[Suspect]:
        """One that has crashed or passed a limit is tried no further."""
        return [
            suspect
            for suspect in self._suspects
            if not suspect.found or suspect.found.outcome.verdict == Verdict.AC
        ]

    def _try_input(self, command: GeneratorCommand) -> None:
        tester, suspects = self._tester, self._list_open_suspects()
        try:
            stress_input = generate_input(tester.runner, command)
            outcomes = tester.time_suspects(stress_input, [one.program for one in suspects])
        except (NotValid, OutsideGroup) as refusal:
            self.refusals.append(refusal.message)
            return
        for suspect, outcome in zip(suspects, outcomes, strict=True):
            if _is_slower(outcome, suspect):
                self._confirm_lead(suspect, stress_input, outcome)
        with self._lock:
            self.runs += 1
        tester.runner.progress.advance(note=stress_input.origin)

    def _confirm_lead(self, suspect: Suspect, stress_input: StressInput, outcome: Outcome) -> None:
        """A lead must hold on a second run, or the noisiest run would win."""
        case = self._tester.make_case(stress_input, None, "slow")
        outcome = min(outcome, self._tester.solve_again(suspect.program, case), key=_rank)
        with self._lock:
            if _is_slower(outcome, suspect):
                suspect.found = Failure(stress_input, case, outcome)


def _list_first_round(templates: Sequence[CommandTemplate], seed: int) -> list[GeneratorCommand]:
    """Returns each large shape of the validator's, and a few commands of each line, in turns."""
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


def _is_slower(outcome: Outcome, suspect: Suspect) -> bool:
    return not suspect.found or _rank(outcome) > _rank(suspect.found.outcome)


def _rank(outcome: Outcome) -> tuple[bool, float]:
    return outcome.verdict != Verdict.AC, outcome.cpu_ms
