"""The words of an `auto` line. They say all that is needed to generate one input again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from judge.inputs.shapes import FIELD_SHAPES, SHAPES

GROWTHS = ("repeat", "stretch", "values")

_NUMBER = "[0-9]{1,20}"
_FIELD_SHAPE = "|".join(dict.fromkeys(chain.from_iterable(FIELD_SHAPES.values())))
_WORD = re.compile(
    rf"(size|from|values)=[1-9][0-9]{{0,8}}|(seed|edit)={_NUMBER}|shape=({'|'.join(SHAPES)})"
    rf"|grow=({'|'.join(GROWTHS)})|hash={_NUMBER}:[1-9][0-9]{{0,19}}"
    r"|word=[A-Za-z0-9_]{1,40}"
    rf"|field[0-9]{{1,6}}=(-?{_NUMBER}|({_FIELD_SHAPE}):{_NUMBER})"
)


class FieldChange(NamedTuple):
    """Gives one field a shape and a seed of its own, or else a value."""

    shape: str = ""
    seed: int = 0
    value: int | None = None


@dataclass
class AutoLine:
    size: int = 0
    shape: str = ""
    seed: int | None = None
    values: int = 0
    """If not 0, numbers stay this close to 0, or to the end of their range that is nearest to 0."""
    fields: dict[int, FieldChange] = field(default_factory=dict)
    """By the field's number."""
    edits: list[int] = field(default_factory=list)
    """The seeds of small edits, which are made one after another."""
    first_size: int = 0
    """If not 0, the input is made at this size, and then scaled up to `size`."""
    growth: str = ""
    """How its text is scaled up. By default it is generated anew, in the same style."""
    hash: tuple[int, int] | None = None
    """The base and the modulus of a polynomial hash, under which words are to collide."""
    phrases: list[str] = field(default_factory=list)
    """They are planted in the words. The line spells a space as `_`."""

    @property
    def is_whole(self) -> bool:
        """Whether it leaves nothing to be chosen."""
        return bool(self.size and self.shape) and self.seed is not None


def parse_auto_line(words: Iterable[str]) -> AutoLine:
    """Takes the words after `auto`. Raises ValueError with the first that has no meaning."""
    line = AutoLine()
    for word in words:
        if not _WORD.fullmatch(word):
            raise ValueError(word)
        name, value = word.split("=")
        first, _, second = value.partition(":")
        match name:
            case "size":
                line.size = int(value)
            case "shape":
                line.shape = value
            case "seed":
                line.seed = int(value)
            case "values":
                line.values = int(value)
            case "edit":
                line.edits.append(int(value))
            case "from":
                line.first_size = int(value)
            case "grow":
                line.growth = value
            case "word":
                line.phrases.append(value.replace("_", " "))
            case "hash":
                line.hash = int(first), int(second)
            case _:
                change = (
                    FieldChange(first, int(second)) if second else FieldChange(value=int(first))
                )
                line.fields[int(name.removeprefix("field"))] = change
    return line
