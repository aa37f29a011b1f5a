"""Reads the pictures that a statement shows, and takes from an SVG all that could act."""

import base64
import re
from typing import Literal, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from judge.errors import UsageError
from judge.model import MIB
from judge.statements.source import StatementSource, shorten

MAX_PICTURE_BYTES = 16 * MIB
_ENDINGS = (".pdf", ".png", ".jpg", ".jpeg", ".svg")
_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"(?s)RIFF....WEBP",
    "pdf": rb"%PDF-",
}
_SVG = "http://www.w3.org/2000/svg"
_ACTIVE_ELEMENTS = ("script", "foreignObject", "iframe", "set", "animate", "handler")
_OWN_REFERENCE = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")
_OUTSIDE_STYLE = re.compile(r"""(?i)@import|url\((?!\s*['"]?(#|data:))""")
_NUMBER = r"[0-9]{0,4}\.?[0-9]{1,9}"
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "bp": 96 / 72, "in": 96, "cm": 37.8, "mm": 3.78, "em": 15}
_LENGTH = re.compile(rf"({_NUMBER})\s*({'|'.join(_PIXELS)})")

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")

PictureSize = tuple[Literal["share", "width", "height", "scale"], float]
"""A share of the text's width, a width or a height in CSS pixels, or a factor on its own size."""


class EmbeddedPicture(NamedTuple):
    name: str
    kind: str
    data: bytes
    size: PictureSize


def read_picture(source: StatementSource, name: str, sizes: dict[str, str]) -> EmbeddedPicture:
    """`sizes` has the width and height as the author wrote them."""
    if embedded := re.match(r"data:image/[\w+]+;base64,", name):
        try:
            data = base64.b64decode(name[embedded.end() :])
        except ValueError:
            raise UsageError("it is not valid base64") from None
    else:
        data = source.read_file(unquote(name), MAX_PICTURE_BYTES, _ENDINGS)
    kind = next((kind for kind, start in _SIGNATURES.items() if re.match(start, data)), "svg")
    if kind == "svg":
        data = _clean_svg(source, name, data)
    size = _parse_size(sizes.get("width", ""), sizes.get("height", ""))
    return EmbeddedPicture(shorten(name), kind, data, size)


def _parse_size(width: str, height: str) -> PictureSize:
    if found := re.fullmatch(rf"({_NUMBER})?\s*(%|\\(text|line|column)width)\s*", width):
        return "share", min(float(found[1] or 1) / (100 if found[2] == "%" else 1), 1)
    if found := _LENGTH.fullmatch(width):
        return "width", float(found[1]) * _PIXELS[found[2]]
    if found := _LENGTH.fullmatch(height):
        return "height", float(found[1]) * _PIXELS[found[2]]
    found = re.fullmatch(rf"x({_NUMBER})", width)
    return "scale", float(found[1]) if found else 1


def _clean_svg(source: StatementSource, name: str, data: bytes) -> bytes:
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise UsageError("XML entities are refused, as they can grow without bound")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        root = None
    if root is None or root.tag != f"{{{_SVG}}}svg":
        raise UsageError("it is not PNG, JPEG, GIF, WebP, SVG or PDF")
    try:
        before = ElementTree.tostring(root)
    except RecursionError:
        raise UsageError("it is nested too deeply") from None
    for element in root.iter():
        element[:] = [child for child in element if not _is_active_element(child)]
        element.attrib = {
            key: value for key, value in element.items() if not _is_active_attribute(key, value)
        }
    after = ElementTree.tostring(root)
    if after != before:
        source.warn(f"scripts, HTML and outside references are left out of {shorten(name)}", name)
    return after


def _is_active_element(element: ElementTree.Element) -> bool:
    tag = element.tag.rpartition("}")[2]
    if tag == "style":
        return bool(_OUTSIDE_STYLE.search("".join(element.itertext())))
    return tag in _ACTIVE_ELEMENTS or element.tag.startswith("{http://www.w3.org/1999/xhtml}")


def _is_active_attribute(key: str, value: str) -> bool:
    name = key.rpartition("}")[2].lower()
    if name in ("href", "src"):
        return not _OWN_REFERENCE.match(value)
    return name.startswith("on") or bool(_OUTSIDE_STYLE.search(value))
