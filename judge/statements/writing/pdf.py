"""Writes chapters as a PDF, through typst.

Typst's markup is a programming language. So a statement's words reach it only as string literals
or as JSON, and its formulas only if they hold no code.
"""

import json
import re
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec

from judge.statements import pandoc
from judge.statements.chapters.chapter import Chapter, Cover
from judge.statements.parsing.pictures import EmbeddedPicture
from judge.statements.source import StatementSource
from judge.statements.tree import Node, find_all, has_class, make, plain_text, transform
from judge.statements.writing.fonts import describe_missing_fonts
from judge.statements.writing.typesetting import typeset_booklet
from judge.statements.writing.typst_formulas import convert_formulas

_TEXT_BESIDE_ILLUSTRATION = 450
"""About how many characters stand beside an illustration. Typst cannot flow text around one."""


class _Piece(msgspec.Struct):
    """A formula or a picture. If typst refuses its code, its text is shown instead."""

    code: str
    text: str
    size: dict[str, float | None] | None = None


def write_pdf(chapters: Sequence[Chapter], cover: Cover | None) -> bytes:
    booklet = _Booklet()
    contents = [booklet.add_chapter(chapter) for chapter in chapters]
    texts = [_list_characters(content) for content in contents]
    texts[0] |= _list_characters(cover)
    data = {
        "cover": cover,
        "chapters": contents,
        "pieces": booklet.pieces,
        "characters": "".join(sorted(set().union(*texts))),
    }
    files = {
        **booklet.pictures,
        "booklet.typ": Path(__file__).with_name("booklet.typ").read_bytes(),
        "data.json": _encode(data).encode(errors="replace"),
    }
    pdf, report = typeset_booklet(files, chapters[0].source.place if len(chapters) == 1 else None)
    for index in report.failed:
        piece, source = booklet.pieces[index], booklet.sources[index]
        if piece.size:
            source.warn(f"the picture {piece.text} is left out: it is damaged", piece.text)
        else:
            source.warn_of_formula(piece.text)
    for chapter, characters in zip(chapters, texts, strict=True):
        for message in describe_missing_fonts(sorted(characters.intersection(report.undrawn))):
            chapter.source.warn(message)
    return pdf


class _Booklet:
    """Gathers the pieces and the files that the chapters' markup refers to."""

    def __init__(self) -> None:
        self.pieces: list[_Piece] = []
        self.sources: list[StatementSource] = []
        self.pictures: dict[str, bytes] = {}

    def add_chapter(self, chapter: Chapter) -> dict[str, Any]:
        source = chapter.source
        formulas = convert_formulas(source, list(find_all(chapter.blocks, "Math")))
        blocks = _set_text_beside_illustrations(deepcopy(chapter.blocks))  # it edits them
        blocks = transform(transform(blocks, _keep_with_next), _let_figure_break)
        blocks = transform(blocks, lambda node: self._write_node(source, formulas, node))
        return {
            "label": f"{chapter.words['problem']} {chapter.letter}" if chapter.letter else "",
            "letter": chapter.letter,
            "name": chapter.name,
            "language": chapter.language,
            "limits": chapter.limits,
            "body": pandoc.write(blocks, "typst", source.place).text,
            "formulas": list(formulas.values()),
        }

    def _write_node(
        self, source: StatementSource, formulas: dict[str, str], node: Node
    ) -> list[Node] | None:
        content = node.get("c", [])
        match node["t"]:
            case "Str":
                return [_inline(f"#{_quote(content)};")]
            case "Code":
                return [_inline(f"#raw({_quote(content[1])});")]
            case "CodeBlock":
                return [_block(f"#listing({_quote(content[1])})")]
            case "Sample":
                return [_block(f"#sample(json(bytes({_quote(_encode(content))})))")]
            case "HorizontalRule":
                return [_block("#line(length: 100%, stroke: 0.4pt)")]
            case "Math":
                return [self._add_piece(source, _Piece(formulas[str(node)], content[1]))]
            case "Picture":
                return [self._add_picture(source, content[0])]
            case "Table":
                return [_style_table(node)]
            case "Div" if has_class(node, "center"):
                return [_block("#align(center)["), *content[1], _block("]")]
            case "Div" if has_class(node, "epigraph"):
                return [_block("#epigraph["), *content[1], _block("]")]
        return None

    def _add_picture(self, source: StatementSource, picture: EmbeddedPicture) -> Node:
        file = f"picture{len(self.pictures)}.{picture.kind}"
        self.pictures[file] = picture.data
        size = {key: getattr(picture, key) for key in ("share", "width", "height", "scale")}
        return self._add_piece(source, _Piece(f'#image("{file}")', picture.name, size))

    def _add_piece(self, source: StatementSource, piece: _Piece) -> Node:
        self.pieces.append(piece)
        self.sources.append(source)
        return _inline(f"#piece({len(self.pieces) - 1});")


def _keep_with_next(node: Node) -> list[Node] | None:
    """A paragraph that ends with a colon stays on the page of what it introduces."""
    if node["t"] == "Para" and plain_text(node).endswith(":"):
        return [_block("#block(sticky: true, width: 100%)["), node, _block("]")]
    return None


def _let_figure_break(node: Node) -> list[Node] | None:
    """One picture always fits a page. Several might run off its foot."""
    if node["t"] != "Figure":
        return None
    is_breakable = [part["t"] for part in find_all(node, "Picture", "Table")] != ["Picture"]
    rule = f"#show figure: set block(breakable: {json.dumps(is_breakable)})"
    return [_block(f"#[{rule}"), node, _block("]")]


def _style_table(table: Node) -> Node:
    """Makes its head bold. Its columns start at the left, though the table is centred."""
    for column in table["c"][2]:
        if column[0]["t"] == "AlignDefault":
            column[0] = {"t": "AlignLeft"}
    for line in find_all(table["c"][3], "Plain"):
        line["c"] = [make("Strong", line["c"])]
    return table


def _set_text_beside_illustrations(blocks: list[Node]) -> list[Node]:
    arranged: list[Node] = []
    waiting = list(blocks)
    while waiting:
        block = waiting.pop(0)
        if not has_class(block, "judge-illustration"):
            arranged.append(block)
            continue
        beside: list[Node] = []
        while waiting and waiting[0]["t"] in ("Para", "BulletList", "OrderedList"):
            if len(plain_text(beside)) > _TEXT_BESIDE_ILLUSTRATION:
                break
            beside.append(waiting.pop(0))
        pictures = [node["c"][0] for node in find_all(block, "Picture")]
        share = min(pictures[0].share or 0.3, 0.5) if pictures else 0.3
        for node in find_all(block, "Picture"):
            node["c"][0] = node["c"][0]._replace(share=1)
        opening = _block(f"#illustrated({share:.1%})[")
        arranged += [opening, *block["c"][1], _block("]["), *beside, _block("]")]
    return arranged


def _list_characters(content: object) -> set[str]:
    """Returns the visible characters that typst's own fonts might lack."""
    return {c for c in _encode(content) if not c.isascii() and c.isprintable()}


def _encode(content: object) -> str:
    return json.dumps(msgspec.to_builtins(content), ensure_ascii=False)


def _quote(text: str) -> str:
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", text)
    return f'"{escaped}"'


def _inline(code: str) -> Node:
    return make("RawInline", "typst", code)


def _block(code: str) -> Node:
    return make("RawBlock", "typst", code)
