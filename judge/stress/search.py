"""Looks for the first input, in the seed's own order, on which each suspect fails."""

import math
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, cycle, islice, takewhile
from typing import NamedTuple

from judge.errors import Cancelled, Error, JudgeError
from judge.stress.commands import CommandTemplate, GeneratorCommand, generate_commands, rng_for
from judge.stress.learning.corpus import Corpus
from judge.stress.learning.observing import LARGE_BYTES, Observation, Observer
from judge.stress.learning.reach import Reach, Scouts
from judge.stress.suspect import Suspect
from judge.stress.tester import (
    NotValid,
    OutsideGroup,
    ProblemFault,
    StressInput,
    Tester,
    TooCostly,
    generate_input,
)

_SUSPECTS_AT_ONCE = 16
_BLIND_INPUTS = 100
"""Most faults show among these, before any probe has to be compiled."""
_ROUND = 96
_MAX_SOURCES = 4


class InputTrial(NamedTuple):
    command: GeneratorCommand | None
    refusal: str = ""
    """Why the input was passed over, or is smaller than it should be."""
    text_hash: int | None = None
    """None if it was passed over."""
    size: int = 0
    is_too_costly: bool = False

    @property
    def is_largest(self) -> bool:
        """Whether the validator was asked for its largest sizes."""
        return bool(self.command and self.command.is_largest_auto)

    @property
    def is_variation(self) -> bool:
        return bool(self.command and self.command.with_values(0).changes)


class Search:
    """Inputs finish in any order, but the earliest counts, so -j changes nothing.

    For that reason it learns only between rounds, and from the inputs in their order.
    """

    has_slow_suspects = False
    """Whether they have passed a limit before, so that only inputs they can finish are of use."""
    interrupts_generators = False
    """Whether the deadline cuts short a generator of the problem's, as it does the validator."""

    def __init__(self, tester: Tester, suspects: Sequence[Suspect], skips_faults: bool) -> None:
        """With `skips_faults`, an input from the validator on which the problem's programs fail is
        passed over, and ends the search only if nothing else is found."""
        self._tester = tester
        self._suspects = suspects
        self._skips_faults = skips_faults
        self._deadline = math.inf
        self._trials: dict[int, InputTrial] = {}
        self._faults: dict[int, ProblemFault] = {}
        self.reach: Reach | None = None
        """There is one only if some inputs from the validator may take too long to answer."""
        self._scouts: set[int] = set()
        self._waits_ms: dict[int | None, float] = {}
        """How long each answer took, by the hash of the text."""
        self._observer: Observer | None = None
        self._observations: dict[int | None, Observation] = {}
        """Those of the present round, by the hash of the text."""
        self._lock = threading.Lock()

    @property
    def trials(self) -> list[InputTrial]:
        return [self._trials[at] for at in range(self._count_needed()) if at not in self._scouts]

    @property
    def runs(self) -> int:
        return sum(trial.text_hash is not None for trial in self.trials)

    @property
    def refusals(self) -> list[str]:
        """Returns, for each input that was not valid, why. Its own variations do not count."""
        refused = (trial for trial in self.trials if trial.text_hash is None)
        return [
            trial.refusal
            for trial in refused
            if not (trial.is_too_costly or (self._observer and trial.is_variation))
        ]

    @property
    def first_fault(self) -> ProblemFault | None:
        """Returns the earliest fault that the search went on from."""
        first = min(self._faults, default=-1)
        return self._faults.get(first) if self.list_open(first) else None

    def run(
        self, rounds: Iterable[Iterable[GeneratorCommand]], runs: int | None, seconds: float
    ) -> None:
        self._deadline = time.monotonic() + seconds

        def is_needed(index: int) -> bool:
            is_wanted = runs is None or index < runs + len(self._scouts)
            return is_wanted and bool(self.list_open(index)) and time.monotonic() < self._deadline

        try:
            for commands in rounds:
                start = len(self._trials)
                if isinstance(commands, Scouts):
                    self._scouts.update(range(start, start + len(commands)))
                numbered = enumerate(commands, start)
                needed = takewhile(lambda pair: is_needed(pair[0]), numbered)
                self._tester.runner.map(self._try_command, needed)
                if not is_needed(len(self._trials)):
                    break
        except Error:
            if self.list_open(self._count_needed()):  # or else one core would not have come so far
                raise
        if self.first_fault and not any(suspect.found for suspect in self._suspects):
            raise self.first_fault

    def plan_rounds(
        self,
        templates: Sequence[CommandTemplate],
        seed: int,
        ramp: int,
        auto_lines: Sequence[Sequence[str]],
    ) -> Iterator[Iterable[GeneratorCommand]]:
        """After the first round, every other input is a variation of one that did something new."""
        commands = generate_commands(templates, seed, ramp)
        auto = next((template for template in templates if template.schedule), None)
        if auto_lines or not (auto and auto.schedule):
            yield follow_auto_lines(commands, auto_lines)
            return
        if self._tester.has_brute_force or self.has_slow_suspects:
            self.reach = Reach(auto, seed, self._list_waits, self.has_slow_suspects)
        yield from self._keep_within_reach(list(islice(commands, _BLIND_INPUTS)))
        observer = self._observer = self._make_observer(auto)
        corpus = Corpus(auto, observer)
        while True:
            start, mixed = len(self._trials), []
            for index in range(start, start + _ROUND):
                rng = rng_for(seed, "learning", index)
                is_large = index // 2 % auto.schedule.spacing == 0
                propose = corpus.propose_large if is_large else corpus.propose_small
                mixed.append((index % 2 and propose(rng)) or next(commands))
            yield from self._keep_within_reach(mixed)
            for index in range(start, len(self._trials)):
                trial = self._trials[index]
                if trial.command and (observation := self._observations.get(trial.text_hash)):
                    corpus.learn(trial.command, observation)
            self._observations.clear()

    def list_open(self, index: float) -> list[Suspect]:
        """Returns those that can run, and that no input before this one has broken."""
        return [one for one in self._suspects if not one.refusal and one.found_index >= index]

    def try_input(self, index: int, stress_input: StressInput) -> None:
        text = stress_input.text
        self._try_suspects(index, stress_input)
        trial = InputTrial(stress_input.command, stress_input.refusal, hash(text), len(text))
        self._trials[index] = trial
        self._tester.runner.progress.advance(note=stress_input.origin)

    def _count_needed(self) -> int:
        """Leaves out the inputs that other cores made past the last failure, or past an error."""
        return next(at for at in count() if not (at in self._trials and self.list_open(at)))

    def _keep_within_reach(
        self, commands: list[GeneratorCommand]
    ) -> Iterable[list[GeneratorCommand]]:
        return self.reach.plan_rounds(commands) if self.reach else [commands]

    def _list_waits(self, count: int) -> list[float | None]:
        """Returns those of the last so many inputs, with None for one that was passed over."""
        end = len(self._trials)
        return [self._waits_ms.get(self._trials[at].text_hash) for at in range(end - count, end)]

    def _make_observer(self, auto: CommandTemplate) -> Observer:
        tester, suspects = self._tester, self.list_open(math.inf)
        programs = [(suspect.solution.name, suspect.program) for suspect in suspects]
        if tester.reference and not tester.has_brute_force:
            programs.insert(1, ("the reference", tester.reference))
        format_tool = auto.source.generator
        return Observer(tester.runner, tester.problem, format_tool, programs[:_MAX_SOURCES])

    def _try_command(self, numbered: tuple[int, GeneratorCommand]) -> None:
        index, command = numbered
        try:
            self.try_input(index, self._generate(command))
        except Cancelled:
            if time.monotonic() < self._deadline:
                raise
        except (OutsideGroup, NotValid, TooCostly) as refusal:
            is_too_costly = isinstance(refusal, TooCostly)
            self._trials[index] = InputTrial(command, refusal.message, is_too_costly=is_too_costly)
            self._tester.runner.progress.advance()
        except ProblemFault as fault:
            if not (self._skips_faults and command.template.schedule):
                raise
            self._trials[index] = InputTrial(None, fault.message)
            with self._lock:
                if index < min(self._faults, default=math.inf):  # each holds a whole input
                    self._faults[index] = fault

    def _generate(self, command: GeneratorCommand) -> StressInput:
        """The deadline cuts this short, but not a suspect's run, which may be a finding."""
        runner = self._tester.runner
        if not (command.template.schedule or self.interrupts_generators):
            return generate_input(runner, command)
        with runner.cancelling_at(self._deadline):
            stress_input = generate_input(runner, command)
            is_large = len(stress_input.text) > LARGE_BYTES
            return self._tester.validate(stress_input) if is_large else stress_input

    def _try_suspects(self, index: int, stress_input: StressInput) -> None:
        """A whole class on one large input could take far longer than the time that is left."""
        suspects, text, result = self.list_open(index), stress_input.text, None
        for start in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            if start and time.monotonic() > self._deadline:
                break
            some = suspects[start : start + _SUSPECTS_AT_ONCE]
            failures, result = self._tester.try_suspects(
                stress_input, [one.program for one in some]
            )
            with self._lock:
                for suspect, failure in zip(some, failures, strict=True):
                    if failure and index <= suspect.found_index:
                        suspect.found, suspect.found_index = failure, index
        if self.reach and result and not stress_input.is_out_of_reach:
            self._waits_ms[hash(text)] = self._tester.measure_wait(result)
        if self._observer and result and self.list_open(index + 1):
            with suppress(JudgeError), self._tester.runner.cancelling_at(self._deadline):
                self._observations[hash(text)] = self._observer.observe(text, result)


def follow_auto_lines(
    commands: Iterable[GeneratorCommand], auto_lines: Sequence[Sequence[str]]
) -> Iterator[GeneratorCommand]:
    """Has the commands for the validator take the words of these lines in turn."""
    lines = cycle(auto_lines)
    for command in commands:
        is_given = auto_lines and command.template.schedule
        yield command.with_auto_words(next(lines)) if is_given else command
