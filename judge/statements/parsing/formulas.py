"""Rewrites the TeX that authors put in formulas as the TeX that pandoc knows."""

import re

from judge.statements.parsing.characters import SPELLING, respell

_OLD_FONTS = {"rm": "mathrm", "bf": "mathbf", "it": "mathit", "tt": "mathtt", "cal": "mathcal"}
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash ",
    # Pandoc would curl these two, so their look-alikes stand in.
    "'": "\N{MODIFIER LETTER VERTICAL LINE}",
    "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
    "^": r"\textasciicircum ",
    "~": r"\textasciitilde ",
}
_CHARACTER = re.compile(rf"\\\\|{SPELLING}")
_TEXT_OR_CHARACTER = re.compile(
    rf"{_CHARACTER.pattern}|"
    rf"(?P<text>\\(?:text[a-z]*|[mh]box)\s*\{{(?:\\.|[^\\{{}}]|\{{[^{{}}]*\}})*+\}})"
)
_REWRITES = {
    r"\\(label|cline)\{[^{}]*\}": "",
    r"\\(tiny|(script|footnote|normal)size|small|[lL]arge|hfill|nolinebreak|relax)(?![a-zA-Z])": "",
    r"(?<!\\)\\\\\\(?=\s)": r"\\\\",
    r"(?<!\\)\\(?=\n|$)": r"\\ ",
    r"\\(hbox|textnormal|textup|textsc)(?![a-zA-Z])": r"\\text",
    r"\\(emph|textsl)(?![a-zA-Z])": r"\\textit",
    r"\\(thinspace|medspace|thickspace|enspace)(?![a-zA-Z])": r"\\,",
    r"\\(arraycolsep|tabcolsep)=[0-9.]+[a-z]{2}": "",
    r"\\textcolor\{[^{}]*\}": "",
    r"\\mod(?![a-zA-Z])": r"\\bmod",
    r"\{([^{}]*)\\over(?![a-zA-Z])([^{}]*)\}": r"{\\frac{\1}{\2}}",
    r"^([^{}]*)\\over(?![a-zA-Z])([^{}]*)$": r"\\frac{\1}{\2}",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    # Without this, the comma of 1{,}000 gets the space of a list's.
    r"(?<=[0-9])\{,\}(?=[0-9])": r"\\text{,}",
}


def normalize_formula(tex: str) -> str:
    tex = re.sub(r"\\verb([^a-zA-Z\s*])(.*?)\1", _write_verbatim, tex)
    tex = _TEXT_OR_CHARACTER.sub(_write_characters, tex)
    for pattern, replacement in _REWRITES.items():
        tex = re.sub(pattern, replacement, tex)
    for old, new in _OLD_FONTS.items():
        tex = re.sub(
            rf"\\{old}(?![a-zA-Z])\s*((?:[^{{}}]|\{{[^{{}}]*\}})*)", rf"\\{new}{{\1}}", tex
        )
    return tex


def _write_characters(found: re.Match[str]) -> str:
    """A character is written as text, and pandoc takes no text within text."""
    if found["text"]:
        return _CHARACTER.sub(lambda inner: respell(inner, _escape), found["text"])
    return respell(found, lambda character: rf"\text{{{_escape(character)}}}")


def _escape(character: str) -> str:
    return _ESCAPES.get(character, character)


def _write_verbatim(found: re.Match[str]) -> str:
    if re.search(r"[\\^~]", found[2]):
        return found[0]
    return r"\texttt{" + re.sub(r"([#$%&_{}])", r"\\\1", found[2]) + "}"
