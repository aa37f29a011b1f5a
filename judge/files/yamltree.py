"""Holds YAML as a tree of raw text with line numbers.

`safe_load` would lose the lines, turn `no` into False and `010` into 8, and drop a
repeated key silently.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

from judge.errors import Place, UsageError, suggest_spelling

T = TypeVar("T")

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_VALUES = 500_000
"""Every alias counts towards this limit at its full size."""


class Node:
    def __init__(self, value: str | list[Node] | dict[str, Node] | None, place: Place) -> None:
        self.value = value
        self.place = place
        self.key_place = place
        self.start = self.end = (0, 0)
        """Both are a line and a column, from 0. A list with dashes ends with its last item."""
        children: list[Node] = []
        if isinstance(value, dict):
            children = list(value.values())
        elif isinstance(value, list):
            children = value
        self.size: int = 1 + sum(child.size for child in children)
        self.depth: int = 1 + max((child.depth for child in children), default=0)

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

    def flag(self, what: str) -> bool:
        return self.choice(f"value of {what}:", ("true", "false", "yes", "no")) in ("true", "yes")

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
