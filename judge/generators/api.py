"""Defines `@generator`, which turns a function and the words of a line into a test's bytes."""

import inspect
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from checkers.wording import format_line
from judge.generators.rng import Rng, seed_of


class BadArguments(Exception):
    """The line does not fit the generator that it names."""


@dataclass(frozen=True)
class Drawn:
    """Marks a parameter that is drawn from `values` when the line leaves it out."""

    values: Sequence[object]
    is_size: bool = False


def size(low: int, high: int) -> Any:
    """Declares the test's size. A stress test starts with small sizes, and shrinks them first."""
    return Drawn(_inclusive_range(low, high), is_size=True)


def between(low: int, high: int) -> Any:
    """Declares an integer from `low` to `high`, both included."""
    return Drawn(_inclusive_range(low, high))


def one_of(first: object, *others: object) -> Any:
    """Declares a choice among a few values. Put the simplest first."""
    return Drawn((first, *others))


@dataclass(frozen=True)
class Generator:
    function: Callable[..., Iterable[object]]

    def __call__(self, rng: Rng, *args: object, **kwargs: object) -> Iterable[object]:
        """Returns the lines, so that one generator can `yield from` another."""
        bound = inspect.signature(self.function).bind(rng, *args, **kwargs)
        for name, drawn in self.drawn.items():
            if name not in bound.arguments:
                bound.arguments[name] = _draw(rng, drawn)
        return self.function(*bound.args, **bound.kwargs)

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def defaults(self) -> dict[str, object]:
        _rng, *parameters = inspect.signature(self.function).parameters.values()
        return {parameter.name: parameter.default for parameter in parameters}

    @cached_property
    def drawn(self) -> dict[str, Drawn]:
        return {name: value for name, value in self.defaults.items() if isinstance(value, Drawn)}

    def make(self, words: Sequence[str], replay: Sequence[int] = ()) -> tuple[bytes, list[int]]:
        """Returns the test for `name=value` words, and the draws that it was made of.

        The seed comes from the arguments after the missing ones are drawn, so spelling
        those out, in any order, gives the same test.
        """
        given = self._parse_words(words)
        rng = Rng(self._seed(given))
        for name, drawn in self.drawn.items():
            if name not in given:
                given[name] = str(_draw(rng, drawn))
        seed = self._seed(given)
        random.seed(seed)  # for an author who reaches for the `random` module
        rng = Rng(seed, replay)
        defaults = self.defaults
        arguments = {
            name: _parse_argument(name, given[name], defaults[name])
            for name in defaults.keys() & given
        }
        text = "".join([f"{format_line(line)}\n" for line in self.function(rng, **arguments)])
        return text.encode(), rng.draws

    def _seed(self, given: dict[str, str]) -> int:
        return seed_of([self.name, *(f"{name}={given[name]}" for name in sorted(given))])

    def _parse_words(self, words: Sequence[str]) -> dict[str, str]:
        known = dict.fromkeys([*self.defaults, "seed"])
        given: dict[str, str] = {}
        for word in words:
            name, equals, value = word.partition("=")
            if not equals or name not in known:
                usage = " ".join(f"{name}=..." for name in known)
                raise BadArguments(f"{self.name} does not take {word!r}; it takes {usage}")
            if name in given:
                raise BadArguments(f"{name} is given twice")
            given[name] = value
        for name, default in self.defaults.items():
            if default is inspect.Parameter.empty and name not in given:
                raise BadArguments(f"{self.name} needs {name}=...")
        return given


def generator(function: Callable[..., Iterable[object]]) -> Generator:
    """Marks `function(rng, ...)`. Each value that it yields is a line of the test."""
    return Generator(function)


def _inclusive_range(low: int, high: int) -> range:
    if low > high:
        raise ValueError(f"no integer lies from {low} to {high}")
    return range(low, high + 1)


def _draw(rng: Rng, drawn: Drawn) -> object:
    values = drawn.values
    # len() overflows on a range wider than a machine word.
    return rng.int(values[0], values[-1]) if isinstance(values, range) else rng.choice(values)


def _parse_argument(name: str, text: str, default: object) -> object:
    """Returns the value of `text`, of the kind that the parameter's default suggests."""
    if isinstance(default, bool):
        default = one_of(False, True)
    if isinstance(default, Drawn) and not isinstance(default.values, range):
        spellings = {str(value).lower(): value for value in default.values}
        spellings |= {str(value): value for value in default.values}
        for spelling in (text, text.lower()):
            if spelling in spellings:
                return spellings[spelling]
        raise BadArguments(f"{name} is one of {', '.join(map(str, default.values))}, not {text!r}")
    if isinstance(default, str):
        return text
    number = _parse_number(text)
    if isinstance(default, Drawn) and not isinstance(number, int):
        raise BadArguments(f"{name} is an integer, not {text!r}")
    if isinstance(default, int | float) and number is None:
        raise BadArguments(f"{name} is a number, not {text!r}")
    return text if number is None else number


def _parse_number(text: str) -> int | float | None:
    """Returns the number, or None. 1e5 is an integer, as setters write it for one."""
    try:
        return int(text)
    except ValueError:
        pass
    try:
        value = float(text)
    except ValueError:
        return None
    return int(value) if value.is_integer() and "." not in text else value
