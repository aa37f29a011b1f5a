"""Numbers the captions of a LaTeX statement, and the references to them.

Pandoc keeps one caption of a float, drops any outside a float, and counts subfigures as figures.
So macros.tex turns floats and captions into marks, and they are put together here.
"""

from collections import Counter

from judge.statements.source import StatementSource, shorten
from judge.statements.tree import (
    Node,
    attributes,
    find_all,
    has_class,
    make,
    make_text,
    plain_text,
    transform,
)
from judge.statements.words import Words

_FLOATS = ("figure", "table", "subfloat")


def arrange_captions(source: StatementSource, blocks: list[Node], words: Words) -> list[Node]:
    numbers = _number_captions(blocks, words)
    for link in find_all(blocks, "Link"):
        about = dict(link["c"][0][2])
        label = about.get("reference")
        if label in numbers:
            link["c"][1] = make_text(numbers[label])
        elif label and plain_text(link["c"][1]) == f"[{label}]":
            message = f"the reference to {shorten(label)} has no number, so its label is shown"
            source.warn(message, f"ref{{{label}}}")
    arranged: list[Node] = transform(blocks, _join_captions)
    return arranged


def _number_captions(blocks: list[Node], words: Words) -> dict[str, str]:
    """Writes each caption's number before it. Returns the numbers by their labels."""
    kinds: dict[int, str] = {}
    for div in find_all(blocks, "Div"):
        if kind := _kind_of(div):
            kinds |= {id(node): kind for node in find_all(div["c"], "Div", "Span")}
    counts: Counter[str] = Counter()
    numbers: dict[str, str] = {}
    number, whole = "", 1
    for node in find_all(blocks, "Div", "Span"):
        if (opened := _kind_of(node)) in ("figure", "table"):
            whole, counts["subfloat"] = counts[opened] + 1, 0
        elif has_class(node, "judge-caption"):
            kind = kinds.get(id(node), "figure")
            counts[kind] += 1
            node["c"][0][1].append("center")  # in case it finds nothing to stand with
            if kind == "subfloat":
                letter = chr(ord("a") + (counts[kind] - 1) % 26)
                number, title = f"{whole}{letter}", f"({letter}) "
            else:
                number, title = str(counts[kind]), f"{words[kind]} {counts[kind]}: "
            if line := next(find_all(node, "Plain", "Para"), None):
                line["c"][:0] = make_text(title)
        elif number and id(node) in kinds and (label := dict(node["c"][0][2]).get("label")):
            numbers[label] = number
    return numbers


def _kind_of(node: Node) -> str:
    return next((kind for kind in _FLOATS if has_class(node, f"judge-{kind}")), "")


def _join_captions(node: Node) -> list[Node] | None:
    """Each caption makes a figure with what stands before it, or after it if a caption is first."""
    if node["t"] != "Div":
        return None
    children = [child for child in node["c"][1] if not _is_label(child)]
    if not _kind_of(node) and not any(has_class(child, "judge-caption") for child in children):
        return None
    step = -1 if children and has_class(children[0], "judge-caption") else 1
    joined: list[Node] = []
    body: list[Node] = []
    for child in children[::step]:
        if has_class(child, "judge-caption") and body:
            joined.append(make("Figure", attributes(), [None, child["c"][1]], body[::step]))
            body = []
        else:
            body.append(child)
    if body:
        joined.append(make("Div", attributes("center"), body[::step]))
    return joined[::step] if _kind_of(node) else [make("Div", node["c"][0], joined[::step])]


def _is_label(block: Node) -> bool:
    """Tells whether it is a paragraph that shows nothing."""
    return block["t"] == "Para" and all(
        inline["t"] in ("Space", "SoftBreak") or (inline["t"] == "Span" and not inline["c"][1])
        for inline in block["c"]
    )
