r"""Reads the ways in which TeX spells one character, such as \symbol{34} and \char`\\."""

import re
import sys
from collections.abc import Callable

_CODE = r"""[0-9]{1,7}+|"[0-9A-F]{1,6}+|'[0-7]{1,7}+|`\\?[^\n]"""
_NAMES = {
    "textunderscore": "_",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textdollar": "$",
    "textasciigrave": "`",
    "textvisiblespace": "␣",
    "textasteriskcentered": "*",
    "textperiodcentered": "·",
    "textendash": "–",
    "textemdash": "—",
    "textellipsis": "…",
    "textminus": "−",
    "texttimes": "×",
    "textpm": "±",
}
"""Pandoc does not know these."""
SPELLING = (
    rf"\\symbol\s*\{{\s*(?P<braced>{_CODE})\s*\}}|\\char\s*(?P<bare>{_CODE}) ?"
    rf"|\\(?P<name>{'|'.join(_NAMES)})(?![a-zA-Z]) *"
)


def respell(found: re.Match[str], write: Callable[[str], str]) -> str:
    """`found` is a match of SPELLING. What cannot be known is left, and gets a warning later."""
    if found["name"]:
        return write(_NAMES[found["name"]])
    if not (spelled := found["braced"] or found["bare"]):
        return found[0]
    if spelled[0] == "`":
        return write(spelled[-1])
    code = int(spelled.lstrip("\"'"), {'"': 16, "'": 8}.get(spelled[0], 10))
    if code == ord(" "):
        return write(_NAMES["textvisiblespace"])
    depends_on_font = 127 <= code <= 255
    if depends_on_font or code > sys.maxunicode or not chr(code).isprintable():
        return found[0]
    return write(chr(code))
