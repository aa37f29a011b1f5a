"""Makes a failing input small: by sizes, then by the generator's draws, then by its structure
as the validator reads it, or else as text.

Sizes come first because a new size changes the meaning of every later draw. Effort is
counted in tries, not seconds, so that a seed shrinks to the same input at any -j.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice

from judge.core.execution.jobs import Reduce
from judge.errors import Error, JudgeError
from judge.model import Program, Progress, Tool, Verdict
from judge.stress import cuts
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.sources import InputSources
from judge.stress.tester import Failure, ProblemFault, StressInput, Tester, generate_input

Candidate = Callable[[], StressInput]

_BATCH = 24
_TRIES_AT_THE_LEAST_SIZE = 120
_AUTO_TRIES_AT_THE_LEAST_SIZE = 48
_TRIES_ONE_SIZE_DOWN = 36
_TRIES_IN_BISECTION = 6
_TRIES_FOR_A_NON_SIZE = 2
# Each stage has a budget to spend. A small input that is judged costs 1.
_SIZES_BUDGET = 1200
_AUTO_SIZES_BUDGET = 250
_DRAWS_BUDGET = 100
_STRUCTURE_BUDGET = 500
_TEXT_BUDGET = 250
_COST_OF_UNJUDGED = 0.2
_COSTLY_BYTES = 10_000
_COST_OF_RUNNING_OUT = {Verdict.TLE: 60, Verdict.MLE: 20, Verdict.OLE: 20}


class _FailureFound(Exception):
    """Ends a batch at the candidate that fails."""

    def __init__(self, index: int, failure: Failure) -> None:
        self.index = index
        self.failure = failure


class Shrinker:
    """`best` is valid, and fails as the first one did, at every moment."""

    def __init__(
        self, tester: Tester, suspect: Program, failure: Failure, seed: int, progress: Progress
    ) -> None:
        self.best = failure
        self._tester = tester
        self._suspect = suspect
        self._progress = progress
        self._rng = rng_for(seed, "shrinking")
        self._budget = self._deadline = 0.0
        self._has_seen_smaller = False
        self._has_been_read = False
        """Whether the validator has taken the input apart."""
        self._adopted = {failure.stress_input.text}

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
        self._shrink_draws()
        # Without a validator, nothing would tell a smaller input from a broken one.
        if validators and (self.best is not before or not self._has_been_read):
            self._shrink_structure(sources)
        if validators and not (is_ours and self._has_been_read):
            self._shrink_text()

    @property
    def has_run_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    def _shrink_structure(self, sources: InputSources) -> None:
        """Has the validator say what can go, again and again, until a round gains nothing."""
        if self.has_run_out_of_time:
            return
        if len(self.best.stress_input.text) < _COSTLY_BYTES:
            sources.offer(self.best.stress_input.text)
        try:
            drawer = sources.drawer
        except Error:  # no format is known, and the edits of the text remain
            return
        self._budget = _STRUCTURE_BUDGET
        before = None
        while self.best is not before:
            before, start = self.best, 0
            while True:
                numbers: list[int] = []
                candidates = self._list_reductions(drawer, start, numbers)
                if (index := self._adopt_first_failure(candidates, self._is_new)) is None:
                    break
                start = numbers[index]

    def _list_reductions(
        self, drawer: Tool, start: int | None, numbers: list[int]
    ) -> Iterator[Candidate]:
        """Adds the number of each to `numbers`, so that the next ones can start from there."""
        best = self.best.stress_input
        while start is not None and self._budget > 0 and time.monotonic() < self._deadline:
            try:
                reduced = self._tester.runner.run(Reduce(drawer, best.text, start))
            except JudgeError:  # it is too large to be taken apart in time
                return
            self._has_been_read = reduced.is_readable
            self._budget -= _cost(best, Verdict.AC)
            for number, text in reduced.reductions:
                numbers.append(number)
                yield partial(
                    best._replace, text=text.encode(), command=None, draws=b"", is_edited=True
                )
            start = reduced.next_start

    def _is_new(self, stress_input: StressInput) -> bool:
        return self._is_no_larger(stress_input) and stress_input.text not in self._adopted

    def _shrink_arguments(self, templates: Sequence[CommandTemplate]) -> None:
        self._budget = _AUTO_SIZES_BUDGET if self.best.stress_input.is_auto else _SIZES_BUDGET
        self._try_small_sizes(templates)
        if command := self.best.stress_input.command:
            for is_size in (True, False):  # sizes come first
                for position, variable in enumerate(command.template.variables):
                    if variable.is_size == is_size and isinstance(variable.choices, range):
                        self._bisect(position, is_size)

    def _shrink_draws(self) -> None:
        self._budget = _DRAWS_BUDGET
        for edits in cuts.DRAW_EDITS:
            self._apply_edits(self._replay_candidates, edits, self._is_simpler)

    def _shrink_text(self) -> None:
        """Goes through all the edits again and again, until a round gains nothing."""
        self._budget = _TEXT_BUDGET
        before = None
        while self.best is not before:
            before = self.best
            for edits in cuts.TEXT_EDITS:
                self._apply_edits(self._text_candidates, edits, self._is_no_larger)

    def _try_small_sizes(self, templates: Sequence[CommandTemplate]) -> None:
        """Tries every template from the least sizes up, until no input is smaller than the best.

        A failure does not end this: its template may start at a larger size than the others.
        """
        variables = (variable for template in templates for variable in template.variables)
        top = max((variable.last_index for variable in variables if variable.is_size), default=0)
        is_auto = self.best.stress_input.is_auto
        size, most_tries = 0, _AUTO_TRIES_AT_THE_LEAST_SIZE if is_auto else _TRIES_AT_THE_LEAST_SIZE
        while templates and size <= top:
            tries = max(2, most_tries // (size + 1))
            commands = islice(self._draw_at_size(templates, size), tries)
            candidates = map(self._make_candidate, commands)
            self._has_seen_smaller = False
            for part in (islice(candidates, _BATCH), candidates):
                if self._adopt_first_failure(part, self._is_smaller) is not None:
                    break
                if not self._has_seen_smaller:
                    return
            size += max(1, size // 2)

    def _draw_at_size(
        self, templates: Sequence[CommandTemplate], size: int
    ) -> Iterator[GeneratorCommand]:
        """Draws half from the template that has failed. Of those, half keep its other choices."""
        failing, rng = self.best.stress_input.command, self._rng
        for turn in count():
            if not failing:
                command = templates[turn % len(templates)].draw(rng, 0)
            elif turn % 4 == 0:
                command = failing.with_new_seed(rng)
            elif turn % 4 == 2:
                command = failing.template.draw(rng, 0)
            else:
                command = templates[turn // 2 % len(templates)].draw(rng, 0)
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
            candidates = map(self._make_candidate, commands)
            if self._adopt_first_failure(candidates, self._is_no_larger) is None:
                low = middle + 1
            elif is_last_step:
                low = min(low, max(0, middle - 1))  # the seeds that passed there were few

    def _apply_edits(
        self,
        make_candidates: Callable[[cuts.Edits], Iterator[Candidate]],
        edits: cuts.Edits,
        is_wanted: Callable[[StressInput], bool],
    ) -> None:
        """After each failure, goes on from the same place among the new best's candidates."""
        skipped = 0
        while True:
            candidates = islice(make_candidates(edits), skipped, None)
            index = self._adopt_first_failure(candidates, is_wanted)
            if index is None:
                return
            skipped += index

    def _make_candidate(self, command: GeneratorCommand, replay: bytes = b"") -> Candidate:
        return partial(generate_input, self._tester.runner, command, replay)

    def _replay_candidates(self, edits: cuts.Edits) -> Iterator[Candidate]:
        best = self.best.stress_input
        if best.command:
            for draws in edits(best.draws):
                if draws:
                    yield self._make_candidate(best.command, draws)

    def _text_candidates(self, edits: cuts.Edits) -> Iterator[Candidate]:
        best = self.best.stress_input
        for text in edits(best.text):
            yield partial(StressInput, text, best.origin, is_edited=True, is_auto=best.is_auto)

    def _is_smaller(self, stress_input: StressInput) -> bool:
        size, best_size = _size(stress_input), _size(self.best.stress_input)
        is_smaller = size < best_size
        if (
            stress_input.is_auto and size[0] == best_size[0]
        ):  # shorter numbers come by its structure
            is_smaller = best_size[1] > _COSTLY_BYTES and is_smaller
        self._has_seen_smaller |= is_smaller
        return is_smaller

    def _is_no_larger(self, stress_input: StressInput) -> bool:
        return _size(stress_input) <= _size(self.best.stress_input)

    def _is_simpler(self, stress_input: StressInput) -> bool:
        best = self.best.stress_input
        is_new = bool(stress_input.draws) and stress_input.text != best.text
        return is_new and _complexity(stress_input) < _complexity(best)

    def _adopt_first_failure(
        self, candidates: Iterable[Candidate], is_wanted: Callable[[StressInput], bool]
    ) -> int | None:
        """Makes the earliest candidate that fails the best, and returns its index."""
        numbered, costs = enumerate(candidates), {}

        def attempt(numbered_candidate: tuple[int, Candidate]) -> None:
            index, candidate = numbered_candidate
            costs[index], failure = self._try_candidate(candidate, is_wanted)
            if failure:
                raise _FailureFound(index, failure)

        while self._budget > 0 and time.monotonic() < self._deadline:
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
        self._progress.advance(note=f"down to {len(self.best.stress_input.text):,} bytes")
        try:
            stress_input = candidate()
        except JudgeError:  # edited draws may lead a generator where no seed does
            return 1, None
        with suppress(ProblemFault):
            if is_wanted(stress_input):
                (failure,) = self._tester.find_failures(stress_input, [self._suspect])
                cost = _cost(stress_input, failure.outcome.verdict if failure else Verdict.AC)
                if failure and _failure_kind(failure) == _failure_kind(self.best):
                    return cost, failure
                return cost, None
        return _COST_OF_UNJUDGED * _cost(stress_input, Verdict.AC), None


def _size(stress_input: StressInput) -> tuple[int, int]:
    """Orders inputs by their number of tokens, then of bytes."""
    return len(stress_input.text.split()), len(stress_input.text)


def _complexity(stress_input: StressInput) -> tuple[tuple[int, int], int, list[int]]:
    draws = list(map(int, stress_input.draws.split()))
    return _size(stress_input), len(draws), draws


def _failure_kind(failure: Failure) -> tuple[Verdict, bool, str]:
    """A crash must keep its signal or status, and a runaway must never become a near miss."""
    outcome = failure.outcome
    crash = outcome.message if outcome.verdict == Verdict.RE else ""
    return outcome.verdict, outcome.doubtful, crash


def _cost(stress_input: StressInput, verdict: Verdict) -> float:
    return _COST_OF_RUNNING_OUT.get(verdict, 1) + len(stress_input.text) // _COSTLY_BYTES
