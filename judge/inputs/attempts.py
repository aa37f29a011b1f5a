"""Runs the validator once on the drawing reader, and keeps count of what it refuses."""

import traceback
from collections import Counter
from typing import NamedTuple

from judge.inputs.choosing import Chooser
from judge.inputs.fields import Field, Read, Reading
from judge.inputs.reader import Draft, DrawingReader, Refusal, TooLarge
from judge.inputs.recording import Format
from judge.inputs.styles import Plan

MAX_VOLUME = 2_200_000
"""No drawn input has more numbers than this. Four letters count as one."""

_TYPOS = (NameError, AttributeError, ImportError)
"""These are faults of the validator, whatever the input."""


class Attempt(NamedTuple):
    reading: Reading
    """If it was refused, this is what had been drawn by then."""
    volume: int
    is_valid: bool
    excess: float
    """How many times too large it was, or 1. It is infinite past the limit on volume."""
    widest_size: int
    """The most values that one of its sizes could have taken."""
    largest_size: int
    last: Read | None
    line: int
    """The validator's line that refused it."""


class Attempts:
    def __init__(self, format: Format) -> None:
        self.format = format
        self.volume = 0
        """That of all attempts so far."""
        self._refusals: Counter[str] = Counter()
        self._messages: dict[str, str] = {}

    def make(
        self, plan: Plan, forced: dict[Field, int] | None = None, most_volume: int = MAX_VOLUME
    ) -> Attempt:
        chooser = Chooser(plan, forced or {})
        draft, is_valid, excess = Draft(self.format, chooser, most_volume), False, 1.0
        place = ""
        try:
            self.format.run(DrawingReader(draft))
            is_valid = True
        except TooLarge:
            excess = float("inf")
        except Refusal as refusal:
            self._count(place := refusal.place, refusal.message)
            excess = refusal.excess
        except Exception as error:  # an `assert`, or a slip that valid inputs never meet
            if isinstance(error, _TYPOS) and "NoneType" not in str(error):
                raise
            self._count(place := _find_place(error), repr(error))
        self.volume += draft.volume
        return Attempt(
            draft.reading,
            draft.volume,
            is_valid,
            excess,
            chooser.sizes.widest,
            chooser.sizes.largest,
            draft.last,
            int(place.rpartition(":")[2] or 0),
        )

    def describe_commonest_refusal(self) -> str:
        for place, _ in self._refusals.most_common(1):
            return f"{place}: {self._messages[place][:200]}"
        return "the input grows too large"

    def _count(self, place: str, message: str) -> None:
        self._refusals[place] += 1
        self._messages.setdefault(place, message)


def _find_place(error: Exception) -> str:
    """Returns the validator's line, also if the error was raised in our reader that it called."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [
        (frame, line)
        for frame, line in frames
        if frame.f_globals.get("__package__") not in ("checkers", __package__)
    ]
    frame, line = (own or frames)[-1]
    return f"{frame.f_code.co_filename.rpartition('/')[2]}:{line}"
