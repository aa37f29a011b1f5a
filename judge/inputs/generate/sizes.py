"""Chooses the sizes of one input: counts of cases and of items, and the lengths of words."""

from random import Random

from judge.inputs.generate.styles import Recipe, Style
from judge.inputs.structure import Field
from judge.inputs.values.graphs import TREE_SHAPES
from judge.inputs.values.numbers import UNBOUNDED, clamp

MAX_SIZE = 1_000_000

LOOKS_BACK = 3
"""A length may follow any of this many values before it."""

_FEW_CASES = 5
_TINY = 3
_MAX_UNCOUNTED_CASES = 20


class Sizes:
    def __init__(self, recipe: Recipe, rng: Random) -> None:
        self.of_case: list[int] = []
        """Those of the present test case."""
        self.recent: list[int] = []
        """The integers that were read singly, and not in a loop."""
        self.extents: list[int] = []
        """Those, and the lengths of the words among them."""
        self.widest = self.largest = 1
        self.foreseen = 0
        """How many items there will be at least, if every case is as large as this one."""
        self._recipe = recipe
        self._rng = rng
        self._rows: dict[Field, int] = {}
        self._cases = 1
        self.first: Field | None = None
        self._has_word = False
        self._case_rows: set[int] = set()

    def choose(self, field: Field, style: Style, low: int, high: int) -> int:
        if low < 0:  # nobody means a count to be negative
            low = clamp(1, low, high)
        high = max(low, min(high, MAX_SIZE))
        if field.is_size:
            self.widest = max(self.widest, high - low + 1)
        if self._recipe.shape == "survey":
            return self._choose_for_survey(field, style, low, high)
        size = self._choose_by_recipe(field, style, low, high)
        self.largest = max(self.largest, size)
        if self._recipe.cases == "full" and not field.counts_cases:
            self.foreseen = self._cases * size
        return size

    def choose_length(self, field: Field, style: Style, shortest: int, longest: int | None) -> int:
        if shortest == longest:
            return shortest
        if 0 < field.length_from <= len(self.recent):
            return clamp(self.recent[-field.length_from], shortest, longest or MAX_SIZE)
        field.is_size = True
        limit = field.longest
        if 0 < field.longest_from <= len(self.extents):
            limit = self.extents[-field.longest_from]
            if self._recipe.is_large:  # a pattern costs most when it is half as long as its text
                limit = max(1, limit // 2)
        maximum = min((end for end in (longest, limit) if end is not None), default=UNBOUNDED)
        if field.repeats and self._recipe.is_large:  # many words cannot all be long
            maximum = clamp(maximum // max([1, *self.of_case[-1:]]), min(maximum, 10), maximum)
        if self._recipe.is_large or self._recipe.shape == "survey" or field.repeats:
            return self.choose(field, style, shortest, maximum)
        if self._has_word and self._rng.random() < 0.6:  # a pattern to find, as a rule
            return clamp(self._rng.randint(2, 5), shortest, maximum)
        self._has_word = True
        # A letter tells less than a number does, so a word is made longer than a list would be.
        return clamp(self.choose(field, style, shortest, maximum) * style.growth, shortest, maximum)

    def note_longest(self, field: Field, longest: int | None) -> None:
        """Learns the bound on the word that was just read, which may be an earlier extent."""
        if field.repeats:
            earlier = self.extents[-LOOKS_BACK - 1 :]
        else:  # the last extent is its own length
            earlier = self.extents[-LOOKS_BACK - 1 : -1]
        earlier.reverse()
        field.longest = longest
        field.longest_from = earlier.index(longest) + 1 if longest in earlier else 0

    def has_had_enough_cases(self, row: int) -> bool:
        """Counts the cases of an input that ends with a 0, by the rows that begin them."""
        if not self._case_rows:
            self._cases = self._choose_cases(1, _MAX_UNCOUNTED_CASES)
        self._case_rows.add(row)
        return len(self._case_rows) > self._cases

    def note(self, field: Field, size: int, row: int) -> None:
        if self._rows.get(field, row) != row:  # the next case begins
            self._rows.clear()
            self.of_case.clear()
        self._rows[field] = row
        self.of_case.append(size)

    def _choose_for_survey(self, field: Field, style: Style, low: int, high: int) -> int:
        """Distinct values tell which of them a length follows. Each field chooses on its own."""
        minimum = clamp(1, low, high)
        values = range(minimum, min(high, minimum + self._recipe.size) + 1)
        unused = [value for value in values if value > 1 and value not in self.recent[-LOOKS_BACK:]]
        return style.rng.choice(unused if unused and not field.repeats else values)

    def _choose_by_recipe(self, field: Field, style: Style, low: int, high: int) -> int:
        recipe, rng = self._recipe, self._rng
        if field.counts_cases:
            usual = self._choose_cases(max(low, min(high, 1)), high)
            self._cases = self._change(style, low, high, usual)
            return self._cases
        self.first = self.first or field
        is_first = field is self.first
        is_tree = style.shape in (*TREE_SHAPES, "reversed") and style.value is None
        if is_tree and self.of_case and not is_first:
            return clamp(self.of_case[0] - 1, low, high)  # more edges would spoil the shape
        size = recipe.size * (1 if is_first else style.growth)
        if recipe.cases == "many":
            size = min(size, _TINY)
        maximum = min(high, low + size - 1)
        if recipe.cases != "full" and high > UNBOUNDED:  # their sum is likely to be bounded too
            maximum = clamp(high // max(1, self._cases), low, maximum)
        if recipe.is_large and recipe.cases != "many":
            return self._change(style, low, high, maximum)
        return self._change(style, low, high, rng.choice((maximum, rng.randint(low, maximum))))

    def _change(self, style: Style, low: int, high: int, usual: int) -> int:
        """Returns the size that the line gives this one field, if it gives one."""
        if style.value is not None:
            return clamp(style.value, low, high)
        if not style.is_changed:
            return usual
        top = min(high, low + self._recipe.size - 1)
        by_shape = {
            "lowest": low,
            "few": low + 1 + int(3 * style.magnitude),
            "middle": low + int((top - low) ** (0.4 + 0.6 * style.magnitude)),
            "highest": top,
        }
        return clamp(by_shape.get(style.shape, usual), low, high)

    def _choose_cases(self, low: int, high: int) -> int:
        recipe = self._recipe
        if recipe.cases == "one":
            return low
        if recipe.cases == "some":
            return self._rng.randint(min(high, low + 1), min(high, low + _FEW_CASES - 1))
        return min(high, low + recipe.size - 1)
