"""Draws one valid input of a given size and shape.

Effort is counted in values drawn, and never in seconds, so that a seed always gives the same input.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from judge.inputs.attempts import MAX_VOLUME, Attempt, Attempts
from judge.inputs.edits import edit_at_random, edit_slightly
from judge.inputs.fields import measure, render
from judge.inputs.recording import Format
from judge.inputs.sizes import LARGEST_SIZE
from judge.inputs.styles import Plan
from judge.inputs.survey import survey

EDITED, NEARBY = "edited", "nearby"

_MAX_STYLES = 50
_LOYALTIES = (1, 1, 1, 1, *[0.7] * 8, *[0.4] * 8)
_TRIAL_SIZE = 8
_TRIED_DIRECTLY = 20
"""Above this size, a style must first pass at the trial size, which costs next to nothing."""
_RESCALINGS = 6
_SMALL_CASE = 300
_MAX_EDITED_VOLUME = 3000


class Drawn(NamedTuple):
    text: bytes | None
    """None if no valid input was found."""
    refusal: str = ""
    """What was refused most, if the input is not of the size that was asked for."""


class Drawer:
    def __init__(self, format: Format, known: Sequence[bytes]) -> None:
        self._format = format
        self._known = [reading for text in known if (reading := format.record(text))]
        self.survey = survey(Attempts(format), self._known)
        self._attempts = Attempts(format)

    def draw(self, size: int, shape: str, seed: int) -> Drawn:
        rng = Random(seed)
        if shape == NEARBY and self._known:
            return Drawn(render(edit_slightly(self._format, rng.choice(self._known), rng)))
        if shape in (EDITED, NEARBY):
            return self._edit(size, rng)
        if attempt := self._draw_valid(size, shape, rng):
            return Drawn(render(attempt.reading))
        refusal = self._attempts.describe_commonest_refusal()
        return Drawn(
            self._edit(size, rng, may_draw=size > _TRIED_DIRECTLY or not self._known).text, refusal
        )

    def _edit(self, size: int, rng: Random, may_draw: bool = True) -> Drawn:
        """Starts from a known input, or else from one that is drawn."""
        bases = [reading for reading in self._known if measure(reading) <= _MAX_EDITED_VOLUME]
        if may_draw and (not bases or rng.random() < 0.5):
            attempt = self._draw_valid(min(size, _TRIAL_SIZE), "random", rng)
            bases = [attempt.reading] if attempt else bases
        if not bases:
            return Drawn(None, self._attempts.describe_commonest_refusal())
        return Drawn(render(edit_at_random(self._format, rng.choice(bases), size, rng)))

    def _draw_valid(self, size: int, shape: str, rng: Random) -> Attempt | None:
        limit = self._attempts.volume + MAX_VOLUME // 2
        for plan in self._list_plans(size, shape, rng):
            if self._attempts.volume > limit:
                break
            if size > _TRIED_DIRECTLY and not self._passes_trial(plan):
                continue
            if not (attempt := self._fit_sizes(plan)):
                continue
            # Where a case is small even at its largest, as a word of a list is, many are wanted.
            is_lone_case = plan.is_large and plan.cases == "one" and self.survey.has_cases
            if is_lone_case and attempt.volume <= _SMALL_CASE:
                return self._fit_sizes(replace(plan, cases="full")) or attempt
            return attempt
        return None

    def _fit_sizes(self, plan: Plan) -> Attempt | None:
        """Lowers the size for as long as a sum or a product of sizes is too large."""
        for turn in range(_RESCALINGS):
            attempt = self._attempts.make(plan)
            if attempt.is_valid:
                return attempt
            if attempt.excess == 1 and (turn or not plan.is_large):
                break
            plan = replace(plan, size=_rescale(attempt, is_first_time=not turn))
        return None

    def _list_plans(self, size: int, shape: str, rng: Random) -> Iterator[Plan]:
        is_largest = size >= self.survey.largest
        is_large = is_largest or size > self.survey.medium
        if self.survey.largest <= _TRIED_DIRECTLY and rng.random() < 0.5:
            is_large = False  # where even the largest inputs are small, most turns come here
        cases = "one" if is_large else rng.choice(("one", "some", "some"))
        for turn in range(_MAX_STYLES):
            yield Plan(
                shape,
                LARGEST_SIZE if is_largest else size,
                shape if shape in ("many", "full") else cases,
                style_seed=rng.getrandbits(32),
                seed=rng.getrandbits(32),
                loyalty=_LOYALTIES[turn] if turn < len(_LOYALTIES) else 0,
                is_large=is_large,
            )

    def _passes_trial(self, plan: Plan) -> bool:
        """Two sizes are tried, since one may have to be odd, or even."""
        sizes = (_TRIAL_SIZE, _TRIAL_SIZE + 1)
        return any(self._attempts.make(replace(plan, size=size)).is_valid for size in sizes)


def _rescale(attempt: Attempt, is_first_time: bool) -> int:
    """Returns a size at which what was too large may fit. It may be a product of two sizes."""
    size = attempt.largest_size
    if math.isinf(attempt.excess):
        return max(1, min(size // 2, math.isqrt(MAX_VOLUME // 2)))
    factor = math.sqrt(attempt.excess) if is_first_time and attempt.excess > 2 else attempt.excess
    return max(1, min(size - 1, int(size / factor)))
