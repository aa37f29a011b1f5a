"""Prepares LaTeX for pandoc: includes its files, and rewrites what pandoc would read wrongly."""

import re

from judge.errors import UsageError
from judge.statements.parsing.characters import SPELLING, respell
from judge.statements.parsing.shielding import shield
from judge.statements.reading.files import MAX_STATEMENT_BYTES, decode_text
from judge.statements.source import StatementSource, shorten

TABLES = ("tabular", "tabular*", "tabularx", "longtable")
_MAX_INCLUDES = 100

_LITERAL = (
    r"\\begin\{(?P<verbatim>verbatim|lstlisting|minted|Verbatim)\}(?s:.*?)(?:\\end\{(?P=verbatim)\}|\Z)"
    r"|\\verb\*?(?P<fence>[^a-zA-Z\s]).*?(?:(?P=fence)|(?=\n)|\Z)|\\[\\%]|%.*"
)
"""Matches the text in which a command means nothing."""
_INCLUDE = re.compile(
    rf"{_LITERAL}|\\(?P<command>input|include|verbatiminput|VerbatimInput|lstinputlisting)"
    r"(?:\[[^]\n]{0,200}\])?\s*\{(?P<name>[^{}\n]*)\}"
)
_CHARACTER = re.compile(rf"{_LITERAL}|{SPELLING}")
_EXAMPLES = re.compile(
    rf"{_LITERAL}|\\begin\{{example(wide)?\}}(?P<body>(?s:.*?))(\\end\{{example(wide)?\}}|\Z)"
)
_PICTURE_CHANGE = re.compile(
    rf"{_LITERAL}|\\includegraphics\[(?:[^]\n]{{0,200}},)?\s*(?P<option>angle|trim|viewport|page)\s*="
)
_NESTING = re.compile(
    rf"{_LITERAL}|\\(?P<edge>begin|end)\{{(?P<environment>[^{{}}]*)\}}|\\[{{}}$]|[{{}}$]"
)
_BREAK_BEFORE_TEXT = re.compile(
    r"(?P<break>\\\\(?=\s*\[(?!\s*[-+0-9.,]*\s*(?:pt|[cme]m|ex|in|bp|pc|\\[a-z]+)\s*\])))"
    rf"|{_LITERAL}"
)
"""Pandoc would take any bracket after a line break for a length, and drop it."""
_SWITCHES = (
    "noindent|indent|centering|center|raggedleft|raggedright|smallskip|medskip|bigskip|vfill|"
    "newpage|clearpage|tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge|"
    "normalfont|rmfamily|sffamily|mdseries|upshape|protect|sloppy|strut|null|leavevmode|maketitle"
)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
"""Matches an argument, with two more levels of braces in it."""
_REWRITES = {
    # With its caption forgotten, it takes the next command for one, which must not be removed.
    rf"(?P<uncaptioned>\\illustration{_GROUP}{_GROUP})(?=\s*\\(?:{_SWITCHES})(?![a-zA-Z]))": (
        r"\g<uncaptioned>{}"
    ),
    # These bear only on layout. Pandoc would skip each together with the group that follows it.
    rf"\\(?:{_SWITCHES})(?![a-zA-Z])": "",
    r"\\(?:vspace\*?|(?:cell|row)?color(?:\[\w*\])?)\{[^{}]*\}": "",
    # It would do the same to these, which a formula may need. Braces show it where they end.
    rf"(?P<skipped>\\(?:(?:[hv]?phantom|selectlanguage|index){_GROUP}|"
    rf"(?:set|addto)length{_GROUP}{_GROUP}"
    r"|relax|allowbreak|(?:no)?(?:page|line)break))(?=\s*\{)": r"{\g<skipped>}",
    r"\\cline\{[^{}]*\}": "",
    # It would drop an abstract.
    r"\\(?P<edge>begin|end)\{abstract\}": r"\\\g<edge>{quote}",
    r"\\hspace\*?\{[^{}]*\}": r"\\ ",
    r"\\ttfamily(?![a-zA-Z])": r"\\tt",
    # It would drop an item's label in any list but a description, so all are treated alike.
    r"\\item\s*\[(?P<label>(?:[^][{}\n]|\{[^{}\n]*\})*)\]": r"\\item \\textbf{\g<label>} ",
    r"\\(?P<edge>begin|end)\{description\}": r"\\\g<edge>{itemize}",
    # A statement's own definition replaces ours.
    r"\\(?:new|provide)command(?![a-zA-Z])": r"\\renewcommand",
    r"\\newenvironment(?![a-zA-Z])": r"\\renewenvironment",
    # A command and an environment cannot share a name.
    r"\\begin\{Interaction\}": r"\\Interaction ",
    r"\\end\{Interaction\}": r"\\par ",
    r"(?m:^[ \t]*\{\{(?:remaining)?samples\}\}[ \t]*$)": r"\\remainingsamples ",
    r"(?m:^[ \t]*\{\{nextsample\}\}[ \t]*$)": r"\\nextsample ",
    r"(?m:^[ \t]*\{\{subtasks\}\}[ \t]*$)": r"\\begin{judge-subtasks}\\end{judge-subtasks}",
    # Pandoc keeps only a picture's width and height, so the scale travels as a width.
    r"(?<=\\includegraphics\[)\s*scale\s*=\s*": "width=x",
    r"(?P<wrapped>\\begin\{wrap(?:figure|table)\})\[[0-9]*\]": r"\g<wrapped>",
    r"(?P<float>\\(?:begin|end)\{(?:figure|table))\*\}": r"\g<float>}",
    r"\\sub(?:figure|table)(?![a-zA-Z])": r"\\subfloat",
    r"\\caption\*": r"\\par ",
    # A long table has its caption as a row.
    rf"(?P<start>\\begin\{{longtable\}}(?:\[.\])?{_GROUP})\s*"
    rf"(?P<caption>\\caption{_GROUP}\s*(?:\\label{_GROUP}\s*)?)\\\\": (
        r"\\begin{table}\g<caption>\\end{table}\g<start>"
    ),
}


def preprocess(source: StatementSource) -> str:
    text = _include_files(source, source.statement.text, included=[])
    for found in _PICTURE_CHANGE.finditer(text):
        if found["option"]:
            source.warn(f"a picture is shown without its option {found['option']}", found[0])
    text = _CHARACTER.sub(lambda found: respell(found, shield), text)
    for pattern, replacement in _REWRITES.items():
        text = _rewrite(text, pattern, replacement)
    text = _BREAK_BEFORE_TEXT.sub(lambda found: r"\\{}" if found["break"] else found[0], text)
    return _EXAMPLES.sub(_mark_examples, _break_lines_in_cells(text))


def _break_lines_in_cells(text: str) -> str:
    """Pandoc would end a row at a line break within braces, and drop the text before it."""
    opened = [""]  # the environments around this place, and a cell's braces and dollar signs

    def follow(found: re.Match[str]) -> str:
        token, inner = found[0], opened[-1]
        closes_environment = inner != "" and found["environment"] == inner
        if found["edge"] == "begin" and found["environment"]:
            opened.append(found["environment"])
        elif closes_environment or (inner, token) in (("{", "}"), ("$", "$")):
            opened.pop()
        elif token in ("{", "$") and inner in ("{", *TABLES):
            opened.append(token)
        return r"\newline " if token == r"\\" and inner == "{" else token

    return _NESTING.sub(follow, text)


def _mark_examples(found: re.Match[str]) -> str:
    """The samples themselves were read with the package. Only their place is wanted here."""
    count = len(re.findall(r"(?m)^[^%\n]*?\\exmp", found["body"] or ""))
    if not count:
        return found[0]
    return "\\nextsample " * count + "%\n" * found[0].count("\n")


def _rewrite(text: str, pattern: str, replacement: str) -> str:
    return re.sub(
        rf"{_LITERAL}|(?P<target>{pattern})",
        lambda found: found.expand(replacement) if found["target"] else found[0],
        text,
    )


def _include_files(source: StatementSource, text: str, included: list[int]) -> str:
    """Pandoc may read no file, so they are put in here. `included` has their sizes so far."""

    def include(found: re.Match[str]) -> str:
        if not found["command"]:
            return found[0]
        try:
            data = source.read_file(found["name"].strip(), MAX_STATEMENT_BYTES, (".tex",))
        except UsageError as error:
            source.warn(f"{shorten(found[0])} is left out: {error.message}", found[0])
            return ""
        included.append(len(data))
        if len(included) > _MAX_INCLUDES or sum(included) > MAX_STATEMENT_BYTES:
            message = f"it includes more than the limit of {_MAX_INCLUDES} files or 1 MiB"
            raise UsageError(message, source.place, "look for a file that includes itself")
        content = decode_text(data).rstrip("\n")
        if found["command"] in ("input", "include"):
            return _include_files(source, content, included) + "\n"
        return f"\\begin{{verbatim}}\n{content}\n\\end{{verbatim}}"

    return _INCLUDE.sub(include, text)
