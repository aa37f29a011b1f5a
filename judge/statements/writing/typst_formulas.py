"""Turns TeX formulas into typst's, and lets none through that holds code."""

import re

from judge.statements import pandoc
from judge.statements.source import StatementSource
from judge.statements.tree import Node, make

_SEPARATOR = "\n// end of formula\n"
_AMPERSAND = "\N{FULLWIDTH AMPERSAND}"
_LITERAL = r'\\.|"(?:\\.|[^"\\])*"'
_UNKNOWN_CODE = re.compile(r"#(?!(h|hide|box|none|true|false)\b|[-0-9.])")
_PREPARATIONS = {
    # Pandoc would write this as typst's mark for alignment, which is not drawn.
    r"(?<!\\)\\&": _AMPERSAND,
    # It would write an enlarged bracket's name in place of the bracket.
    r"\\[bB]igg?[lrm]?(?![a-zA-Z])\.?": "",
    # It would run together the columns of a matrix with no brackets, so that gets some for now.
    r"\\left\\\{\s*\\begin\{array\}\s*\{[lcr ]*\}((?s:.*?))\\end\{array\}\s*\\right\.": (
        r"\\begin{cases}\1\\end{cases}"
    ),
    r"\\begin\{(array\}\s*\{([^{}]|\{[^{}]*\})*|matrix)\}": r"\\text{judge-bare}\\begin{pmatrix}",
    r"\\begin\{Vmatrix\}": r"\\text{judge-double}\\begin{pmatrix}",
    r"\\end\{(array|V?matrix)\}": r"\\end{pmatrix}",
    r"\\hline(?![a-zA-Z])": "",
}
_CORRECTIONS = {
    r'upright\("judge-bare"\) mat\(delim: "\("': "mat(delim: #none",
    r'upright\("judge-double"\) mat\(delim: "\("': 'mat(delim: "‖"',
    # Pandoc writes some names that typst has since dropped.
    r"\bsect\b": "inter",
    r"\b(?P<shape>times|dot|plus|minus|ast)\.circle\b": r"\g<shape>.o",
    r"\bplanck\.reduce\b": "planck",
    r'delim: "\|\|"': 'delim: "|"',
    # Typst keeps the spaces around these, and TeX does not.
    r" ?\\\| ?": r"\\|",
    r"(?<=[\w\"]) \\\(": r"\\(",
    r'(?<=[0-9]) upright\(","\) ': r' class("normal", \\,) ',
}


def convert_formulas(source: StatementSource, nodes: list[Node]) -> dict[str, str]:
    """Returns typst's markup by each node's `str`, or "" where there is none."""
    distinct = {str(node): node for node in nodes}
    if not distinct:
        return {}
    separator = make("RawInline", "typst", _SEPARATOR)
    prepared = [make("Math", node["c"][0], _prepare(node["c"][1])) for node in distinct.values()]
    blocks = [make("Plain", [node, separator]) for node in prepared]
    converted, failed = pandoc.write(blocks, "typst", source.place)
    codes = [code.strip() for code in f"{converted}\n".split(_SEPARATOR)][:-1]
    if len(codes) != len(distinct):
        codes = [""] * len(distinct)
    formulas = {}
    for (key, node), code in zip(distinct.items(), codes, strict=True):
        tex = node["c"][1]
        if not code or _prepare(tex) in failed or _UNKNOWN_CODE.search(re.sub(_LITERAL, "", code)):
            source.warn_of_formula(tex)
            formulas[key] = ""
        else:
            formulas[key] = _correct(code)
    return formulas


def _prepare(tex: str) -> str:
    for pattern, replacement in _PREPARATIONS.items():
        tex = re.sub(pattern, replacement, tex)
    return tex


def _correct(code: str) -> str:
    code = _replace_outside_literals(code, _AMPERSAND, 'class("binary", amp)')
    code = code.replace(_AMPERSAND, "&")
    for pattern, replacement in _CORRECTIONS.items():
        code = _replace_outside_literals(code, pattern, replacement)
    if "cases(" in code:
        code = _replace_outside_literals(code, "&", "& quad")
    if re.search(r"\b(cases|mat)\(", code) and not code.startswith("$ "):
        # Within a line, typst would set these in the size of an index.
        return f"$display({code[1:-1]})$"
    return code


def _replace_outside_literals(code: str, pattern: str, replacement: str) -> str:
    return re.sub(
        f"(?P<target>{pattern})|{_LITERAL}",
        lambda found: found.expand(replacement) if found["target"] else found[0],
        code,
    )
