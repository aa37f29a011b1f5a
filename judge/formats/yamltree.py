"""YAML as a tree of raw text with line numbers.

`safe_load` would lose the lines, turn `no` into False and `010` into 8, and drop a
repeated key without a word.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any, NoReturn, TypeVar

import yaml

from judge.errors import Place, UsageError, nearest

T = TypeVar("T")

MOST_BYTES = 1 << 20
MOST_DEPTH = 32
MOST_VALUES = 500_000
"""With every alias counted at its full size."""

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_SYNTAX_HINTS = {
    "\t": "indent with spaces, not tabs",
    "*": "put a value that starts with * in quotes",
    "{": "put a value that holds braces in quotes",
}


class Node:
    def __init__(self, value: str | list[Node] | dict[str, Node] | None, place: Place) -> None:
        self.value = value
        self.place = place
        self.key_place = place
        self.start = self.end = (0, 0)
        """Line and column, from 0. A list written with dashes ends where its last item does."""
        children = (
            list(value.values())
            if isinstance(value, dict)
            else value
            if isinstance(value, list)
            else []
        )
        self.size: int = 1 + sum(child.size for child in children)
        self.depth: int = 1 + max((child.depth for child in children), default=0)

    def fail(self, message: str, hint: str = "") -> NoReturn:
        raise UsageError(message, self.place, hint)

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            self._fail_as(what, "one value")
        return self.value.strip()

    def parsed(self, what: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text(what))
        except ValueError as error:
            self.fail(f"{what}: {error}")

    def choice(self, what: str, choices: Collection[str]) -> str:
        """In any letter case."""
        text = self.text(what)
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        self.fail(f"unknown {what} {text}", nearest(text, choices))

    def flag(self, what: str) -> bool:
        return self.choice(f"value of {what}:", ("true", "false", "yes", "no")) in ("true", "yes")

    def items(self) -> list[Node]:
        """A single value counts as a list of one, and lists in a list are spliced in."""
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
                hint = "put a space after the colon" if ":" in key else nearest(key, keys)
                raise UsageError(f"unknown key {key} in {what}", child.key_place, hint)
        return self.value

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        return (
            [child.plain() for child in self.value] if isinstance(self.value, list) else self.value
        )

    def _fail_as(self, what: str, wanted: str) -> NoReturn:
        kinds: dict[type, str] = {
            str: f"the text {self.value!r:.60}",
            list: "a list",
            dict: "key: value pairs",
        }
        self.fail(f"{what} must be {wanted}, and here it is {kinds.get(type(self.value), 'empty')}")


def parse(text: str, file: str) -> Node:
    return _Parser(text, file).document()


class _Parser:
    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._lines = text.split("\n")
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, Node] = {}
        self._end = (0, 0)

    def document(self) -> Node:
        documents = []
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    documents.append(self._node(event, 1))
        except yaml.MarkedYAMLError as error:
            marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
            lines = " ".join(self._place(mark.line).text for mark in marks)
            hint = next((hint for sign, hint in _SYNTAX_HINTS.items() if sign in lines), "")
            context = f" {error.context} from line {marks[-1].line + 1}" if error.context else ""
            raise UsageError(
                f"not valid YAML: {error.problem}{context}", self._place(marks[0].line), hint
            ) from None
        except yaml.YAMLError:
            raise UsageError(
                "not valid YAML: it holds control characters", Place(self._file)
            ) from None
        documents = [document for document in documents if document.value is not None]
        if len(documents) > 1:
            documents[1].fail("a second YAML document starts here", "remove the --- line above")
        return documents[0] if documents else Node(None, Place(self._file))

    def _node(self, event: Any, depth: int) -> Node:
        place = self._place(event.start_mark.line)
        if depth > MOST_DEPTH:
            raise UsageError(f"nested deeper than the limit of {MOST_DEPTH} levels", place)
        self._end = (event.end_mark.line, event.end_mark.column)
        if isinstance(event, yaml.AliasEvent):
            if not (anchored := self._anchors.get(event.anchor or "")):
                raise UsageError(f"there is no anchor &{event.anchor}", place, _SYNTAX_HINTS["*"])
            node = Node(anchored.value, place)
        elif isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("", "~", "null")
            node = Node(None if is_null else event.value, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._children(depth)), place)
        else:
            node = Node(self._mapping(depth), place)
        node.start = (event.start_mark.line, event.start_mark.column)
        node.end = self._end
        if node.depth > MOST_DEPTH:
            node.fail(f"the aliases nest deeper than the limit of {MOST_DEPTH} levels")
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        size = 0
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            child = self._node(event, depth + 1)
            if (size := size + child.size) > MOST_VALUES:
                child.fail(f"the aliases expand past the limit of {MOST_VALUES:,} values")
            yield child
        self._close(event)

    def _close(self, event: Any) -> None:
        if event.end_mark.index > event.start_mark.index:  # a bracket, not the end of an indent
            self._end = (event.end_mark.line, event.end_mark.column)

    def _mapping(self, depth: int) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        children = self._children(depth)
        for key, value in zip(children, children, strict=True):
            if (name := key.text("a key")) in mapping:
                key.fail(
                    f"the key {name} is repeated",
                    f"it is first on line {mapping[name].key_place.line}",
                )
            value.key_place = key.place
            mapping[name] = value
        return mapping

    def _place(self, index: int) -> Place:
        index = min(index, len(self._lines) - 1)
        return Place(self._file, index + 1, self._lines[index])
