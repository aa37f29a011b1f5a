"""Cuts from a statement what is the jury's own, and what the receiving system cannot typeset."""

import re

from judge.statements.reading.brackets import BRACKETS, write_with_dollars

_FRONT_MATTER = re.compile(r"(?s)\A---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n")
_CODE_OR_COMMENT = re.compile(r"(?s)(```.*?```|`[^`\n]*`)|<!--.*?-->")
_CODE_OR_BRACKETS = re.compile(rf"```(?s:.*?)```|`[^`\n]*`|{BRACKETS.pattern}")
_VERBATIM_OR_COMMENT = re.compile(
    r"(\\begin\{(verbatim|lstlisting|Verbatim)\}(?s:.*?)\\end\{\2\}|\\verb\*?(\W).*?\3"
    r"|\\(?:url|href)\{[^}]*\}|\\[\\%]|%)(?:(?<=%)(?<!\\%).*)?"
)
_UNUSED_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^]\n]*\]: *(#|<>)( .*)?$")
"""A link to nowhere, such as `[//]: # (text)`, is Markdown's other way to write a comment."""
_BRACE = re.compile(r"\\.|[{}]")
_LATEX_MACRO = re.compile(
    r"\\(?:(?:re)?newcommand|DeclareMathOperator)\*?\s*(?:\{\\\w+\}|\\\w+)[^{]{0,100}\{"
    r"|\\def\\\w+[^{]{0,100}\{"
)
_LATEX_COMMENT_BLOCK = re.compile(r"(?s)\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)")
_LATEX_CONDITION = re.compile(r"(\\(?:if(?!f\b|thenelse\b)[a-zA-Z]*|else|fi)(?![a-zA-Z]))")
_SAMPLES = re.compile(
    r"(?m)^[ \t]*\{\{(samples|remainingsamples|nextsample)\}\}|\\(remainingsamples|nextsample)\b"
)
"""problemtools cannot compile these. It puts the samples at the end."""


def trim_markdown(text: str) -> str:
    text = _CODE_OR_COMMENT.sub(r"\1", _FRONT_MATTER.sub("", text))
    text = _CODE_OR_BRACKETS.sub(write_with_dollars, text)  # the format knows no other formulas
    return _SAMPLES.sub("", _UNUSED_DEFINITION.sub("", text))


def trim_latex(text: str) -> str:
    """The format supplies the preamble. Of the author's, the text needs only the macros."""
    text = _SAMPLES.sub("", _VERBATIM_OR_COMMENT.sub(r"\1", text))
    text = _drop_false_branches(_LATEX_COMMENT_BLOCK.sub("", text))
    preamble, _, body = text.partition(r"\end{document}")[0].rpartition(r"\begin{document}")
    return "".join(f"{macro}\n" for macro in _list_macros(preamble)) + body


def _drop_false_branches(text: str) -> str:
    kept = []
    depth = 0  # of the conditions that are open, from an \iffalse inwards
    for piece in _LATEX_CONDITION.split(text):
        if not depth and piece != r"\iffalse":
            kept.append(piece)
        elif piece == r"\else" and depth == 1:
            depth = 0
            kept.append(r"\iftrue")
        elif piece == r"\fi":
            depth -= 1
        elif piece != r"\else" and _LATEX_CONDITION.fullmatch(piece):
            depth += 1
    return "".join(kept)


def _list_macros(preamble: str) -> list[str]:
    macros, end = [], 0
    while start := _LATEX_MACRO.search(preamble, end):
        depth, end = 1, start.end()
        for brace in _BRACE.finditer(preamble, end):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            end = brace.end()
            if not depth:
                break
        macros.append(preamble[start.start() : end])
    return macros
