"""Parses YAML text into a tree of `Node`s, within limits. It is slow to load: import it late."""

from collections.abc import Iterator
from typing import Any

import yaml

from judge.errors import Place, UsageError
from judge.files.yamltree import MAX_DEPTH, MAX_VALUES, Node

_SYNTAX_HINTS = {
    "\t": "indent with spaces, not tabs",
    "*": "put a value that starts with * in quotes",
    "{": "put a value that holds braces in quotes",
}


def parse(text: str, file: str, is_lenient: bool = False) -> Node:
    """Parses one document. If lenient, the last of two equal keys counts, as in other tools."""
    return _TreeBuilder(text, file, is_lenient).parse_document()


class _TreeBuilder:
    def __init__(self, text: str, file: str, is_lenient: bool) -> None:
        self._is_lenient = is_lenient
        self._file = file
        self._lines = text.split("\n")
        self._events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self._anchors: dict[str, Node] = {}
        self._end = (0, 0)

    def parse_document(self) -> Node:
        documents = []
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    documents.append(self._parse_node(event, 1))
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

    def _parse_node(self, event: Any, depth: int) -> Node:
        place = self._place(event.start_mark.line)
        if depth > MAX_DEPTH:
            raise UsageError(f"nested deeper than the limit of {MAX_DEPTH} levels", place)
        self._end = (event.end_mark.line, event.end_mark.column)
        if isinstance(event, yaml.AliasEvent):
            if not (anchored := self._anchors.get(event.anchor or "")):
                raise UsageError(f"there is no anchor &{event.anchor}", place, _SYNTAX_HINTS["*"])
            node = Node(anchored.value, place)
        elif isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("", "~", "null")
            node = Node(None if is_null else event.value, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._parse_children(depth)), place)
        else:
            node = Node(self._parse_mapping(depth), place)
        node.start = (event.start_mark.line, event.start_mark.column)
        node.end = self._end
        if node.depth > MAX_DEPTH:
            node.fail(f"the aliases nest deeper than the limit of {MAX_DEPTH} levels")
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _parse_children(self, depth: int) -> Iterator[Node]:
        size = 0
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            child = self._parse_node(event, depth + 1)
            size += child.size
            if size > MAX_VALUES:
                child.fail(f"the aliases expand past the limit of {MAX_VALUES:,} values")
            yield child
        self._close(event)

    def _close(self, event: Any) -> None:
        if event.end_mark.index > event.start_mark.index:  # a bracket, not the end of an indent
            self._end = (event.end_mark.line, event.end_mark.column)

    def _parse_mapping(self, depth: int) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        children = self._parse_children(depth)
        for key, value in zip(children, children, strict=True):
            if (name := key.text("a key")) in mapping and not self._is_lenient:
                key.fail(
                    f"the key {name} is repeated",
                    f"it is first on line {mapping[name].key_place.line}",
                )
            value.own_key_place = key.place
            mapping[name] = value
        return mapping

    def _place(self, index: int) -> Place:
        index = min(index, len(self._lines) - 1)
        return Place(self._file, index + 1, self._lines[index])
