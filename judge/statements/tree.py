"""Builds and walks pandoc's tree, in its JSON form: `t` is a node's type, and `c` its content."""

from collections.abc import Callable, Iterator
from typing import Any

Node = dict[str, Any]

_SPACES = ("Space", "SoftBreak", "LineBreak")


def make(kind: str, *content: Any) -> Node:
    return {"t": kind, "c": content[0] if len(content) == 1 else list(content)}


def attributes(*classes: str) -> list[Any]:
    return ["", list(classes), []]


def make_text(text: str) -> list[Node]:
    return [make("Str", text)]


def make_heading(text: str) -> Node:
    return make("Header", 2, attributes(), make_text(text))


def make_table(alignments: dict[str, str], rows: list[list[list[Node]]]) -> Node:
    """`alignments` has each column's title. Each cell of `rows` is a list of inline nodes."""

    def make_row(cells: list[list[Node]]) -> list[Any]:
        aligned = {"t": "AlignDefault"}
        return [attributes(), [[attributes(), aligned, 1, 1, [make("Plain", c)]] for c in cells]]

    columns = [[{"t": f"Align{side}"}, {"t": "ColWidthDefault"}] for side in alignments.values()]
    top = [attributes(), [make_row([make_text(title) for title in alignments])]]
    body = [attributes(), 0, [], [make_row(row) for row in rows]]
    return make("Table", attributes(), [None, []], columns, top, [body], [attributes(), []])


def has_class(node: Node, name: str) -> bool:
    return node["t"] in ("Div", "Span") and name in node["c"][0][1]


def transform(tree: Any, change: Callable[[Node], list[Node] | None]) -> Any:
    """Returns a copy in which `change` has replaced nodes, children first. None keeps a node."""
    if isinstance(tree, dict):
        return {key: transform(value, change) for key, value in tree.items()}
    if not isinstance(tree, list):
        return tree
    changed: list[Any] = []
    for item in tree:
        copy = transform(item, change)
        replacement = change(copy) if isinstance(copy, dict) and "t" in copy else None
        changed.extend([copy] if replacement is None else replacement)
    return changed


def find_all(tree: Any, *kinds: str) -> Iterator[Node]:
    """Yields the nodes of these types, in reading order."""
    if isinstance(tree, dict):
        if tree.get("t") in kinds:
            yield tree
        yield from find_all(tree.get("c"), *kinds)
    elif isinstance(tree, list):
        for item in tree:
            yield from find_all(item, *kinds)


def plain_text(tree: Any) -> str:
    pieces = []
    for node in find_all(tree, "Str", "Code", "CodeBlock", "Math", *_SPACES):
        if node["t"] in _SPACES:
            pieces.append(" ")
        else:
            pieces.append(node["c"] if node["t"] == "Str" else node["c"][1])
    return "".join(pieces).strip()
