"""Makes a failing input small: by sizes, then by the generator's random choices, then by its
structure as the validator reads it, or else as text.

Sizes come first because a new size changes the meaning of every later choice. Effort is
counted in tries, not seconds, so that a seed shrinks to the same input at any -j.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from judge.core.execution.jobs import Shrink
from judge.core.execution.stress_input import LARGE_BYTES
from judge.errors import Error, JudgeError
from judge.inputs.shrink import Shrinks, shrink_choices, shrink_text
from judge.model import Program, Tool, Verdict
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.sources import InputSources
from judge.stress.tester import Failure, ProblemFault, StressInput, Tester, generate_input

Candidate = Callable[[], StressInput]
Numbered = Iterable[tuple[int, Candidate]]

_BATCH = 24
_TRIES_AT_THE_LEAST_SIZE = 120
_AUTO_TRIES_AT_THE_LEAST_SIZE = 24
_TRIES_ONE_SIZE_DOWN = 36
_TRIES_IN_BISECTION = 6
_TRIES_FOR_A_NON_SIZE = 2
# Each stage has a budget to spend. A small input that is judged costs 1.
_SIZES_BUDGET = 1200
_AUTO_SIZES_BUDGET = 250
_CHOICES_BUDGET = 100
_STRUCTURE_BUDGET = 500
_TEXT_BUDGET = 250
_COST_OF_UNJUDGED = 0.2
_COSTLY_BYTES = 10_000
_COST_OF_RUNNING_OUT = {Verdict.TLE: 60, Verdict.MLE: 20, Verdict.OLE: 20}


class _InputSize(NamedTuple):
    tokens: int
    bytes: int


class _FailureFound(Exception):
    """Ends a batch at the candidate that fails."""

    def __init__(self, index: int, failure: Failure) -> None:
        self.index = index
        self.failure = failure


class Shrinker:
    """`best` is valid, and fails as the first one did, at every moment."""

    def __init__(self, tester: Tester, suspect: Program, failure: Failure, seed: int) -> None:
        if tester.has_brute_force and failure.stress_input.is_auto and not failure.case.test.answer:
            # Each try would wait for the reference in vain.
            unasked = failure.stress_input._replace(is_out_of_reach=True)
            failure = failure._replace(stress_input=unasked)
        self.best = failure
        self._tester = tester
        self._suspect = suspect
        self._rng = rng_for(seed, "shrinking")
        self._budget = self._deadline = 0.0
        self._has_seen_smaller = False
        self._has_been_read = False
        """Whether the validator has taken the input apart."""
        self._adopted = {failure.stress_input.text}
        command = failure.stress_input.command
        self._values = command.values if command else 0
        """New inputs keep to this limit, past which the reference may be too slow."""

    def run(
        self, templates: Sequence[CommandTemplate], sources: InputSources, seconds: float
    ) -> None:
        self._deadline = time.monotonic() + seconds
        validators = self._tester.within_group.validators
        is_ours = bool(self._tester.within_group.own_validators)
        if self.best.stress_input.is_auto and len(self.best.stress_input.text) < _COSTLY_BYTES:
            self._shrink_structure(sources)  # the smaller it is, the fewer sizes are worth trying
        before = self.best
        self._shrink_arguments(templates)
        self._shrink_in_rounds(self._list_choice_shrinks, self._is_simpler, _CHOICES_BUDGET)
        # Without a validator, nothing would tell a smaller input from a broken one.
        if validators and (self.best is not before or not self._has_been_read):
            self._shrink_structure(sources)
        if validators and not (is_ours and self._has_been_read):
            self._shrink_in_rounds(self._list_text_shrinks, self._is_new, _TEXT_BUDGET)
        self._ask_for_answer()

    @property
    def has_run_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    @property
    def _may_go_on(self) -> bool:
        return self._budget > 0 and not self.has_run_out_of_time

    def _ask_for_answer(self) -> None:
        """A crash on an input out of the reference's reach may have shrunk to one within it."""
        best = self.best.stress_input
        if best.is_out_of_reach and len(best.text) < LARGE_BYTES and not self.has_run_out_of_time:
            asked = best._replace(is_out_of_reach=False)
            with suppress(ProblemFault):
                (failure,) = self._tester.find_failures(asked, [self._suspect])
                if failure and _failure_kind(failure) == _failure_kind(self.best):
                    self.best = failure

    def _shrink_structure(self, sources: InputSources) -> None:
        if self.has_run_out_of_time:
            return
        sources.offer(self.best.stress_input.text)
        try:
            list_shrinks = partial(self._list_structure_shrinks, sources.format_tool)
        except Error:  # no format is known, and the shrinks of the text remain
            return
        self._shrink_in_rounds(list_shrinks, self._is_new, _STRUCTURE_BUDGET)

    def _shrink_in_rounds(
        self,
        list_shrinks: Callable[[int], Numbered],
        is_wanted: Callable[[StressInput], bool],
        budget: float,
    ) -> None:
        """Goes through the best input's shrinks again and again, until a round gains nothing.

        After each failure, it goes on from the same place among those of the new best.
        """
        self._budget, before = budget, None
        while self.best is not before:
            before = self.best
            start: int | None = 0
            while start is not None:
                start = self._adopt_first_failure(list_shrinks(start), is_wanted)

    def _list_structure_shrinks(self, format_tool: Tool, start: int | None) -> Numbered:
        best = self.best.stress_input
        while start is not None and self._may_go_on:
            try:
                result = self._tester.runner.run(Shrink(format_tool, best.text, start))
            except JudgeError:  # it is too large to be taken apart in time
                return
            self._has_been_read = result.is_readable
            self._budget -= _cost(best, Verdict.AC)
            for number, text in result.shrinks:
                yield number, partial(_with_text, best, text.encode())
            start = result.next_start

    def _list_text_shrinks(self, start: int) -> Numbered:
        best = self.best.stress_input
        for number, text in self._skip_repeats(shrink_text(best.text, start)):
            yield number, partial(_with_text, best, text)

    def _list_choice_shrinks(self, start: int) -> Numbered:
        best = self.best.stress_input
        if best.command and best.choices:
            for number, choices in self._skip_repeats(shrink_choices(best.choices, start)):
                yield number, self._make_candidate(best.command, choices)

    def _skip_repeats(self, shrinks: Shrinks) -> Shrinks:
        seen = {hash(b"")}
        for number, text in shrinks:
            if self.has_run_out_of_time:
                return
            if hash(text) not in seen:
                seen.add(hash(text))
                yield number, text

    def _shrink_arguments(self, templates: Sequence[CommandTemplate]) -> None:
        self._budget = _AUTO_SIZES_BUDGET if self.best.stress_input.is_auto else _SIZES_BUDGET
        self._try_small_sizes(templates)
        if command := self.best.stress_input.command:
            for is_size in (True, False):  # sizes come first
                for position, variable in enumerate(command.template.variables):
                    if variable.is_size == is_size and isinstance(variable.choices, range):
                        self._bisect(position, is_size)

    def _try_small_sizes(self, templates: Sequence[CommandTemplate]) -> None:
        """Tries every template from the least sizes up, until no input is smaller than the best.

        A failure does not end this: its template may start at a larger size than the others.
        """
        variables = (variable for template in templates for variable in template.variables)
        top = max((variable.last_index for variable in variables if variable.is_size), default=0)
        is_auto = self.best.stress_input.is_auto
        size, max_tries = 0, _AUTO_TRIES_AT_THE_LEAST_SIZE if is_auto else _TRIES_AT_THE_LEAST_SIZE
        while templates and size <= top:
            tries = max(2, max_tries // (size + 1))
            commands = islice(self._choose_at_size(templates, size), tries)
            candidates = enumerate(map(self._make_candidate, commands))
            self._has_seen_smaller = False
            for part in (islice(candidates, _BATCH), candidates):
                if self._adopt_first_failure(part, self._is_smaller) is not None:
                    break
                if not self._has_seen_smaller:
                    return
            size += max(1, size // 2)

    def _choose_at_size(
        self, templates: Sequence[CommandTemplate], size: int
    ) -> Iterator[GeneratorCommand]:
        """Takes half from the template that has failed. Of those, half keep its other choices."""
        failing, rng = self.best.stress_input.command, self._rng
        for turn in count():
            if not failing:
                command = templates[turn % len(templates)].choose(rng, 0)
            elif turn % 4 == 0:
                command = failing.with_new_seed(rng)
            elif turn % 4 == 2:
                command = failing.template.choose(rng, 0)
            else:
                command = templates[turn // 2 % len(templates)].choose(rng, 0)
            yield command.with_sizes(size)

    def _bisect(self, position: int, is_size: bool) -> None:
        """Lowers the variable at this position of the best input's command."""
        low = 0
        while command := self.best.stress_input.command:
            high = command.choice_indices[position]
            if low >= high:
                break
            middle = (low + high) // 2 if low else 0
            is_last_step = is_size and middle == high - 1
            if is_last_step:
                tries = _TRIES_ONE_SIZE_DOWN
            elif is_size:
                tries = _TRIES_IN_BISECTION
            else:
                tries = _TRIES_FOR_A_NON_SIZE
            lowered = command.with_choice(position, middle)
            commands = [lowered, *(lowered.with_new_seed(self._rng) for _ in range(tries - 1))]
            candidates = enumerate(map(self._make_candidate, commands))
            if self._adopt_first_failure(candidates, self._is_no_larger) is None:
                low = middle + 1
            elif is_last_step:
                low = min(low, max(0, middle - 1))  # the seeds that passed there were few

    def _make_candidate(self, command: GeneratorCommand, replay: bytes = b"") -> Candidate:
        if command.template.schedule:
            command = command._replace(is_out_of_reach=self.best.stress_input.is_out_of_reach)
            command = command.with_values(self._values)
        return partial(generate_input, self._tester.runner, command, replay)

    def _is_new(self, stress_input: StressInput) -> bool:
        return self._is_no_larger(stress_input) and stress_input.text not in self._adopted

    def _is_smaller(self, stress_input: StressInput) -> bool:
        size, best_size = _size(stress_input), _size(self.best.stress_input)
        if stress_input.is_auto and best_size.bytes <= _COSTLY_BYTES:
            is_smaller = size.tokens < best_size.tokens  # shorter numbers come by its structure
        else:
            is_smaller = size < best_size
        self._has_seen_smaller |= is_smaller
        return is_smaller

    def _is_no_larger(self, stress_input: StressInput) -> bool:
        return _size(stress_input) <= _size(self.best.stress_input)

    def _is_simpler(self, stress_input: StressInput) -> bool:
        best = self.best.stress_input
        is_new = bool(stress_input.choices) and stress_input.text != best.text
        return is_new and _complexity(stress_input) < _complexity(best)

    def _adopt_first_failure(
        self, candidates: Numbered, is_wanted: Callable[[StressInput], bool]
    ) -> int | None:
        """Makes the earliest candidate that fails the best, and returns its number."""
        numbered, costs = iter(candidates), {}

        def attempt(numbered_candidate: tuple[int, Candidate]) -> None:
            index, candidate = numbered_candidate
            costs[index], failure = self._try_candidate(candidate, is_wanted)
            if failure:
                raise _FailureFound(index, failure)

        while self._may_go_on:
            cost_of_best = _cost(self.best.stress_input, self.best.outcome.verdict)
            batch = list(islice(numbered, max(2, int(_BATCH / cost_of_best))))
            if not batch:
                break
            try:
                self._tester.runner.map(attempt, batch)
            except _FailureFound as found:
                self._budget -= sum(costs[index] for index, _ in batch if index <= found.index)
                self.best = found.failure
                self._adopted.add(self.best.stress_input.text)
                return found.index
            self._budget -= sum(costs[index] for index, _ in batch)
        return None

    def _try_candidate(
        self, candidate: Candidate, is_wanted: Callable[[StressInput], bool]
    ) -> tuple[float, Failure | None]:
        """Returns the cost of the try, and the failure if it is of the same kind as the best."""
        size = len(self.best.stress_input.text)
        self._tester.runner.progress.advance(note=f"down to {size:,} bytes")
        try:
            stress_input = candidate()
        except JudgeError:  # edited choices may lead a generator where no seed does
            return 1, None
        with suppress(ProblemFault):
            if is_wanted(stress_input):
                (failure,) = self._tester.find_failures(stress_input, [self._suspect])
                cost = _cost(stress_input, failure.outcome.verdict if failure else Verdict.AC)
                if failure and _failure_kind(failure) == _failure_kind(self.best):
                    return cost, failure
                return cost, None
        return _COST_OF_UNJUDGED * _cost(stress_input, Verdict.AC), None


def _with_text(stress_input: StressInput, text: bytes) -> StressInput:
    return stress_input._replace(text=text, command=None, choices=b"", is_edited=True)


def _size(stress_input: StressInput) -> _InputSize:
    return _InputSize(len(stress_input.text.split()), len(stress_input.text))


def _complexity(stress_input: StressInput) -> tuple[_InputSize, int, list[int]]:
    choices = list(map(int, stress_input.choices.split()))
    return _size(stress_input), len(choices), choices


def _failure_kind(failure: Failure) -> tuple[Verdict, bool, int]:
    """A crash must keep its signal or status, and a runaway must never become a near miss."""
    outcome = failure.outcome
    return outcome.verdict, outcome.doubtful, outcome.exit_status


def _cost(stress_input: StressInput, verdict: Verdict) -> float:
    return _COST_OF_RUNNING_OUT.get(verdict, 1) + len(stress_input.text) // _COSTLY_BYTES
