"""How each field is drawn in one input. A style holds no size, so it can be tried on a small input
and then used for a large one."""

from dataclasses import dataclass
from random import Random

from judge.inputs.fields import Field
from judge.inputs.graphs import TREE_SHAPES
from judge.inputs.numbers import ARRANGEMENTS, clamp

SNAKES = {"snake": (1, 1), "wide-snake": (3, 2)}
"""For one winding corridor through a grid: its width, and the thickness of its walls."""

_WHOLE_RANGE = ("highest", "lowest", "ends", "balanced", "multiples", "dict-chain")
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
_LARGEST_WINDOWS = ("whole", "whole", "whole", "size")


@dataclass(frozen=True)
class Plan:
    shape: str
    size: int
    """How many of the least values of each size may be drawn."""
    cases: str
    """`one`, `some`, `many` tiny ones, or `full`: as many as allowed, each as large as allowed."""
    style_seed: int
    seed: int
    loyalty: float = 1
    """The chance that a field takes the shape. It is lowered when the validator keeps refusing."""
    is_large: bool = False
    """Whether sizes are as large as they may be, where otherwise they vary."""


class Style:
    def __init__(self, plan: Plan, field: Field) -> None:
        rng = self.rng = Random(plan.style_seed * 1000 + field.number)
        self.is_loyal = rng.random() < plan.loyalty
        shape = plan.shape if self.is_loyal else ""
        self.arrangement = shape if shape in ARRANGEMENTS else rng.choice(_USUAL)
        if plan.is_large and shape in TREE_SHAPES:  # weights add up along the path
            self.arrangement = rng.choice(("highest", "random"))
        self.window = rng.choice(_LARGEST_WINDOWS if plan.is_large and shape else _WINDOWS)
        if self.arrangement in _WHOLE_RANGE:
            self.window = "whole"
        self.magnitude = rng.random()
        is_in_order = shape in ("sorted", "reversed")
        self.tree = (
            "path" if is_in_order else shape if shape in TREE_SHAPES else rng.choice(TREE_SHAPES)
        )
        self.has_tree = is_in_order or shape in TREE_SHAPES or rng.random() < 0.6
        self.is_tidy = is_in_order or (shape != "path" and rng.random() < 0.3)
        self.is_backwards = shape == "reversed"
        self.reads_edges = shape in TREE_SHAPES or rng.random() < 0.5
        """Whether two vertices in a row are taken for an edge, if the validator does not say."""
        self.growth = rng.choice((1, 1, 2, 3))
        """A second size, such as the number of edges, may be this many times the first."""
        self.snake = SNAKES.get(shape)
        self.letter_seed = rng.getrandbits(32)
        self.alphabet_seed = (
            plan.style_seed if plan.is_large or rng.random() < 0.85 else self.letter_seed
        )
        """Most fields choose the same letters, or two words would hardly ever match."""
        self.borrows = not plan.is_large and rng.random() < 0.4
        self.takes_known_words = rng.random() < 0.6

    def narrow(self, low: int, high: int, size: int) -> tuple[int, int]:
        """Returns the part of a range that the values come from."""
        widths = {"two": 1, "three": 2, "size": size, "ten": 10, "hundred": 100, "top": size}
        width = widths.get(self.window, 1 << int(self.magnitude * (high - low).bit_length()))
        if self.window == "whole":
            return low, high
        if self.window == "top":
            return max(low, high - width), high
        plain = clamp(0, low, high)
        return max(low, plain - width), min(high, plain + width)
