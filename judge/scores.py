"""Exact arithmetic on scores, and the only places where one is rounded.

A score travels as the float nearest to its exact value. Whatever adds or scales scores takes them
back to fractions first, so that three thirds of 40 are 40.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_DENOMINATORS = (10**2, 10**4, 10**6, 10**8)
_FLOAT_ERROR = 1e-14
"""A checker's own arithmetic is off by a few of the last bits: 0.7 + 0.1 stands for 0.8."""
_WRITTEN_PLACES = 6


@lru_cache(maxsize=1 << 14)
def as_fraction(score: float) -> Fraction:
    """Returns the simple fraction that the float stands for, or else the float's own value."""
    value = Fraction(score)
    if value.denominator == 1:
        return value
    for max_denominator in _DENOMINATORS:
        simple = value.limit_denominator(max_denominator)
        if math.isclose(simple, score, rel_tol=_FLOAT_ERROR):
            return simple
    return value


def add_scores(scores: Iterable[float]) -> float:
    terms = list(scores)
    if all(term % 1 == 0 for term in terms):  # as on most scoreboards, and much quicker
        return float(sum(terms))
    return float(sum(map(as_fraction, terms)))


def show_score(score: float | None) -> str:
    """Shows two places, rounded down, so that nearly full marks never read as full marks."""
    if score is None:
        return "?"
    return f"{_count_hundredths(score) / 100:.12g}"


def round_score(score: float | None) -> float | None:
    """Rounds to the six places that files hold, but never up past what `show_score` shows."""
    if score is None:
        return None
    rounded = round(score, _WRITTEN_PLACES)
    if _count_hundredths(rounded) > _count_hundredths(score):
        return round(rounded - 10.0**-_WRITTEN_PLACES, _WRITTEN_PLACES)
    return int(rounded) if rounded % 1 == 0 else rounded


def _count_hundredths(score: float) -> int:
    exact = as_fraction(score)
    return exact.numerator * 100 // exact.denominator
