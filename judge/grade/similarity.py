"""Finds programs that are the same but for names, comments and layout."""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterable

from judge.model import OUTPUTS, Language, Program, Solution
from judge.model.classes import Similarity
from judge.store import Store, digest_of

_MIN_WORDS, _MIN_WITH_CLASSES = 25, 35
"""Honest programs with fewer names, keywords and numbers than this often have one shape."""
_KEYWORDS = {
    *keyword.kwlist,
    *("do", "switch", "case", "new", "struct", "catch", "then", "begin", "end", "repeat", "until"),
}
_STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_IMPORT = r"^[ \t]*(?:\#[ \t]*include|import|from|using|package|uses)\b[^\n;]*;?"
_COMMENTS = {
    "python": r"""\#[^\n]*|^[ \t]*(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))""",
    "pascal": r"//[^\n]*|(?s:\{.*?(?:\}|\Z)|\(\*.*?(?:\*\)|\Z))",
    "": r"//[^\n]*|(?s:/\*.*?(?:\*/|\Z))",
}
_TOKENS = {
    style: re.compile(rf"{comment}|{_IMPORT}|(\w+)|({_STRING}|\S)", re.MULTILINE)
    for style, comment in _COMMENTS.items()
}


def find_similar(store: Store, attempts: Iterable[tuple[str, Solution]]) -> list[Similarity]:
    """`attempts` have their problems' ids. Each set that is returned has two people or more."""
    alike: dict[tuple[str, str], dict[str | None, Solution]] = defaultdict(dict)
    for problem, solution in attempts:
        if solution.program and (shape := _hash_shape(store, solution.program)):
            alike[problem, shape][solution.contestant] = solution
    return [
        Similarity(problem, tuple(own.values()))
        for (problem, _), own in alike.items()
        if len(own) > 1
    ]


def _hash_shape(store: Store, program: Program) -> str:
    """Returns "" for a program that is too short to tell anything."""
    language = program.language
    if language == OUTPUTS:
        return ""
    shapes, words = [], 0
    for _, digest in program.files:
        tokens = _TOKENS[_comment_style(language)].findall(
            store.read(digest).decode(errors="replace")
        )
        words += sum(1 for word, _ in tokens if word)
        kept = (_hide_name(word) if word else sign.replace("'", '"') for word, sign in tokens)
        shapes.append(" ".join(filter(None, kept)))
    has_classes = language.jvm or language.id == "csharp"
    if words < (_MIN_WITH_CLASSES if has_classes else _MIN_WORDS):
        return ""
    return digest_of("\n".join(sorted(shapes)).encode())


def _hide_name(word: str) -> str:
    return word if word in _KEYWORDS or word[0].isdigit() else "_"


def _comment_style(language: Language) -> str:
    if language.id.startswith(("python", "pypy")):
        return "python"
    return "pascal" if language.id == "pascal" else ""
