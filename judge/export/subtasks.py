"""Writes the subtasks into a statement, since the receiving system does not know them."""

import re

from judge.model import Group, Problem, Statement
from judge.scores import show_score
from judge.statements.subtasks import describe_subtask, list_subtasks
from judge.statements.words import Words, load_words

_PLACEHOLDER = re.compile(r"(?m)^[ \t]*\{\{subtasks\}\}[ \t]*$")
_LATEX_ESCAPES = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}


def add_subtasks(text: str, statement: Statement, problem: Problem) -> str:
    """They go where the author has asked for them, or else at the end."""
    groups = list_subtasks(problem)
    words, is_latex = load_words(statement.language), statement.markup == "latex"
    items = [_describe_group(problem, group, words, is_latex) for group in groups]
    if is_latex:
        heading = f"\\section*{{{words['scoring']}}}"
        lines = [r"\begin{itemize}", *(rf"\item {item}" for item in items), r"\end{itemize}"]
    else:
        heading, lines = f"## {words['scoring']}", [f"- {item}" for item in items]
    listing = "\n".join(["", *lines, ""]) if groups else ""
    if _PLACEHOLDER.search(text) or not groups:
        return _PLACEHOLDER.sub(lambda _: listing, text)
    headings = re.findall(r"(?m)^(?:#|\\section).*", text)
    if headings and words["scoring"].casefold() in headings[-1].casefold():
        return f"{text.rstrip()}\n{listing}"
    return f"{text.rstrip()}\n\n{heading}\n{listing}"


def escape_text(text: str, is_latex: bool) -> str:
    if is_latex:
        return re.sub(r"[\\^~#$%&_{}]", lambda at: _LATEX_ESCAPES.get(at[0], f"\\{at[0]}"), text)
    return re.sub(r"[\\`*_$<>\[\]^~]", r"\\\g<0>", text)


def _describe_group(problem: Problem, group: Group, words: Words, is_latex: bool) -> str:
    parts = [f"{words['points']}: {show_score(group.points)}"]
    if constraints := describe_subtask(problem, group, words):
        pieces = re.split(r"(\$[^$]+\$)", constraints)
        if is_latex:
            pieces[::2] = [escape_text(piece, is_latex) for piece in pieces[::2]]
        parts.append("".join(pieces))
    if group.needs:
        parts.append(f"{words['needs']}: {escape_text(', '.join(group.needs), is_latex)}")
    return f"{words['subtask']} {escape_text(group.name, is_latex)}. {'; '.join(parts)}"
