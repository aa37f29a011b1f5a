"""Splits a source into tokens. This is the one place that tells code from comments and strings.

Sources come from strangers, so the time is linear in the length: a comment or a string that is
never closed runs to the end of the text or of its line, and nothing is scanned twice. That is why
this is not Pygments, whose Java lexer is quadratic on `/* /* /* ...`. Its lexers also take longer
to load than this one takes to read the sources of a problem.

It does not know comments within comments, code within a string, or JavaScript's /regexes/.
"""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple


class TokenKind(StrEnum):
    COMMENT = auto()
    STRING = auto()
    """A character literal counts as a string."""
    NUMBER = auto()
    WORD = auto()
    NEWLINE = auto()
    SIGN = auto()
    """An operator, such as `<=`, or any other character but a space."""


class SourceToken(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int


class _Syntax(NamedTuple):
    comments: tuple[str, ...]
    strings: tuple[str, ...]


def _enclosed(opening: str, closing: str) -> str:
    """Returns a pattern for text that may span lines, and in which a backslash means nothing."""
    return rf"{opening}.*?(?:{closing}|\Z)"


def _quoted(quote: str) -> str:
    """Returns a pattern for a string of one line, with backslash escapes."""
    return rf"{quote}(?:[^{quote}\\\n]|\\.)*+{quote}?"


def _quoted_block(quotes: str) -> str:
    """Returns a pattern for a string that may span lines, with backslash escapes."""
    return rf"{quotes}(?:\\.|(?!{quotes}).)*+(?:{quotes})?"


_C_COMMENTS = (r"//[^\n]*", _enclosed(r"/\*", r"\*/"))
_QUOTES = (_quoted('"'), _quoted("'"))
_CPP_RAW_STRING = _enclosed(r'(?:u8|[uUL])?R"(?P<tag>[^\s()]{0,16})\(', r'\)(?P=tag)"')
_RUST_RAW_STRING = _enclosed(r'b?r(?P<tag>\#{0,16})"', r'"(?P=tag)')
_RUST_CHARACTER = r"'(?:[^'\\]|\\.[^'\n]{0,8})'"  # a lone quote begins a lifetime
_CSHARP_VERBATIM_STRING = r'@\$?"(?:[^"]|"")*+"?'

_C = _Syntax(_C_COMMENTS, (_CPP_RAW_STRING, *_QUOTES))
_PYTHON = _Syntax((r"\#[^\n]*",), (_quoted_block('"""'), _quoted_block("'''"), *_QUOTES))
_SYNTAXES = {
    "java": _Syntax(_C_COMMENTS, (_quoted_block('"""'), *_QUOTES)),
    "kotlin": _Syntax(_C_COMMENTS, (_enclosed('"""', '"{3,}'), *_QUOTES)),
    "csharp": _Syntax(_C_COMMENTS, (_enclosed('"""', '"{3,}'), _CSHARP_VERBATIM_STRING, *_QUOTES)),
    "go": _Syntax(_C_COMMENTS, (_enclosed("`", "`"), *_QUOTES)),
    "javascript": _Syntax(_C_COMMENTS, (_quoted_block("`"), *_QUOTES)),
    "rust": _Syntax(_C_COMMENTS, (_RUST_RAW_STRING, _quoted_block('"'), _RUST_CHARACTER)),
    "pascal": _Syntax(
        (r"//[^\n]*", _enclosed(r"\{", r"\}"), _enclosed(r"\(\*", r"\*\)")), (r"'[^'\n]*'?",)
    ),
}

# A number takes in a dot (but not that of `1..n` or `1.max`), C++'s `1'000` and an exponent's sign.
_NUMBER = r"\.?[0-9](?:\w|\.(?![.A-Za-z_])|'(?=[0-9A-Fa-f])|(?<=[eE])[-+](?=[0-9]))*+"
_SIGN = r"<<=?|>>=?|->|\+\+|--|&&|\|\||//=?|\*\*=?|::|\.\.|[-+*/%<>=!&|^:]=|\S"


def tokenize(text: str, language_id: str, start: int = 0) -> Iterator[SourceToken]:
    """Yields the tokens from `start` on. Spaces give none, nor does a line break after a backslash.

    `language_id` is a `Language.base_id`. One that is not known here is read as C.
    """
    for found in _compile(language_id).finditer(text, start):
        if found.lastgroup:
            yield SourceToken(TokenKind[found.lastgroup], found[0], *found.span())


def strip_comments_and_strings(text: str, language_id: str) -> str:
    """Returns the code alone, with a space in place of each comment and string."""
    hidden = (TokenKind.COMMENT.name, TokenKind.STRING.name)
    return _compile(language_id).sub(
        lambda found: " " if found.lastgroup in hidden else found[0], text
    )


def find_words(text: str, language_id: str) -> set[str]:
    """Returns the names and keywords of the code."""
    return {token.text for token in tokenize(text, language_id) if token.kind is TokenKind.WORD}


def rename_word(text: str, language_id: str, old: str, new: str) -> str:
    """Replaces a name in the code, and leaves it in comments and strings."""
    return _compile(language_id).sub(lambda found: new if found[0] == old else found[0], text)


@cache
def _compile(language_id: str) -> re.Pattern[str]:
    is_python = language_id.startswith(("python", "pypy"))
    syntax = _PYTHON if is_python else _SYNTAXES.get(language_id, _C)
    patterns = {
        TokenKind.COMMENT: "|".join(syntax.comments),
        TokenKind.STRING: "|".join(syntax.strings),
        TokenKind.NUMBER: _NUMBER,
        TokenKind.WORD: r"[\w$]+",
        TokenKind.NEWLINE: r"\n",
        TokenKind.SIGN: _SIGN,
    }
    groups = "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in patterns.items())
    return re.compile(rf"\\\r?\n|{groups}", re.DOTALL)
