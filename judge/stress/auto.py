"""The order of sizes and shapes for `auto`, the stress line that generates from the validator."""

from typing import NamedTuple

from judge.generators.rng import Rng
from judge.inputs.shapes import EDITED, FOR_CASES, FOR_VERTICES, NEARBY, Survey

_SMALL_SHAPES = (
    *["random"] * 10,
    *[EDITED] * 6,
    *("equal", "sorted", "reversed", "few", "ends", "highest", "lowest", "distinct", "balanced"),
)

_GROWING_TURNS = 30
_MIN_SPACING, _MAX_SPACING = 12, 90
_ROWS_FOR_A_TURN = 2500
"""This many rows take about as long as a whole small input does."""
_LATER_SPACING = 5
"""Once each shape has had a turn at the largest sizes, those come this much more seldom."""
_MIDDLE_EVERY = 23
_MIDDLE_FACTORS = (2, 5)
"""These times the medium size are enough for a sum to overflow, or to fill a few blocks of a
square-root decomposition, while a quadratic brute force can still answer."""
_TINY, _SMALL = 8, 40
_NEARBY_SHARE = 0.2


class AutoSchedule(NamedTuple):
    survey: Survey
    is_inferred: bool
    """Whether the real validator may have rules that the grammar does not know."""

    def choose_turn(self, number: int, rng: Rng, ramp: int) -> tuple[int, str]:
        """Returns a size and a shape. The largest size comes by the `ramp`th at the latest."""
        survey = self.survey
        if (large := self._count_large_turns(number, ramp)) is not None:
            return survey.largest, self.choose_large_shape(large)
        return self.choose_smaller_turn(number, rng)

    def choose_smaller_turn(self, number: int, rng: Rng) -> tuple[int, str]:
        survey = self.survey
        middle, since = divmod(number - _GROWING_TURNS - 1, _MIDDLE_EVERY)
        size = survey.medium * rng.choice(_MIDDLE_FACTORS)
        if middle >= 0 and not since and size < survey.largest:
            return size, self.choose_large_shape(middle)
        shape = self.choose_shape(rng)
        if number < _GROWING_TURNS:
            size = 2 + number // 4
        elif rng.chance(0.7):
            size = rng.int(2, _TINY)
        elif rng.chance(0.7):
            size = rng.int(_TINY, _SMALL)
        else:
            size = int(_SMALL * max(1, survey.medium / _SMALL) ** rng.float())
        return min(size, survey.largest, survey.medium), shape

    def choose_large_shape(self, number: int) -> str:
        return self.survey.shapes[number % len(self.survey.shapes)]

    def choose_shape(self, rng: Rng) -> str:
        if self.is_inferred and rng.chance(_NEARBY_SHARE):
            return NEARBY
        if self.survey.shapes == (EDITED,):  # no format is known
            return EDITED
        suited = [shape for shape in (*FOR_CASES, *FOR_VERTICES) if shape in self.survey.shapes]
        return rng.choice([*_SMALL_SHAPES, *suited])

    @property
    def spacing(self) -> int:
        """One in so many inputs is large, so that the small ones get about half of the time."""
        return min(_MAX_SPACING, _MIN_SPACING + self.survey.rows // _ROWS_FOR_A_TURN)

    def _count_large_turns(self, number: int, ramp: int) -> int | None:
        """Returns how many large inputs come before this one, or None if it is not large."""
        spacing = self.spacing
        first = min(max(_GROWING_TURNS, spacing), ramp - 1)
        turn, since = divmod(number - first, spacing)
        if turn < 0 or since:
            return None
        shapes = len(self.survey.shapes)
        if turn < shapes:
            return turn
        later, since = divmod(turn - shapes, _LATER_SPACING)
        return None if since else shapes + later
