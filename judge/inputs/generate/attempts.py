"""Runs a format once on the generating reader, and keeps count of what it refuses."""

import math
import os
import traceback
from collections import Counter

from judge.inputs.format import Format
from judge.inputs.generate.choosing import Chooser
from judge.inputs.generate.reader import GeneratingReader, InputAttempt, Refused
from judge.inputs.generate.styles import Recipe
from judge.inputs.structure import Field

MAX_VOLUME = 2_200_000
"""No generated input has more numbers than this. Four letters count as one."""

_OUR_PACKAGES = ("checkers", "judge")
_TYPOS = (NameError, AttributeError, ImportError)
"""These are faults of the validator, whatever the input."""


class Attempts:
    def __init__(self, format: Format) -> None:
        self.format = format
        self.volume = 0
        """That of all attempts so far."""
        self._refusals: Counter[str] = Counter()
        self._messages: dict[str, str] = {}

    def make(
        self,
        recipe: Recipe,
        forced: dict[Field, int] | None = None,
        max_volume: int = MAX_VOLUME,
    ) -> InputAttempt:
        attempt = InputAttempt(self.format, Chooser(recipe, forced or {}), max_volume)
        try:
            self.format.read(GeneratingReader(attempt))
            attempt.is_valid = True
        except Refused as refusal:
            attempt.excess = refusal.excess
            if math.isfinite(refusal.excess):
                attempt.line = self._note_refusal(refusal, str(refusal))
        except Exception as error:  # an `assert`, or a slip that valid inputs never meet
            if isinstance(error, _TYPOS) and "NoneType" not in str(error):
                raise
            attempt.line = self._note_refusal(error, repr(error))
        self.volume += attempt.volume
        return attempt

    def describe_commonest_refusal(self) -> str:
        if not self._refusals:
            return "the input grows too large"
        place, _ = self._refusals.most_common(1)[0]
        return place + self._messages[place][:200]

    def _note_refusal(self, error: Exception, message: str) -> int:
        """Returns the validator's line, also if the error was raised in a reader that it called."""
        place, own_line = "", 0
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals["__name__"].partition(".")[0] not in _OUR_PACKAGES:
                place, own_line = f"{os.path.basename(frame.f_code.co_filename)}:{line}: ", line
        self._refusals[place] += 1
        self._messages.setdefault(place, message)
        return own_line
