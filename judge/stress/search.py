"""Looks for the first input, in the seed's own order, on which each suspect fails."""

import math
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from judge.errors import Error
from judge.stress.commands import CommandTemplate, GeneratorCommand, generate_commands
from judge.stress.suspect import Suspect
from judge.stress.tester import (
    NotValid,
    OutsideGroup,
    ProblemFault,
    StressInput,
    Tester,
    generate_input,
)

_SUSPECTS_AT_ONCE = 16


class InputTrial(NamedTuple):
    is_largest: bool
    """Whether the validator was asked for its largest sizes."""
    refusal: str
    """Why the input was passed over, or is smaller than it should be."""
    text_hash: int | None = None
    """None if it was passed over."""
    size: int = 0


class Search:
    """Inputs finish in any order, but the earliest counts, so -j changes nothing."""

    def __init__(
        self, tester: Tester, suspects: Sequence[Suspect], max_bytes: float, skips_faults: bool
    ) -> None:
        """With `skips_faults`, an input from the validator on which the problem's programs fail is
        passed over, and ends the search only if nothing else is found."""
        self._tester = tester
        self._suspects = suspects
        self._max_bytes = max_bytes
        self._skips_faults = skips_faults
        self._deadline = math.inf
        self._trials: dict[int, InputTrial] = {}
        self._faults: dict[int, ProblemFault] = {}
        self._lock = threading.Lock()

    @property
    def trials(self) -> list[InputTrial]:
        """Leaves out those that other cores made past the last failure, or past an error."""
        needed = takewhile(lambda at: at in self._trials and self.list_open(at), count())
        return [self._trials[index] for index in needed]

    @property
    def runs(self) -> int:
        return len(self.trials) - len(self.refusals)

    @property
    def refusals(self) -> list[str]:
        """Returns, for each input that was passed over, why."""
        return [trial.refusal for trial in self.trials if trial.text_hash is None]

    @property
    def first_fault(self) -> ProblemFault | None:
        """Returns the earliest fault that the search went on from."""
        first = min(self._faults, default=-1)
        return self._faults.get(first) if self.list_open(first) else None

    def generate_commands(
        self, templates: Sequence[CommandTemplate], seed: int, ramp: int
    ) -> Iterator[GeneratorCommand]:
        return generate_commands(templates, seed, ramp)

    def run(self, commands: Iterable[GeneratorCommand], seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

        def is_needed(numbered: tuple[int, GeneratorCommand]) -> bool:
            return bool(self.list_open(numbered[0])) and time.monotonic() < self._deadline

        try:
            self._tester.runner.map(self._try_command, takewhile(is_needed, enumerate(commands)))
        except Error:
            if self.list_open(len(self.trials)):  # or else one core would not have come so far
                raise
        if self.first_fault and not any(suspect.found for suspect in self._suspects):
            raise self.first_fault

    def list_open(self, index: float) -> list[Suspect]:
        """Returns those that can run, and that no input before this one has broken."""
        return [one for one in self._suspects if not one.refusal and one.found_index >= index]

    def try_input(self, index: int, stress_input: StressInput) -> None:
        text, command = stress_input.text, stress_input.command
        if len(text) <= self._max_bytes:
            self._try_suspects(index, stress_input)
        is_largest = bool(command and command.is_largest_auto)
        self._trials[index] = InputTrial(is_largest, stress_input.refusal, hash(text), len(text))
        self._tester.runner.progress.advance(note=stress_input.origin)

    def _try_command(self, numbered: tuple[int, GeneratorCommand]) -> None:
        index, command = numbered
        try:
            self.try_input(index, generate_input(self._tester.runner, command))
        except (OutsideGroup, NotValid) as refusal:
            self._trials[index] = InputTrial(command.is_largest_auto, refusal.message)
            self._tester.runner.progress.advance()
        except ProblemFault as fault:
            if not (self._skips_faults and command.template.schedule):
                raise
            self._trials[index] = InputTrial(is_largest=False, refusal=fault.message)
            with self._lock:
                if index < min(self._faults, default=math.inf):  # each holds a whole input
                    self._faults[index] = fault

    def _try_suspects(self, index: int, stress_input: StressInput) -> None:
        """A whole class on one large input could take far longer than the time that is left."""
        suspects = self.list_open(index)
        for start in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            if start and time.monotonic() > self._deadline:
                break
            some = suspects[start : start + _SUSPECTS_AT_ONCE]
            failures = self._tester.find_failures(stress_input, [one.program for one in some])
            with self._lock:
                for suspect, failure in zip(some, failures, strict=True):
                    if failure and index <= suspect.found_index:
                        suspect.found, suspect.found_index = failure, index
