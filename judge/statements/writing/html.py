"""Writes chapters as one page that holds all that it shows."""

import base64
import html
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import nh3
from markupsafe import Markup

from judge.errors import UsageError
from judge.statements import pandoc
from judge.statements.chapters.chapter import Chapter, Cover
from judge.statements.parsing.pictures import EmbeddedPicture
from judge.statements.processes import map_side_by_side
from judge.statements.source import StatementSource
from judge.statements.tree import Node, attributes, make, transform
from judge.statements.writing.typesetting import typeset

_MATH_TAGS = (
    "annotation math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts "
    "mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover "
    "none semantics"
)
_ATTRIBUTES = (
    "accent accentunder alt class colspan columnalign depth display displaystyle encoding fence "
    "form height id largeop linethickness lspace mathvariant maxsize minsize movablelimits "
    "notation role rowspan rspace scriptlevel separator start stretchy style symmetric type width"
)
# A browser would break the line between a formula and the bracket or the comma beside it.
_FORMULA_WITH_PUNCTUATION = re.compile(r'(?s)[(“«]?<math display="inline".*?</math>[).,:;?!”»]*')
# The tree is clean already. This is a second line of defence, and the page's policy a third.
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"section", "tfoot", *_MATH_TAGS.split()},
    attributes={"*": set(_ATTRIBUTES.split()), "a": {"href"}, "img": {"src"}},
    url_schemes={"http", "https", "mailto"},
    filter_style_properties={"text-align", "width", "max-height", "zoom", "padding"},
)
_STYLES = {
    "share": "width: {:.1%}",
    "width": "width: {:.0f}px",
    "height": "max-height: {:.0f}px",
    "scale": "zoom: {:g}",
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_html(chapters: Sequence[Chapter], cover: Cover | None) -> bytes:
    bodies = map_side_by_side(write_body, chapters)
    page = _TEMPLATES.get_template("writing/page.html").render(
        chapters=chapters, bodies=bodies, cover=cover
    )
    return page.encode(errors="replace")


def write_body(chapter: Chapter) -> Markup:
    """Returns the text under the limits. prose.css styles it."""
    source = chapter.source
    addresses: list[str] = []
    blocks = transform(chapter.blocks, lambda node: _write_node(source, node, addresses))
    flags = ("--mathml", f"--id-prefix={chapter.letter}")
    body, failed = pandoc.write(blocks, "html", source.place, *flags)
    for tex in failed:
        source.warn_of_formula(tex)
    body = _FORMULA_WITH_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', body)
    # The pictures come in last, so that they do not count towards pandoc's limits.
    body = re.sub(
        r'<img src="([0-9]+)"',
        lambda found: f'<img src="{addresses[int(found[1])]}"',
        _CLEANER.clean(body),
    )
    return Markup(body)


def _write_node(source: StatementSource, node: Node, addresses: list[str]) -> list[Node] | None:
    match node["t"]:
        case "Sample":
            sample = _TEMPLATES.get_template("writing/sample.html").render(sample=node["c"])
            return [make("RawBlock", "html", sample)]
        case "Picture":
            return [_write_picture(source, addresses, *node["c"])]
        case "Table":
            return [make("Div", attributes("scroll"), [node])]
    return None


def _write_picture(
    source: StatementSource, addresses: list[str], picture: EmbeddedPicture, description: str
) -> Node:
    kind, data = picture.kind, picture.data
    if kind == "pdf":
        try:
            kind, data = "svg", typeset("picture", {"picture.pdf": data}, source.place)[0]
        except UsageError:
            source.warn_of_picture(picture.name)
            return make("Code", attributes(), f"[{picture.name}]")
    measure, amount = picture.size
    style = _STYLES[measure].format(amount)
    media_type = "image/svg+xml" if kind == "svg" else f"image/{kind}"
    addresses.append(f"data:{media_type};base64,{base64.b64encode(data).decode()}")
    tag = f'<img src="{len(addresses) - 1}" alt="{html.escape(description)}" style="{style}">'
    return make("RawInline", "html", tag)
