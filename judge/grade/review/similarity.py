"""Finds programs that are the same but for names, comments and layout."""

import keyword
from collections import defaultdict
from collections.abc import Iterable, Iterator

from judge.grade.gradebook import SentAttempt, Similarity
from judge.languages.lexer import SourceToken, TokenKind, tokenize
from judge.model import OUTPUTS, Language, Program
from judge.store import Store, digest_of

_MIN_WORDS, _MIN_WITH_CLASSES = 25, 35
"""Honest programs with fewer names, keywords and numbers than this often have one shape."""
_KEYWORDS = {
    *keyword.kwlist,
    *("do", "switch", "case", "new", "struct", "catch", "then", "begin", "end", "repeat", "until"),
}
_IMPORTS = ("import", "from", "using", "package", "uses")


def find_similar(store: Store, attempts: Iterable[SentAttempt]) -> list[Similarity]:
    """Each set has two people or more, each with the last of their attempts that are so alike."""
    alike: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for attempt in attempts:
        if (program := attempt.solution.program) and (shape := _hash_shape(store, program)):
            alike[attempt.problem, shape][attempt.contestant] = attempt.path
    return [
        Similarity(problem, tuple(paths), tuple(paths.values()))
        for (problem, _), paths in alike.items()
        if len(paths) > 1
    ]


def _hash_shape(store: Store, program: Program) -> str:
    """Returns "" for a program that is too short to tell anything."""
    language = program.language
    if language == OUTPUTS:
        return ""
    shapes, words = [], 0
    for _, digest in program.files:
        tokens = list(_list_code(store.read(digest).decode(errors="replace"), language))
        words += sum(token.kind in (TokenKind.WORD, TokenKind.NUMBER) for token in tokens)
        shapes.append(" ".join(map(_disguise, tokens)))
    has_classes = language.jvm or language.id == "csharp"
    if words < (_MIN_WITH_CLASSES if has_classes else _MIN_WORDS):
        return ""
    return digest_of("\n".join(sorted(shapes)).encode())


def _list_code(text: str, language: Language) -> Iterator[SourceToken]:
    """Leaves out comments, imports and docstrings."""
    statement: list[SourceToken] = []
    for token in tokenize(f"{text}\n", language.base_id):
        if token.kind not in (TokenKind.COMMENT, TokenKind.NEWLINE):
            statement.append(token)
        if statement and token.text in ("\n", ";"):
            first, start = statement[0].text, "".join(one.text for one in statement[:2])
            if not (first in _IMPORTS or start == "#include" or first.startswith(('"""', "'''"))):
                yield from statement
            statement = []


def _disguise(token: SourceToken) -> str:
    if token.kind is TokenKind.WORD and token.text not in _KEYWORDS:
        return "_"
    if token.kind is TokenKind.SIGN:  # `>>` may as well be written `> >`
        return " ".join(token.text)
    return token.text.replace("'", '"')
