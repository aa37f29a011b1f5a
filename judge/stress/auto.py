"""`auto`: the stress line that draws from the validator, and the order of its sizes and shapes."""

from typing import NamedTuple

from judge.core.execution.jobs import SurveyResult
from judge.generators.rng import Rng

EDITED, NEARBY = "edited", "nearby"

_SMALL_SHAPES = (
    *["random"] * 10,
    *[EDITED] * 6,
    *("equal", "sorted", "reversed", "few", "ends", "highest", "lowest", "distinct", "balanced"),
)
_FOR_CASES = ("many", "full")
_FOR_VERTICES = ("path", "star", "deep", "broom")
_FOR_GRIDS = ("snake", "wide-snake")
_FOR_NUMBERS = ("multiples", "dict-chain", "distinct", "hill")
_LARGE_SHAPES = (
    *(
        "random",
        "highest",
        "many",
        "path",
        "snake",
        "wide-snake",
        "sorted",
        "star",
        "reversed",
        "multiples",
        "few",
    ),
    *(
        "lowest",
        "full",
        "ends",
        "balanced",
        "dict-chain",
        "distinct",
        "hill",
        "broom",
        "equal",
        "deep",
    ),
)
"""In the order in which they are tried, the most telling first."""
SHAPES = tuple(dict.fromkeys((*_SMALL_SHAPES, *_LARGE_SHAPES, NEARBY)))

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


class Turn(NamedTuple):
    size: int
    shape: str


class Schedule(NamedTuple):
    survey: SurveyResult
    is_inferred: bool = False
    """Whether the real validator may have rules that the drawer does not know."""
    is_blind: bool = False
    """Whether known inputs can only be edited."""
    has_large: bool = True

    @property
    def large_shapes(self) -> list[str]:
        return [shape for shape in _LARGE_SHAPES if self._suits(shape)]

    def choose_turn(self, number: int, rng: Rng, ramp: int) -> Turn:
        """Sizes grow with the number of inputs. The largest come by the `ramp`th at the latest."""
        survey = self.survey
        if self.has_large:
            if (large := self._count_large_turns(number, ramp)) is not None:
                return self.choose_large_turn(large)
            middle, since = divmod(number - _GROWING_TURNS - 1, _MIDDLE_EVERY)
            size = survey.medium * rng.choice(_MIDDLE_FACTORS)
            if middle >= 0 and not since and size < survey.largest:
                return self.choose_large_turn(middle)._replace(size=size)
        shape = self.choose_shape(rng)
        if number < _GROWING_TURNS:
            size = 2 + number // 4
        elif rng.chance(0.7):
            size = rng.int(2, _TINY)
        elif rng.chance(0.7):
            size = rng.int(_TINY, _SMALL)
        else:
            size = int(_SMALL * max(1, survey.medium / _SMALL) ** rng.float())
        return Turn(min(size, survey.largest, survey.medium), shape)

    def choose_large_turn(self, number: int) -> Turn:
        shapes = self.large_shapes
        return Turn(self.survey.largest, EDITED if self.is_blind else shapes[number % len(shapes)])

    def choose_shape(self, rng: Rng) -> str:
        if self.is_inferred and rng.chance(_NEARBY_SHARE):
            return NEARBY
        if self.is_blind:
            return EDITED
        return rng.choice([*_SMALL_SHAPES, *filter(self._suits, (*_FOR_CASES, *_FOR_VERTICES))])

    def _count_large_turns(self, number: int, ramp: int) -> int | None:
        """Returns how many large inputs come before this one, or None if it is not large.

        They are spaced so that the small ones get about half of the time.
        """
        spacing = min(_MAX_SPACING, _MIN_SPACING + self.survey.rows // _ROWS_FOR_A_TURN)
        first = min(max(_GROWING_TURNS, spacing), ramp - 1)
        turn, since = divmod(number - first, spacing)
        if turn < 0 or since:
            return None
        shapes = len(self.large_shapes)
        if turn < shapes:
            return turn
        later, since = divmod(turn - shapes, _LATER_SPACING)
        return None if since else shapes + later

    def _suits(self, shape: str) -> bool:
        survey = self.survey
        needs = (
            (_FOR_CASES, survey.has_cases),
            (_FOR_VERTICES, survey.has_vertices),
            (_FOR_GRIDS, survey.has_grid),
            (_FOR_NUMBERS, survey.has_numbers),
        )
        return all(is_met for shapes, is_met in needs if shape in shapes)
