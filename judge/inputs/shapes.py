"""The shapes in which an input can be asked for, and what a format allows of them."""

from typing import NamedTuple

EDITED, NEARBY = "edited", "nearby"
"""These are mutations of a valid input. All other shapes are generated from nothing."""

FOR_CASES = ("many", "full")
FOR_VERTICES = ("path", "star", "deep", "broom")
FOR_GRIDS = ("snake", "wide-snake")
FOR_NUMBERS = ("multiples", "dict-chain", "distinct", "hill")

LARGE_SHAPES = (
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
)
"""In the order in which they are tried, the most telling first."""
SHAPES = (*LARGE_SHAPES, EDITED, NEARBY)


class Survey(NamedTuple):
    """What small experiments have shown of a format."""

    largest: int
    """At this size, every size may have its maximum."""
    medium: int
    """At this size, an input has a few thousand numbers."""
    rows: int
    """About how many rows the largest input has. They are what takes time to make and validate."""
    shapes: tuple[str, ...]
    """Those of the large shapes that suit it."""
    guesses_layout: bool
    """Whether nothing tells where the lines end."""
