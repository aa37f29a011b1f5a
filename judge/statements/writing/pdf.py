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
from judge.statements.parsing.pictures import PictureSize
from judge.statements.processes import map_side_by_side
from judge.statements.tree import Node, find_all, has_class, make, plain_text, transform
from judge.statements.writing.typesetting import typeset
from judge.statements.writing.typst_formulas import convert_formulas

_TEXT_BESIDE_ILLUSTRATION = 450
"""About how many characters stand beside an illustration. Typst cannot flow text around one."""
_FONTS = (
    "the Noto fonts (Debian and Ubuntu: apt install fonts-noto-cjk for Chinese, Japanese and "
    "Korean, fonts-noto-color-emoji for emoji, or else fonts-noto-core)"
)


def write_pdf(chapters: Sequence[Chapter], cover: Cover | None) -> bytes:
    files = {"booklet.typ": Path(__file__).with_name("booklet.typ").read_bytes()}
    contents = map_side_by_side(lambda chapter: _write_chapter(chapter, files), chapters)
    contents[0]["characters"] += _list_characters(cover and cover.title)
    files["data.json"] = _encode({"cover": cover, "chapters": contents}).encode(errors="replace")
    pdf, log = typeset("booklet", files, chapters[0].source.place if len(chapters) == 1 else None)
    for chapter, entry in zip(chapters, log, strict=True):
        for piece in entry["failed"]:
            warn = (
                chapter.source.warn_of_picture if piece["size"] else chapter.source.warn_of_formula
            )
            warn(piece["text"])
        if undrawn := " ".join(entry["undrawn"]):
            message = f"no installed font has {undrawn}, so the PDF shows boxes; install {_FONTS}"
            chapter.source.warn(message)
    return pdf


def _write_chapter(chapter: Chapter, files: dict[str, bytes]) -> dict[str, Any]:
    """Returns what booklet.typ needs of it, and adds its pictures to `files`."""
    formulas = convert_formulas(chapter.source, list(find_all(chapter.blocks, "Math")))
    pieces: list[dict[str, Any]] = []

    def add_piece(code: str, text: str, size: PictureSize | None = None) -> Node:
        """A piece is a formula or a picture. If typst refuses its code, its text is shown."""
        pieces.append({"code": code, "text": text, "size": size})
        return _inline(f"#piece({len(pieces) - 1});")

    def write_node(node: Node) -> list[Node] | None:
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
                return [add_piece(formulas[str(node)], content[1])]
            case "Picture":
                picture = content[0]
                file = f"picture{chapter.letter}{len(pieces)}.{picture.kind}"
                files[file] = picture.data
                return [add_piece(f'#image("{file}")', picture.name, picture.size)]
            case "Table":
                return [_style_table(node)]
            case "Div" if has_class(node, "center"):
                return [_block("#align(center)["), *content[1], _block("]")]
            case "Div" if has_class(node, "epigraph"):
                return [_block("#epigraph["), *content[1], _block("]")]
        return None

    blocks = _set_text_beside_illustrations(deepcopy(chapter.blocks))  # it edits them
    for change in (_keep_with_next, _let_figure_break, write_node):
        blocks = transform(blocks, change)
    shown = {
        "label": f"{chapter.words['problem']} {chapter.letter}" if chapter.letter else "",
        "letter": chapter.letter,
        "name": chapter.name,
        "language": chapter.language,
        "limits": chapter.limits,
        "body": pandoc.write(blocks, "typst", chapter.source.place)[0],
    }
    return shown | {"pieces": pieces, "characters": _list_characters([shown, *formulas.values()])}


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
        share = 0.3
        for node in find_all(block, "Picture"):
            measure, amount = node["c"][0].size
            share = min(amount or share, 0.5) if measure == "share" else share
            node["c"][0] = node["c"][0]._replace(size=("share", 1))
        opening = _block(f"#illustrated({share:.1%})[")
        arranged += [opening, *block["c"][1], _block("]["), *beside, _block("]")]
    return arranged


def _list_characters(content: object) -> list[str]:
    """Returns the visible characters that typst's own fonts might lack."""
    return sorted({c for c in _encode(content) if not c.isascii() and c.isprintable()})


def _encode(content: object) -> str:
    return json.dumps(msgspec.to_builtins(content), ensure_ascii=False)


def _quote(text: str) -> str:
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", text)
    return f'"{escaped}"'


def _inline(code: str) -> Node:
    return make("RawInline", "typst", code)


def _block(code: str) -> Node:
    return make("RawBlock", "typst", code)
