"""Generates one valid input of a given size and shape.

Effort is counted in values, and never in seconds, so that a seed always gives the same input.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from judge.inputs.auto_line import AutoLine
from judge.inputs.format import Format
from judge.inputs.generate.attempts import MAX_VOLUME, Attempts
from judge.inputs.generate.reader import InputAttempt
from judge.inputs.generate.sizes import MAX_SIZE
from judge.inputs.generate.small_values import SmallValuesFormat
from judge.inputs.generate.styles import Recipe
from judge.inputs.generate.survey import survey
from judge.inputs.mutate import edit, mutate, mutate_slightly
from judge.inputs.scale import scale_sizes, scale_values
from judge.inputs.shapes import EDITED, FOR_CASES, NEARBY
from judge.inputs.structure import Reading, measure, render

_MAX_STYLES = 50
_SHAPE_CHANCES = (1, 1, 1, 1, *[0.7] * 8, *[0.4] * 8)
_TRIAL_SIZE = 8
_TRIED_DIRECTLY = 20
"""Above this size, a style must first pass at the trial size, which costs next to nothing."""
_RESCALINGS = 6
_SMALL_CASE = 300
_MAX_MUTATED_VOLUME = 3000
_MAX_EDITED_BYTES = 20_000


class Generated(NamedTuple):
    text: bytes | None
    """None if no valid input was found."""
    refusal: str = ""
    """What was refused most, if the input is not of the size that was asked for."""


class InputGenerator:
    def __init__(self, format: Format, known: Sequence[bytes]) -> None:
        self.format = format
        self._known = [reading for text in known if (reading := format.record(text))]
        self.survey = survey(Attempts(format), self._known)
        self._attempts = Attempts(format)
        self._line = AutoLine()
        self._editing_format = format

    def generate(self, size: int, shape: str, seed: int) -> Generated:
        return self.follow(AutoLine(size, shape, seed))

    def follow(self, line: AutoLine) -> Generated:
        """Generates the input that a line with a size, a shape and a seed stands for."""
        self._line = line
        format = SmallValuesFormat(self.format, line.values) if line.values else self.format
        self._editing_format = format
        generated = self._generate_unedited(line)
        if not (generated.text and (line.edits or line.growth)):
            return generated
        is_small = len(generated.text) <= _MAX_EDITED_BYTES
        if not (reading := is_small and format.record(generated.text)):
            return Generated(None, "only a small input can be edited")
        for seed in line.edits:
            reading = edit(format, reading, Random(seed))
        if line.growth == "values":
            reading = scale_values(reading)
        elif line.growth:
            reading = scale_sizes(reading, line.size, stretches=line.growth == "stretch")
        return Generated(render(reading))

    def _generate_unedited(self, line: AutoLine) -> Generated:
        size, shape, rng = line.first_size or line.size, line.shape, Random(line.seed)
        if shape == NEARBY and self._known:
            base = self._choose_base(self._known, rng)
            return Generated(render(mutate_slightly(self._editing_format, base, rng)))
        if shape in (EDITED, NEARBY):
            return self._mutate(size, rng, may_generate=True)
        attempt = self._generate_valid(size, shape, rng, wants_reading=False)
        if attempt and line.first_size and not line.growth:
            size = MAX_SIZE if line.size >= self.survey.largest else line.size
            recipe = attempt.chooser.recipe
            attempt = self._fit_sizes(
                replace(
                    recipe, size=size, cases="one", is_large=True, is_scaled=not recipe.is_large
                )
            )
        if attempt:
            return Generated(attempt.render())
        refusal = self._attempts.describe_commonest_refusal()
        may_generate = size > _TRIED_DIRECTLY or not self._known
        return Generated(self._mutate(size, rng, may_generate).text, refusal)

    def _mutate(self, size: int, rng: Random, may_generate: bool) -> Generated:
        """Starts from a known input, or else from one that is generated."""
        bases = [reading for reading in self._known if measure(reading) <= _MAX_MUTATED_VOLUME]
        if may_generate and (not bases or rng.random() < 0.5):
            attempt = self._generate_valid(
                min(size, _TRIAL_SIZE), "random", rng, wants_reading=True
            )
            bases = [attempt.reading] if attempt else bases
        if not bases:
            return Generated(None, self._attempts.describe_commonest_refusal())
        base = self._choose_base(bases, rng)
        return Generated(render(mutate(self._editing_format, base, size, rng)))

    def _choose_base(self, bases: Sequence[Reading], rng: Random) -> Reading:
        """A sample may well have larger values than the line allows."""
        base, format = rng.choice(bases), self._editing_format
        return format.lower_values(base) if isinstance(format, SmallValuesFormat) else base

    def _generate_valid(
        self, size: int, shape: str, rng: Random, wants_reading: bool
    ) -> InputAttempt | None:
        limit = self._attempts.volume + MAX_VOLUME // 2
        for recipe in self._list_recipes(size, shape, rng, wants_reading):
            if self._attempts.volume > limit:
                break
            if size > _TRIED_DIRECTLY and not self._passes_trial(recipe):
                continue
            if not (attempt := self._fit_sizes(recipe)):
                continue
            # Where a case is small even at its largest, as a word of a list is, many are wanted.
            is_lone_case = (
                recipe.is_large and recipe.cases == "one" and "full" in self.survey.shapes
            )
            if is_lone_case and attempt.volume <= _SMALL_CASE:
                return self._fit_sizes(replace(recipe, cases="full")) or attempt
            return attempt
        return None

    def _fit_sizes(self, recipe: Recipe) -> InputAttempt | None:
        """Lowers the size for as long as a sum or a product of sizes is too large."""
        for turn in range(_RESCALINGS):
            attempt = self._attempts.make(recipe)
            if attempt.is_valid:
                return attempt
            if attempt.excess == 1 and (turn or not recipe.is_large):
                break
            recipe = replace(recipe, size=_rescale(attempt, is_first_time=not turn))
        return None

    def _list_recipes(
        self, size: int, shape: str, rng: Random, wants_reading: bool
    ) -> Iterator[Recipe]:
        is_largest = size >= self.survey.largest
        is_large = is_largest or size > self.survey.medium
        if self.survey.largest <= _TRIED_DIRECTLY and rng.random() < 0.5:
            is_large = False  # where even the largest inputs are small, most turns come here
        cases = "one" if is_large else rng.choice(("one", "some", "some"))
        for turn in range(_MAX_STYLES):
            # In the end the values grow, since a validator may refuse all small ones.
            doublings = max(0, turn - len(_SHAPE_CHANCES))
            yield Recipe(
                shape,
                size=MAX_SIZE if is_largest else size,
                cases=shape if shape in FOR_CASES else cases,
                style_seed=rng.getrandbits(32),
                seed=rng.getrandbits(32),
                shape_chance=_SHAPE_CHANCES[turn] if turn < len(_SHAPE_CHANCES) else 0,
                is_large=is_large,
                wants_reading=wants_reading,
                values=self._line.values << doublings,
                changes=self._line.fields,
                hash=self._line.hash,
                phrases=tuple(self._line.phrases),
            )

    def _passes_trial(self, recipe: Recipe) -> bool:
        """Two sizes are tried, since one may have to be odd, or even."""
        sizes = (_TRIAL_SIZE, _TRIAL_SIZE + 1)
        return any(self._attempts.make(replace(recipe, size=size)).is_valid for size in sizes)


def _rescale(attempt: InputAttempt, is_first_time: bool) -> int:
    """Returns a size at which what was too large may fit. It may be a product of two sizes."""
    size = attempt.sizes.largest
    if math.isinf(attempt.excess):
        # The sizes of many cases are likely to be bounded in sum, and each try is costly.
        product = MAX_VOLUME // (10 if attempt.chooser.recipe.cases == "full" else 2)
        return max(1, min(size // 2, math.isqrt(product)))
    factor = math.sqrt(attempt.excess) if is_first_time and attempt.excess > 2 else attempt.excess
    return max(1, min(size - 1, int(size / factor)))
