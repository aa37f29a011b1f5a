"""How each field is generated in one input.

A style holds no size, so it can be tried on a small input and then used for a large one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import field as default
from random import Random

from judge.inputs.auto_line import FieldChange
from judge.inputs.shapes import FOR_GRAPHS, FOR_WIDE_RANGES
from judge.inputs.structure import Field
from judge.inputs.values.graphs import TREE_SHAPES
from judge.inputs.values.numbers import ARRANGEMENTS, clamp

SNAKES = {"snake": (1, 1), "wide-snake": (3, 2)}
"""For one winding corridor through a grid: its width, and the thickness of its walls."""

_WHOLE_RANGE = (
    "highest",
    "lowest",
    "ends",
    "balanced",
    "same-sum",
    "multiples",
    "dict-chain",
    *FOR_WIDE_RANGES,
)
_GRAPH_SHAPES = (*TREE_SHAPES, *FOR_GRAPHS)
_USUAL = (
    *["random"] * 8,
    "distinct",
    "balanced",
    "sorted",
    "reversed",
    "equal",
    "few",
    "ends",
    "highest",
    "lowest",
)
_WINDOWS = ("whole", "whole", "two", "three", "size", "size", "ten", "ten", "hundred", "top", "any")
_WIDTHS = {"two": 1, "three": 2, "ten": 10, "hundred": 100}
_WINDOWS_WHEN_LARGE = ("whole", "whole", "whole", "size")


@dataclass(frozen=True)
class Recipe:
    shape: str
    size: int
    """How many of the least values of each size may be generated."""
    cases: str
    """`one`, `some`, `many` tiny ones, or `full`: as many as allowed, each as large as allowed."""
    style_seed: int
    seed: int
    shape_chance: float = 1
    """The chance that a field takes the shape. It is lowered when the validator keeps refusing."""
    is_large: bool = False
    """Whether sizes are as large as they may be, where otherwise they vary."""
    wants_reading: bool = True
    """Whether more than the text is wanted. A reading costs more than the values in it do."""
    is_scaled: bool = False
    """Whether a large input keeps the styles of a small one."""
    values: int = 0
    """As in an `AutoLine`."""
    changes: Mapping[int, FieldChange] = default(default_factory=dict)
    hash: tuple[int, int] | None = None
    phrases: tuple[str, ...] = ()


class Style:
    def __init__(self, recipe: Recipe, field: Field) -> None:
        change = recipe.changes.get(field.number, FieldChange())
        style_seed = change.seed if change.shape else recipe.style_seed
        is_large = recipe.is_large and not recipe.is_scaled and not change.shape
        rng = self.rng = Random(style_seed * 1000 + field.number)
        takes_shape = rng.random() < recipe.shape_chance
        shape = self.shape = change.shape or (recipe.shape if takes_shape else "")
        self.is_changed = bool(change.shape)
        self.value = change.value
        """A single number takes it, and a list keeps close to it."""
        self.hash = recipe.hash
        self.arrangement = shape if shape in ARRANGEMENTS else rng.choice(_USUAL)
        if is_large and shape in TREE_SHAPES:  # weights add up along the path
            self.arrangement = rng.choice(("highest", "random"))
        if shape in FOR_GRAPHS:  # uneven weights make a queue improve each distance many times
            self.arrangement = "random" if shape == "lattice" else "equal"
        self.window = rng.choice(_WINDOWS_WHEN_LARGE if is_large and shape else _WINDOWS)
        if self.arrangement in _WHOLE_RANGE or shape in FOR_GRAPHS:
            self.window = "whole"
        self.magnitude = rng.random()
        is_in_order = shape in ("sorted", "reversed")
        if is_in_order:
            self.tree = "path"
        else:
            self.tree = shape if shape in _GRAPH_SHAPES else rng.choice(TREE_SHAPES)
        self.has_tree = is_in_order or shape in _GRAPH_SHAPES or rng.random() < 0.6
        self.is_ordered = is_in_order or (shape != "path" and rng.random() < 0.3)
        self.is_backwards = shape == "reversed"
        self.reads_edges = shape in _GRAPH_SHAPES or rng.random() < 0.5
        """Whether two vertices in a row are taken for an edge, if the validator does not say."""
        self.growth = rng.choice((1, 1, 2, 3))
        """A second size, such as the number of edges, may be this many times the first."""
        self.snake = SNAKES.get(shape)
        self.letter_seed = rng.getrandbits(32)
        self.alphabet_seed = style_seed if is_large or rng.random() < 0.85 else self.letter_seed
        """Most fields choose the same letters, or two words would hardly ever match."""
        self.copies_letters = not is_large and rng.random() < 0.4
        self.takes_known_words = rng.random() < 0.6
        self.vocabulary = rng.choice((0, 0, 0, 0.3, 0.6, 1))
        """If not 0, words come again: there are about as many as the size to this power."""
        self.phrase_chance = rng.choice((0.2, 0.4, 0.7, 1)) if field.repeats else 1

    def narrow(self, low: int, high: int, size: int) -> tuple[int, int]:
        """Returns the part of a range that the values come from."""
        window = self.window
        if self.value is not None:
            return clamp(self.value - 1, low, high), clamp(self.value + 1, low, high)
        if window == "whole":
            return low, high
        if window == "top":
            return max(low, high - size), high
        if window == "any":
            width = 1 << int(self.magnitude * (high - low).bit_length())
        else:
            width = _WIDTHS.get(window, size)
        plain = clamp(0, low, high)
        return max(low, plain - width), min(high, plain + width)
