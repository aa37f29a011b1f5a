"""The shapes in which an input can be asked for, and what a format allows of them."""

from typing import Literal, NamedTuple

EDITED, NEARBY = "edited", "nearby"
"""These are mutations of a valid input. All other shapes are generated from nothing."""

FOR_CASES = ("many", "full")
FOR_VERTICES = ("path", "star", "deep", "broom")
FOR_PERMUTATIONS = ("same-sum",)
FOR_GRAPHS = ("lattice", "layers")
FOR_GRIDS = ("snake", "wide-snake")
FOR_WORDS = ("thue-morse",)
FOR_SEQUENCES = ("nearly-equal", "periodic")
FOR_LISTS = ("multiples", "dict-chain", "distinct", "hill", "anti-quicksort")
FOR_WIDE_RANGES = ("squares", "powers", "primes")

LARGE_SHAPES = (
    "random",
    "highest",
    "many",
    "path",
    "snake",
    "wide-snake",
    "thue-morse",
    "sorted",
    "star",
    "nearly-equal",
    "reversed",
    "multiples",
    "few",
    "lowest",
    "full",
    "ends",
    "lattice",
    "balanced",
    "dict-chain",
    "distinct",
    "hill",
    "broom",
    "equal",
    "deep",
    "periodic",
    "layers",
    "primes",
    "squares",
    "powers",
    "anti-quicksort",
    "same-sum",
)
"""In the order in which they are tried, the most telling first."""
SHAPES = (*LARGE_SHAPES, EDITED, NEARBY)

Role = Literal["size", "number", "list", "vertices", "word"]
"""What a field holds. A `number` stands once in a test case, and counts nothing."""

_SEQUENCES = ("random", "few", "equal", "sorted", "reversed", "ends", "balanced", *FOR_SEQUENCES)
_EXTREMES = ("lowest", "highest")
FIELD_SHAPES: dict[Role, tuple[str, ...]] = {
    "size": ("lowest", "few", "middle", "highest"),
    "number": (*_EXTREMES, "few", "middle", "random", "random", *FOR_WIDE_RANGES),
    "list": (*_SEQUENCES, *_EXTREMES, *FOR_LISTS, *FOR_WIDE_RANGES),
    "vertices": ("random", "sorted", "reversed", "ends", "few", *FOR_VERTICES, *FOR_GRAPHS),
    "word": (*_SEQUENCES, *_EXTREMES, "random", "random", *FOR_WORDS, *FOR_GRIDS),
}
"""Those that one field can be given, whatever shape the rest of the input has."""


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
    fields: tuple[tuple[int, Role], ...] = ()
    """The number and the role of each."""
    widest_range: int = 0
    """From the least to the most of an integer that counts nothing."""


class Trait(NamedTuple):
    """Something that is true of an input, such as "`n` at its maximum" or "`a` periodic"."""

    kind: Literal["bound", "shape", "value", "middle"]
    """A `shape` is that of a list, a word or a graph, and a `value` that of a single number.
    A `middle` is a single number that is far from both of its bounds."""
    field: str
    text: str
