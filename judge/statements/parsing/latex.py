"""Reads a LaTeX statement into a tree, and tells what had to be left out."""

import re
from pathlib import Path

from judge.statements import pandoc
from judge.statements.parsing.captions import arrange_captions
from judge.statements.parsing.preprocessing import TABLES, preprocess
from judge.statements.parsing.shielding import unshield
from judge.statements.processes import Message
from judge.statements.source import StatementSource, shorten
from judge.statements.tree import Node, find_all, has_class, plain_text
from judge.statements.words import Words

_LAYOUT_ONLY = re.compile(
    r"\\(?:(?:begin|end)\{[^}]*\}$|(?:"
    r"(?:[be]group|relax|rm|sf|sc|allowbreak|hline|(?:no)?(?:page|line)break)\s*(?:\[.\])?$|"
    r"(?:[hv]skip|[hv]?phantom|(?:text|line|column)width|textheight|cline|label|"
    r"(?:set|addto|new)length|(?:set|addto)counter|par(?:indent|skip)|itemsep|tabcolsep|"
    r"arraystretch|baselineskip|usepackage|usetikzlibrary|documentclass|(?:this)?pagestyle|"
    r"selectlanguage|graphicspath|captionsetup|lstset|tikzset|definecolor|enlargethispage"
    r")(?![a-zA-Z])))"
)
"""Matches the commands that pandoc may skip with no loss of text."""
_LIGATURES = {"<<": "«", ">>": "»", '"—': "—", '"=': "-"}


def read_latex(source: StatementSource, words: Words, time_ms: int | None) -> list[Node]:
    """`time_ms` is the problem's time limit, if that is known."""
    macros = _define_macros(words)
    if time_ms:
        macros += rf"\newcommand{{\timelimit}}{{{time_ms / 1000:g}}}"
    blocks, log = pandoc.read(macros + preprocess(source), "latex", source.place)
    for entry in log:
        _report(source, entry)
    for node in find_all(blocks, "Str"):
        for typed, meant in _LIGATURES.items():
            node["c"] = node["c"].replace(typed, meant)
    blocks = unshield(blocks, {"Math": lambda character: rf"\symbol{{{ord(character)}}}"})
    for div in find_all(blocks, "Div"):
        if any(has_class(div, name) for name in TABLES):
            cells = shorten(plain_text(div))
            source.warn(f"a table cannot be read, so its cells are run together: {cells}")
    return arrange_captions(source, blocks, words)


def _define_macros(words: Words) -> str:
    """Returns the definitions on one line, so that the statement's lines keep their numbers."""
    lines = Path(__file__).with_name("macros.tex").read_text("utf-8").splitlines()
    macros = "".join(line for line in lines if not line.startswith("%"))
    return re.sub(r"\\word([a-z]+)", lambda found: words[found[1]], macros)


def _report(source: StatementSource, entry: Message) -> None:
    if entry["type"] == "SkippedContent" and not _LAYOUT_ONLY.match(entry["contents"].strip()):
        skipped = unshield(entry["contents"].strip(), {})
        start = skipped.partition("\n")[0]
        if skipped.startswith(("\\begin{tikzpicture}", "\\tikz")):
            source.warn(
                "a TikZ picture is left out; save it as PDF or SVG, and include that", start
            )
        else:
            source.warn(f"{shorten(skipped)} is left out: the command is not known", start)
    elif entry["type"] == "CouldNotLoadIncludeFile" and not entry["path"].endswith(".sty"):
        source.warn(
            f"the file {shorten(entry['path'])} is left out: it cannot be included this way"
        )
