"""Learns which sizes and values a brute force can answer, and keeps a search among those.

Sizes and values each climb a ladder. A few scouts try each new rung before any other input does,
so that finding where the reference gives out costs one wait, and not one for each input.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from judge.inputs.shapes import EDITED, NEARBY, SHAPES
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for

Round = list[GeneratorCommand]
Waits = list[float | None]
"""For each input of a round, the milliseconds that its answer took. They are infinite if none came,
and None if the input was passed over."""

_UNLIMITED = 0
_VALUES = (6, 20, 100, 1000, 10**4, 10**5, 10**6)
_SIZES = (3, 4, 6, 8, 12, 16, 24, 40, 100, 300, 1000, 3000, 6000, 10**4, 3 * 10**4, 10**5)
"""The steps are short where an exponential time gives out."""
_EDITS = (EDITED, NEARBY)
_SCOUTS = ("highest", "random")
_ANSWERS_FOR_A_MISS = 16
_QUICK_MS = 100
"""If a scout takes this much longer than the quickest input did, the next rung can wait."""
_SHORTEST_ROUND = 4
_FIRST_INPUTS = 8
"""They come before any scout, since many faults show on them."""
_UNCHANGED_EVERY = 8
"""One in so many inputs is not brought within reach."""
_SMALL_SIZE = 8
"""Up to this, it may well be the values that keep an input from getting an answer."""


class Scouts(Round):
    """A round beyond those that the search has planned, which does not count towards its runs."""


class Ladder:
    """Sizes, or limits on values, with what has come of the inputs at each."""

    def __init__(self, rungs: Sequence[int], answers_for_a_miss: int) -> None:
        """A rung is within reach as long as it has so many answers for each input that got none."""
        self.rungs = rungs
        self._answers_for_a_miss = answers_for_a_miss
        self.is_paused = False
        self._answers: Counter[int] = Counter()
        self._misses: Counter[int] = Counter()

    @property
    def reached(self) -> Sequence[int]:
        """The lowest rung is always among them, since there is nowhere else to search."""
        for height, rung in enumerate(self.rungs[1:], 1):
            if self._answers[rung] < max(1, self._answers_for_a_miss * self._misses[rung]):
                return self.rungs[:height]
        return self.rungs

    @property
    def is_climbed(self) -> bool:
        return len(self.reached) == len(self.rungs)

    @property
    def can_climb(self) -> bool:
        return not (self.is_climbed or self.is_paused or self._misses[self.next_rung])

    @property
    def next_rung(self) -> int:
        return self.rungs[len(self.reached)]

    def note(self, amount: int, is_answered: bool) -> None:
        """It counts for the lowest rung that allows this size or limit."""
        allowing = (rung for rung in self.rungs if _UNLIMITED < amount <= rung)
        tally = self._answers if is_answered else self._misses
        tally[next(allowing, self.rungs[-1])] += 1


class Reach:
    def __init__(
        self,
        auto: CommandTemplate,
        seed: int,
        list_waits: Callable[[int], Waits],
        has_slow_suspects: bool,
    ) -> None:
        """`list_waits` tells what came of the last so many inputs.

        Some inputs stay out of reach, to look for crashes and exceeded limits there, unless the
        suspects are known to be slow. Those may also hang on a special case at any size.
        """
        assert auto.schedule
        self._auto = auto
        self._survey = survey = auto.schedule.survey
        self._rng = rng_for(seed, "reach")
        self._list_waits = list_waits
        self._looks_beyond = not has_slow_suspects
        answers_for_a_miss = 1 if has_slow_suspects else _ANSWERS_FOR_A_MISS
        sizes = (size for size in _SIZES if size < survey.largest)
        self._sizes = Ladder([*sizes, survey.largest], answers_for_a_miss)
        limits = (limit for limit in _VALUES if limit < survey.widest_range)
        self._values = Ladder([*limits, _UNLIMITED], answers_for_a_miss)
        self._quickest_ms = math.inf
        self._planned = 0
        self._since_news = 0
        """How many inputs have been tried since the last miss or scout."""
        self._may_edit = True
        self._may_venture = False

    def plan_rounds(self, commands: Round) -> Iterator[Round]:
        """Splits one round of a search into several, which are short while there is much to learn.

        Each must have been tried before the next is asked for.
        """
        self._sizes.is_paused = self._values.is_paused = False
        self._may_venture = self._planned > 0
        while commands:
            size = max(command.size for command in commands[: self._round_length])
            if self._planned >= _FIRST_INPUTS or size > self._survey.medium:  # as with few runs
                yield from self._climb(size)
            some, commands = commands[: self._round_length], commands[self._round_length :]
            fitted = [self._fit(command) for command in some]
            yield fitted
            tried = zip(fitted, self._list_waits(len(fitted)), strict=True)
            yield from self._learn([pair for pair in tried if self._is_within(pair[0])])

    def describe_limits(self) -> str:
        """It is empty if everything is within reach."""
        ladders = {"sizes": self._sizes, "values": self._values}
        return " and ".join(
            f"{name} of up to {ladder.reached[-1]:,}"
            for name, ladder in ladders.items()
            if not ladder.is_climbed
        )

    @property
    def _round_length(self) -> int:
        return max(_SHORTEST_ROUND, self._since_news // 2)

    def _climb(self, wanted_size: int) -> Iterator[Round]:
        sizes, values = self._sizes, self._values
        while values.can_climb:
            yield from self._scout(values, sizes.rungs[0], values.next_rung)
        while sizes.can_climb and sizes.reached[-1] < wanted_size:
            limit = _UNLIMITED if values.is_climbed else _VALUES[0]
            yield from self._scout(sizes, sizes.next_rung, limit)

    def _scout(self, ladder: Ladder, size: int, values: int) -> Iterator[Round]:
        rung = ladder.next_rung
        drawn = [self._auto.make_auto(size, shape, self._rng) for shape in _SCOUTS]
        scouts = Scouts(scout.with_values(values) for scout in drawn)
        yield scouts
        waits = self._list_waits(len(scouts))
        if all(wait is None for wait in waits):  # the validator may yet allow what lies above
            ladder.note(rung, is_answered=True)
        yield from self._learn(list(zip(scouts, waits, strict=True)))
        self._since_news = 0
        ladder.is_paused = max(wait or 0 for wait in waits) >= self._quickest_ms + _QUICK_MS

    def _fit(self, command: GeneratorCommand) -> GeneratorCommand:
        """Lowers its size and its values until it is within reach, or else marks it as beyond."""
        self._planned += 1
        if not command.size:  # it is a generator's
            return command
        command = command._replace(is_out_of_reach=False)
        if command.shape in _EDITS and not self._may_edit:
            command = command.with_choice(1, SHAPES.index("random"))
        if self._is_within(command):
            return command
        is_its_turn = self._planned > _FIRST_INPUTS and self._planned % _UNCHANGED_EVERY == 0
        if self._looks_beyond and (is_its_turn or command.size > self._survey.medium):
            # A brute force may answer some large values by luck, so once in a while it is asked.
            is_asked = self._may_venture and command.size <= _SMALL_SIZE
            self._may_venture &= not is_asked
            return command._replace(is_out_of_reach=not is_asked)
        if command.size > (largest := self._sizes.reached[-1]):
            command = command.with_choice(0, self._rng.int(1, largest - 1))
        if self._is_within(command):
            return command
        rung = min(self._rng.choice(self._values.reached), self._rng.choice(self._values.reached))
        return command.with_values(self._share_out(rung, command.size))

    def _is_within(self, command: GeneratorCommand) -> bool:
        if not 0 < command.size <= self._sizes.reached[-1]:
            return False
        limit = self._share_out(self._values.reached[-1], command.size)
        return self._values.is_climbed or _UNLIMITED < command.values <= limit

    def _share_out(self, values: int, size: int) -> int:
        """The values were scouted at the least size, and more of them take longer."""
        least_size = self._sizes.rungs[0]
        return max(_VALUES[0], values * least_size // max(size, least_size))

    def _learn(self, tried: Sequence[tuple[GeneratorCommand, float | None]]) -> Iterator[Round]:
        missed = []
        for command, wait in tried:
            if wait == math.inf and self._may_have_grown(command):
                self._may_edit = False
            elif wait == math.inf:
                missed.append(command)
            elif wait is not None:
                self._quickest_ms = min(self._quickest_ms, wait)
                self._sizes.note(command.size, is_answered=True)
                self._values.note(command.values, is_answered=True)
        self._since_news = 0 if missed else self._since_news + len(tried)
        if missed:
            yield from self._blame(missed)

    def _may_have_grown(self, command: GeneratorCommand) -> bool:
        """Edits may start from a sample of any size, so their misses tell nothing of the rungs."""
        return command.shape in _EDITS and "random" in self._survey.shapes

    def _blame(self, missed: Round) -> Iterator[Round]:
        """The values were too large if the smallest input gets an answer with the least of them."""
        first = min(missed, key=lambda command: command.size)
        least, blames_values = self._values.rungs[0], False
        if first.values != least and first.size <= _SMALL_SIZE:
            yield Scouts([first.with_values(least)])
            blames_values = self._list_waits(1) != [math.inf]
        for command in missed:
            if blames_values:
                self._values.note(command.values, is_answered=False)
            else:
                self._sizes.note(command.size, is_answered=False)
