"""Reads a Markdown statement into a tree. Its HTML becomes ordinary nodes, or else text."""

import re

from judge.statements import pandoc
from judge.statements.parsing.shielding import shield, unshield
from judge.statements.reading.brackets import BRACKETS, is_formula
from judge.statements.source import StatementSource, shorten
from judge.statements.tree import Node, attributes, find_all, make, make_text, plain_text, transform

_EXTENSIONS = (
    "all_symbols_escapable autolink_bare_uris backtick_code_blocks escaped_line_breaks "
    "fenced_code_blocks footnotes grid_tables implicit_figures intraword_underscores latex_macros "
    "link_attributes lists_without_preceding_blankline markdown_in_html_blocks pipe_tables "
    "shortcut_reference_links smart space_in_atx_header startnum strikeout tex_math_dollars "
    "tex_math_single_backslash"
)
_DIALECT = "+".join(("markdown_strict", *_EXTENSIONS.split()))
_KNOWN_TAG = re.compile(
    r"(?i)</?(a|b|blockquote|br|caption|center|code|d[dlt]|del|details|div|em|figcaption|figure|"
    r"font|h[1-6r]|i|img|kbd|li|ol|p|pre|s|samp|small|span|strong|su[bp]|summary|table|tbody|"
    r"t[dhrt]|tfoot|thead|u|ul|var)[\s/>]"
)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+?---[ \t]*\n")
_KEEPING_BACKSLASHES = ("Code", "CodeBlock", "Math", "RawBlock", "RawInline")
_MARKS = {
    "{{samples}}": "judge-samples",
    "{{remainingsamples}}": "judge-samples",
    "{{nextsample}}": "judge-nextsample",
    "{{subtasks}}": "judge-subtasks",
}


def read_markdown(source: StatementSource) -> list[Node]:
    text = _FRONT_MATTER.sub("", source.statement.text)
    blocks = transform(_parse(source, text), _split_at_marks)
    if "<!--" in plain_text(blocks):
        source.warn(
            "a comment is shown as text: it is unclosed, indented, or in code or a formula", "<!--"
        )
    for word in find_all(blocks, "Str"):
        if found := re.search(r"\{\{[\w.]+\}\}", word["c"]):
            choices = "{{samples}}, {{nextsample}} and {{subtasks}}"
            source.warn(f"{found[0]} is shown as it is; {choices} work on a line alone", found[0])
    return _mark_title(blocks)


def read_phrase(source: StatementSource, text: str) -> list[Node]:
    """Reads one line of Markdown, such as a subtask's description, into inline nodes."""
    blocks = _parse(source, text)
    if [block["t"] for block in blocks] != ["Para"]:
        return make_text(text)
    inlines: list[Node] = blocks[0]["c"]
    return inlines


def _parse(source: StatementSource, text: str) -> list[Node]:
    blocks, _ = pandoc.read(BRACKETS.sub(_shield_escaped_bracket, text), _DIALECT, source.place)
    blocks = unshield(blocks, dict.fromkeys(_KEEPING_BACKSLASHES, lambda sign: f"\\{sign}"))
    return _join_tags(source, transform(blocks, lambda node: _show_unknown_html(source, node)))


def _shield_escaped_bracket(found: re.Match[str]) -> str:
    """Pandoc would take every one for the start of a formula."""
    if found[0] == "\\\\" or is_formula(found):
        return found[0]
    return shield(found[0][1]) + found[0][2:]


def _join_tags(source: StatementSource, blocks: list[Node]) -> list[Node]:
    """A tag and its end are separate nodes. Only a pass through HTML makes one node of them."""
    if not any(find_all(blocks, "RawBlock", "RawInline")):
        return blocks
    # Formulas and footnotes would not survive that pass, so they wait here.
    waiting: dict[str, Node] = {}

    def set_aside(node: Node) -> list[Node] | None:
        if node["t"] == "Note":
            node = make("Note", _join_tags(source, transform(node["c"], bring_back)))
        elif node["t"] != "Math":
            return None
        key = f"judge-waiting-{len(waiting)}"
        waiting[key] = node
        return [make("Span", [key, [], []], make_text("?"))]

    def bring_back(node: Node) -> list[Node] | None:
        is_waiting = node["t"] == "Span" and node["c"][0][0] in waiting
        return [waiting[node["c"][0][0]]] if is_waiting else None

    html, _ = pandoc.write(transform(blocks, set_aside), "html", source.place)
    html = re.sub("(?i)<center>", '<div class="center">', re.sub("(?i)</center>", "</div>", html))
    joined: list[Node] = transform(pandoc.read(html, "html", source.place)[0], bring_back)
    return joined


def _show_unknown_html(source: StatementSource, node: Node) -> list[Node] | None:
    """Text such as `<answer>` is more often meant as text than as a tag."""
    if node["t"] not in ("RawBlock", "RawInline"):
        return None
    markup, raw = node["c"]
    if markup != "html" or raw.startswith("<!--"):
        return []
    if _KNOWN_TAG.match(raw):
        return None
    if not raw.startswith("</"):
        source.warn(f"{shorten(raw)} is shown as text: this HTML is not supported", raw)
    return [make("Para", make_text(raw))] if node["t"] == "RawBlock" else make_text(raw)


def _split_at_marks(node: Node) -> list[Node] | None:
    """A placeholder needs a line of its own, but no empty lines around it."""
    if node["t"] != "Para":
        return None
    lines: list[list[Node]] = [[]]
    for inline in node["c"]:
        lines[-1].append(inline)
        if inline["t"] in ("SoftBreak", "LineBreak"):
            lines.append([])
    blocks: list[Node] = []
    for line in lines:
        if line and line[0]["t"] == "Str" and (mark := _MARKS.get(plain_text(line))):
            blocks.append(make("Div", attributes(mark), []))
        elif blocks and blocks[-1]["t"] == "Para":
            blocks[-1]["c"] += line
        else:
            blocks.append(make("Para", line))
    return blocks


def _mark_title(blocks: list[Node]) -> list[Node]:
    """A top heading that opens the statement is the problem's name, unless it is a section's."""
    if not blocks or blocks[0]["t"] != "Header" or blocks[0]["c"][0] != 1:
        return blocks
    title = blocks[0]["c"][2]
    if plain_text(title).lower() in ("description", "statement", "problem", "task", "input"):
        return blocks
    return [make("Div", attributes("judge-name"), [make("Plain", title)]), *blocks[1:]]
