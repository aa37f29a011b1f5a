"""Finds people by what is typed, as the search of the HTML report does."""

import unicodedata
from functools import lru_cache

from judge.text import fold_name

_MAX_QUERY_LENGTH = 200
"""No name is longer, and a stranger's text must not fill the memory."""


def is_match(query: str, *names: str) -> bool:
    """Whether the names have every typed word, in any order and however they are accented."""
    letters = " ".join("".join(_fold_words(name)) for name in names)
    return all(word in letters for word in _fold_words(query[:_MAX_QUERY_LENGTH]))


@lru_cache(maxsize=1 << 15)
def _fold_words(text: str) -> tuple[str, ...]:
    """It remembers, because a page of results asks again every few seconds."""
    kinds = ((sign, unicodedata.category(sign)[0]) for sign in fold_name(text))
    plain = "".join(" " if kind == "P" else sign for sign, kind in kinds if kind != "M")
    return tuple(plain.split())
