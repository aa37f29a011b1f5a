"""Holds YAML as a tree of raw text with line numbers.

`safe_load` would lose the lines, turn `no` into False and `010` into 8, and drop a
repeated key silently.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

from msgspec import Struct

from judge.errors import Place, UsageError, suggest_spelling
from judge.units import parse_number

T = TypeVar("T")

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_VALUES = 500_000
"""Every alias counts towards this limit at its full size."""

_FLAGS = {"true": True, "false": False, "yes": True, "no": False}


class Node(Struct, eq=False):
    value: str | list[Node] | dict[str, Node] | None
    place: Place
    own_key_place: Place | None = None
    """The place of its key, if it is a value in a mapping."""
    start: tuple[int, int] = (0, 0)
    end: tuple[int, int] = (0, 0)
    """Both are a line and a column, from 0. A list with dashes ends with its last item."""
    size: int = 1
    depth: int = 1

    def __post_init__(self) -> None:
        children: list[Node] = []
        if isinstance(self.value, dict):
            children = list(self.value.values())
        elif isinstance(self.value, list):
            children = self.value
        self.size = 1 + sum(child.size for child in children)
        self.depth = 1 + max((child.depth for child in children), default=0)

    @property
    def key_place(self) -> Place:
        return self.own_key_place or self.place

    @property
    def is_quoted(self) -> bool:
        """Whether YAML's own types would make text of it, however much it looks like a number."""
        return self.place.text[self.start[1] :].startswith(("'", '"'))

    def fail(self, message: str, hint: str = "") -> NoReturn:
        raise UsageError(message, self.place, hint)

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            self._fail_as(what, "one value")
        return self.value.strip()

    def parse_with(self, what: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text(what))
        except ValueError as error:
            self.fail(f"{what}: {error}")

    def choice(self, what: str, choices: Collection[str]) -> str:
        """Returns the choice that the text names, in any letter case."""
        text = self.text(what)
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        self.fail(f"unknown {what} {text}", suggest_spelling(text, choices))

    def words(self) -> tuple[str, ...]:
        """Reads a list of words, or a text that has them with spaces between."""
        if isinstance(self.value, str):
            return tuple(self.value.split())
        return tuple(item.text("this") for item in self.items())

    def items(self) -> list[Node]:
        """Returns the items. One value counts as a list of one, and inner lists are spliced in."""
        if isinstance(self.value, list):
            return [item for child in self.value for item in child.items()]
        return [] if self.value is None else [self]

    def fields(self, what: str, keys: Collection[str] | None = None) -> dict[str, Node]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            self._fail_as(what, "key: value pairs")
        for key, child in self.value.items():
            if keys is not None and key not in keys:
                hint = "put a space after the colon" if ":" in key else suggest_spelling(key, keys)
                raise UsageError(f"unknown key {key} in {what}", child.key_place, hint)
        return self.value

    def to_python(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.to_python() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.to_python() for child in self.value]
        return self.value

    def _fail_as(self, what: str, wanted: str) -> NoReturn:
        kinds: dict[type, str] = {
            str: f"the text {self.value!r:.60}",
            list: "a list",
            dict: "key: value pairs",
        }
        self.fail(f"{what} must be {wanted}, and here it is {kinds.get(type(self.value), 'empty')}")


class Fields(dict[str, Node]):
    """A mapping's nodes by key. Each key that is read may be missing, and then has its default."""

    def read_value(self, key: str, parse: Callable[[str], T], default: T) -> T:
        return self[key].parse_with(key, parse) if key in self else default

    def read_number(self, key: str, default: float) -> float:
        return self.read_value(key, parse_number, default)

    def read_string(self, key: str, default: str = "") -> str:
        return self.read_value(key, str, default)

    def read_flag(self, key: str, default: bool = False) -> bool:
        if key not in self:
            return default
        return _FLAGS[self[key].choice(f"value of {key}:", _FLAGS)]

    def read_choice(self, key: str, choices: Collection[str], default: str) -> str:
        return self[key].choice(key, choices) if key in self else default

    def read_items(self, key: str) -> list[Node]:
        return self[key].items() if key in self else []

    def read_words(self, key: str) -> tuple[str, ...]:
        return self[key].words() if key in self else ()

    def read_fields(self, key: str, keys: Collection[str] | None = None) -> Fields:
        return Fields(self[key].fields(key, keys) if key in self else {})
