"""Chooses the sizes of one input: counts of cases and of items, and the lengths of words."""

from random import Random

from judge.inputs.fields import Field
from judge.inputs.graphs import TREE_SHAPES
from judge.inputs.numbers import clamp
from judge.inputs.styles import Plan, Style

UNBOUNDED = 1000
"""Where the validator states no bound, values keep within this."""
LARGEST_SIZE = 1_000_000

_FEW_CASES = 5
_TINY = 3
_MAX_UNCOUNTED_CASES = 20


class Sizes:
    def __init__(self, plan: Plan, rng: Random) -> None:
        self.of_case: list[int] = []
        """Those of the present test case."""
        self.recent: list[int] = []
        """The integers that were read singly, and not in a loop."""
        self.extents: list[int] = []
        """Those, and the lengths of the words among them."""
        self.widest = self.largest = 1
        self._plan = plan
        self._rng = rng
        self._rows: dict[Field, int] = {}
        self._cases = 1
        self._first: Field | None = None
        self._has_drawn_word = False
        self._case_rows: set[int] = set()

    def choose(self, field: Field, style: Style, low: int, high: int) -> int:
        if low < 0:  # nobody means a count to be negative
            low = clamp(1, low, high)
        high = max(low, min(high, LARGEST_SIZE))
        if field.is_size:
            self.widest = max(self.widest, high - low + 1)
        if self._plan.shape == "survey":
            return self._choose_for_survey(field, style, low, high)
        size = self._choose_planned(field, style, low, high)
        self.largest = max(self.largest, size)
        return size

    def choose_length(self, field: Field, style: Style, shortest: int, longest: int | None) -> int:
        if shortest == longest:
            return shortest
        if 0 < field.length_from <= len(self.recent):
            return clamp(self.recent[-field.length_from], shortest, longest or LARGEST_SIZE)
        field.is_size = True
        limit = field.longest
        if 0 < field.longest_from <= len(self.extents):
            limit = self.extents[-field.longest_from]
            if self._plan.is_large:  # a pattern costs most when it is half as long as its text
                limit = max(1, limit // 2)
        most = min((end for end in (longest, limit) if end is not None), default=UNBOUNDED)
        if field.repeats and self._plan.is_large:  # many words cannot all be long
            most = clamp(most // max([1, *self.of_case[-1:]]), min(most, 10), most)
        if self._plan.is_large or self._plan.shape == "survey" or field.repeats:
            return self.choose(field, style, shortest, most)
        if self._has_drawn_word and self._rng.random() < 0.6:  # a pattern to find, as a rule
            return clamp(self._rng.randint(2, 5), shortest, most)
        self._has_drawn_word = True
        # A letter tells less than a number does, so a word is made longer than a list would be.
        return clamp(self.choose(field, style, shortest, most) * style.growth, shortest, most)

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
        """Distinct values tell which of them a length follows. No field's draws move another's."""
        least = clamp(1, low, high)
        values = range(least, min(high, least + self._plan.size) + 1)
        unused = [value for value in values if value > 1 and value not in self.recent[-3:]]
        return style.rng.choice(unused if unused and not field.repeats else values)

    def _choose_planned(self, field: Field, style: Style, low: int, high: int) -> int:
        plan, rng = self._plan, self._rng
        if field.counts_cases:
            self._cases = self._choose_cases(max(low, min(high, 1)), high)
            return self._cases
        self._first = self._first or field
        is_first = field is self._first
        if (
            not is_first
            and self.of_case
            and style.is_loyal
            and plan.shape in (*TREE_SHAPES, "reversed")
        ):
            return clamp(self.of_case[0] - 1, low, high)  # more edges would spoil the shape
        size = plan.size * (1 if is_first else style.growth)
        if plan.cases == "many":
            size = min(size, _TINY)
        most = min(high, low + size - 1)
        if plan.cases != "full" and high > UNBOUNDED:  # their sum is likely to be bounded too
            most = clamp(high // max(1, self._cases), low, most)
        if plan.is_large and plan.cases != "many":
            return most
        return rng.choice((most, rng.randint(low, most)))

    def _choose_cases(self, low: int, high: int) -> int:
        plan = self._plan
        if plan.cases == "one":
            return low
        if plan.cases == "some":
            return self._rng.randint(min(high, low + 1), min(high, low + _FEW_CASES - 1))
        return min(high, low + plan.size - 1)
