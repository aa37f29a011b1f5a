"""Cuts strangers' text to size, and makes it harmless."""

import re
from itertools import islice

# Control characters, the marks that reorder or split a line, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def printable(text: str) -> str:
    """Returns the text as one line, with every control character spelled out."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: found[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> list[str]:
    return [printable(line.removesuffix("\r")) for line in text.rstrip("\r\n").split("\n")]


def excerpt(data: bytes, around: int = 1, lines: int = 6, width: int = 100) -> list[str]:
    """Returns a few lines near line number `around`, each cut to `width`."""
    if not data:
        return ["(empty)"]
    total = data.count(b"\n")
    if not data.endswith(b"\n"):
        total += 1
    first = 0 if around <= lines else max(0, min(around - lines // 2 - 1, total - lines))
    shown = []
    for found in islice(_LINE.finditer(data), first, first + lines):
        text = printable(found[0][: 4 * width + 4].rstrip(b"\r\n").decode(errors="replace"))
        shown.append(text if len(text) <= width else f"{text[: width - 3]}...")
    after = total - first - len(shown)
    if first:
        shown.insert(0, f"(from line {first + 1:,})")
    if after:
        noun = "lines" if after > 1 else "line"
        shown.append(f"({after:,} more {noun})")
    return shown
