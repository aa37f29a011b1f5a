"""Leaves in a stranger's tree only what is safe to write, and reads its pictures."""

import re
from typing import Any

from judge.errors import UsageError
from judge.model import MIB
from judge.statements.parsing.formulas import normalize_formula
from judge.statements.parsing.pictures import read_picture
from judge.statements.source import StatementSource, shorten
from judge.statements.tree import Node, attributes, find_all, make, make_text, plain_text, transform
from judge.units import show_bytes

_MAX_PICTURES = 100
_MAX_PICTURES_BYTES = 64 * MIB
_MAX_FORMULA_CHARACTERS = 5000
_KEPT_CLASSES = re.compile(r"judge-[a-z]+|center|epigraph")
_TEX_COMMENT = re.compile(r"(?<!\\)%[^\n]*(?=\n)")
"""One that ends the formula is sooner a per cent sign."""
_SAFE_LINK = re.compile(r"(?i)https?://|mailto:")


def clean(source: StatementSource, blocks: list[Node]) -> list[Node]:
    """Each image becomes a node of our own, `Picture`, which holds the picture and its words."""
    cleaned: list[Node] = transform(blocks, _Cleaner(source).clean_node)
    _drop_attributes(cleaned)
    return cleaned


def raise_headings(blocks: list[Node]) -> None:
    """Makes the statement's top headings those of level 2, just below the problem's name."""
    headings = list(find_all(blocks, "Header"))
    top = min((heading["c"][0] for heading in headings), default=2)
    for heading in headings:
        heading["c"][0] = min(heading["c"][0] - top + 2, 4)


class _Cleaner:
    def __init__(self, source: StatementSource) -> None:
        self._source = source
        self._picture_sizes: list[int] = []

    def clean_node(self, node: Node) -> list[Node] | None:
        content = node.get("c", [])
        match node["t"]:
            case "RawBlock" | "RawInline":
                self._source.warn(f"{shorten(content[1])} is left out", content[1])
                return []
            case "Image":
                return self._read_image(*content)
            case "Link" if not _SAFE_LINK.match(content[2][0]):
                return self._unlink(*content)
            case "Cite":
                self._source.warn("a citation is left out: there is no bibliography", "\\cite")
                return make_text("[?]")
            case "Quoted":
                opening, closing = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
                return [*make_text(opening), *content[1], *make_text(closing)]
            case "Span":
                return list(content[1])
            case "Div" if not any(map(_KEPT_CLASSES.fullmatch, content[0][1])):
                return list(content[1])
            case "Math" if len(content[1]) > _MAX_FORMULA_CHARACTERS:
                self._source.warn_of_formula(content[1])
                return [make("Code", attributes(), content[1])]
            case "Math":
                content[1] = normalize_formula(_TEX_COMMENT.sub("", content[1]))
                return None if content[1].strip() else []
            case "ColWidth":
                return [{"t": "ColWidthDefault"}]
        return None

    def _unlink(self, _: list[Any], label: list[Node], target: list[str]) -> list[Node]:
        if not target[0].startswith("#"):
            message = f"the link to {shorten(target[0])} is left out: it is not a web address"
            self._source.warn(message, target[0])
        return label

    def _read_image(self, about: list[Any], label: list[Node], target: list[str]) -> list[Node]:
        name = target[0]
        try:
            picture = read_picture(self._source, name, dict(about[2]))
        except UsageError as error:
            self._source.warn_of_picture(name, error.message)
            return [make("Code", attributes(), f"[{shorten(name)}]")]
        sizes = self._picture_sizes
        sizes.append(len(picture.data))
        if len(sizes) > _MAX_PICTURES or sum(sizes) > _MAX_PICTURES_BYTES:
            limits = f"{_MAX_PICTURES} pictures or {show_bytes(_MAX_PICTURES_BYTES)}"
            raise UsageError(f"it shows more than the limit of {limits}", self._source.place)
        return [make("Picture", picture, plain_text(label))]


def _drop_attributes(tree: Any) -> None:
    """Pandoc would copy them to the output, where some of them are code."""
    if isinstance(tree, dict):
        _drop_attributes(tree.get("c"))
    elif isinstance(tree, list):
        if [type(item) for item in tree] == [str, list, list]:
            tree[:] = attributes(*filter(_KEPT_CLASSES.fullmatch, tree[1]))
        for item in tree:
            _drop_attributes(item)
