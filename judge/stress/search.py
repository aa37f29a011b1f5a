"""Looks for the first input, in the seed's own order, on which each suspect fails."""

import math
import threading
import time
from collections.abc import Iterable, Sequence
from itertools import takewhile

from judge.errors import Error
from judge.stress.commands import GeneratorCommand
from judge.stress.suspect import Suspect
from judge.stress.tester import (
    Failure,
    NotValid,
    OutsideGroup,
    ProblemFault,
    StressInput,
    Tester,
    generate_input,
)

_SUSPECTS_AT_ONCE = 16


class Search:
    """Inputs finish in any order, but the earliest counts, so -j changes nothing."""

    def __init__(
        self, tester: Tester, suspects: Sequence[Suspect], skips_faulty_inputs: bool
    ) -> None:
        """With `skips_faulty_inputs`, an input from the validator on which the problem's programs
        fail is passed over, and ends the search only if nothing else is found."""
        self._inputs_tried = 0
        self.is_varied = False
        self.has_reached_largest = False
        self.largest_bytes = 0
        self._shortfalls: list[str] = []
        self._deadline = math.inf
        self._first_input_hash: int | None = None
        self._tester = tester
        self._suspects = suspects
        self._errors: dict[int, Error] = {}
        self._skips_faulty_inputs = skips_faulty_inputs
        self._fault: ProblemFault | None = None
        self._fault_index = math.inf
        self._outside: dict[int, str] = {}
        """For the index of each input that was passed over, this holds the reason."""
        self._lock = threading.Lock()

    @property
    def runs(self) -> int:
        """Counts the inputs tried, without those that other cores tried past the last failure."""
        with self._lock:
            generated = min(self._inputs_tried + len(self._outside), self._last_needed_index() + 1)
        return int(generated) - len(self.refusals)

    @property
    def refusals(self) -> list[str]:
        """Returns, for each input that was passed over, why."""
        with self._lock:
            last = self._last_needed_index()
            return [reason for index, reason in sorted(self._outside.items()) if index <= last]

    @property
    def first_fault(self) -> ProblemFault | None:
        """Returns the earliest fault that the search went on from."""
        with self._lock:
            return self._fault if self._fault_index < self._last_needed_index() else None

    @property
    def shortfall(self) -> str:
        """Returns what the validator refused, if it was asked for large inputs and gave none."""
        return "" if self.has_reached_largest else next(iter(self._shortfalls), "")

    def run(self, commands: Iterable[GeneratorCommand], seconds: float, max_bytes: float) -> None:
        self._deadline = time.monotonic() + seconds

        def should_continue(_: object) -> bool:
            is_open = not self._errors and not all(suspect.found for suspect in self._suspects)
            return is_open and time.monotonic() < self._deadline

        self._tester.runner.map(
            lambda numbered: self._try_input(*numbered, max_bytes),
            takewhile(should_continue, enumerate(commands)),
        )
        if self._errors:
            index = min(self._errors)
            if self._unbroken_suspects(index):
                raise self._errors[index]
        if self.first_fault and not any(suspect.found for suspect in self._suspects):
            raise self.first_fault

    def _unbroken_suspects(self, index: int) -> list[Suspect]:
        """Returns those that no input up to this one has broken."""
        with self._lock:
            return [suspect for suspect in self._suspects if suspect.found_index > index]

    def _last_needed_index(self) -> float:
        return max((suspect.found_index for suspect in self._suspects), default=math.inf)

    def _find_failures(
        self, stress_input: StressInput, suspects: list[Suspect]
    ) -> dict[Suspect, Failure | None]:
        """A whole class on one large input could take far longer than the time that is left."""
        failures: dict[Suspect, Failure | None] = {}
        for start in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            if start and time.monotonic() > self._deadline:
                break
            some = suspects[start : start + _SUSPECTS_AT_ONCE]
            programs = [suspect.program for suspect in some]
            failures |= zip(some, self._tester.find_failures(stress_input, programs), strict=True)
        return failures

    def _note_error(self, index: int, error: Error) -> None:
        with self._lock:
            if self._skips_faulty_inputs and isinstance(error, ProblemFault) and error.is_auto:
                self._outside[index] = error.message
                if index < self._fault_index:
                    self._fault, self._fault_index = error, index
            else:
                self._errors[index] = error

    def _try_input(self, index: int, command: GeneratorCommand, max_bytes: float) -> None:
        try:
            stress_input = generate_input(self._tester.runner, command)
            is_too_large = len(stress_input.text) > max_bytes
            suspects = [] if is_too_large else self._unbroken_suspects(index)
            failures = self._find_failures(stress_input, suspects)
        except (OutsideGroup, NotValid) as refusal:
            with self._lock:
                self._outside[index] = refusal.message
                if command.is_largest_auto:
                    self._shortfalls.append(refusal.message)
            self._tester.runner.progress.advance()
            return
        except Error as error:
            self._note_error(index, error)
            return
        with self._lock:
            self._inputs_tried += 1
            self.largest_bytes = max(self.largest_bytes, len(stress_input.text) if suspects else 0)
            self._first_input_hash = self._first_input_hash or hash(stress_input.text)
            self.is_varied |= hash(stress_input.text) != self._first_input_hash
            if command.is_largest_auto and stress_input.refusal:
                self._shortfalls.append(stress_input.refusal)
            elif command.is_largest_auto:
                self.has_reached_largest = True
            for suspect, failure in failures.items():
                if failure and index <= suspect.found_index:
                    suspect.found, suspect.found_index = failure, index
        self._tester.runner.progress.advance(note=stress_input.origin)
