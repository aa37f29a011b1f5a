"""Defines the decorators that turn an author's function into one of a problem's programs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from checkers.dialogue import Dialogue
from checkers.picture import Picture
from checkers.reader import Bound, Ranges, Reader


@dataclass(frozen=True)
class Checker:
    """Marks `function(inp, out, ans)`. Returning accepts; a number from 0 to 1 is a score."""

    function: Callable[[Reader, Reader, Reader], float | None]

    def __call__(
        self, input: bytes, output: bytes, answer: bytes, gives_value: bool = False
    ) -> float:
        """Returns the score from 0 to 1, or with `gives_value` the output's value.

        Raises `Rejected`, which names the stream at fault.
        """
        out = Reader(output, "output")
        returned = self.function(Reader(input, "input"), out, Reader(answer, "answer"))
        score = _parse_value(returned) if gives_value else _parse_score(returned)
        if score > 0 or gives_value:
            out.finish()
        return score


@dataclass(frozen=True)
class Validator:
    """Marks `function(inp)`, which must read the whole input."""

    function: Callable[[Reader], object]

    def __call__(self, input: bytes, tighter: Ranges | None = None) -> dict[str, Bound]:
        """Returns the named bounds that this input met. Raises `Rejected` if it is not valid."""
        inp = Reader(input, "input", strict=True, tighter=tighter)
        returned = self.function(inp)
        if returned not in (None, True):
            raise TypeError(f"the validator returned {returned!r}: call inp.reject() to refuse")
        inp.finish()
        return inp.bounds


@dataclass(frozen=True)
class Interactor:
    """Marks `function(inp, sol, ans)`: a checker whose second reader also has `send`."""

    function: Callable[[Reader, Dialogue, Reader], float | None]

    def __call__(
        self, input: bytes, solution: Dialogue, answer: bytes, gives_value: bool = False
    ) -> float:
        returned = self.function(Reader(input, "input"), solution, Reader(answer, "answer"))
        score = _parse_value(returned) if gives_value else _parse_score(returned)
        solution.finish()
        return score


@dataclass(frozen=True)
class Visualizer:
    """Marks `function(inp, out, ans)`, which draws a test and an output that may be malformed."""

    function: Callable[[Reader, Reader, Reader], Picture]

    def __call__(self, input: bytes, output: bytes, answer: bytes) -> Picture:
        streams = Reader(input, "input"), Reader(output, "output"), Reader(answer, "answer")
        return self.function(*streams)


checker, validator, interactor, visualizer = Checker, Validator, Interactor, Visualizer


def _parse_value(returned: object) -> float:
    is_number = isinstance(returned, Real) and not isinstance(returned, bool)
    if is_number and 0 <= (value := float(returned)) < math.inf:  # type: ignore[arg-type]
        return value
    wanted = "the output's value, a number from 0 up"
    raise ValueError(f"under an objective it must return {wanted}, not {returned!r}")


def _parse_score(returned: object) -> float:
    if returned is None:
        return 1.0
    if isinstance(returned, Real) and 0 <= float(returned) <= 1:
        return float(returned)
    hint = (
        "; to score by a value, give the spec an `objective`" if isinstance(returned, Real) else ""
    )
    raise ValueError(f"a checker returns nothing or a score from 0 to 1, not {returned!r}{hint}")
