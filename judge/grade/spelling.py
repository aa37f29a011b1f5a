"""Tells whether two spellings are of one name."""

import unicodedata
from itertools import groupby, permutations

from judge.text import fold_name

_MAX_WORDS = 12
_MAX_JOINED_WORDS = 5
_MIN_MIDDLE_NAME_LETTERS = 3


def split_name(name: str) -> list[str]:
    runs = groupby(fold_name(name), key=lambda letter: unicodedata.category(letter)[0] in "LMN")
    return ["".join(letters) for is_word, letters in runs if is_word][:_MAX_WORDS]


def list_spellings(name: str) -> set[str]:
    """`Lee, Ann`, `ann lee` and Canvas's `leeann` have one in common, with or without accents."""
    words = split_name(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


def names_agree(first: str, second: str) -> bool:
    """One may have middle names or initials that the other lacks. One shared word is too little.

    That is enough to confirm an id, but not to find someone.
    """
    if list_spellings(first) & list_spellings(second):
        return True
    fewer, more = sorted((split_name(first), split_name(second)), key=len)
    if len(fewer) > 1:
        return _is_among(fewer, more) or _is_among(more, fewer)
    return len(fewer) == 1 and _is_joined_from(fewer[0], more)


def _is_among(words: list[str], others: list[str]) -> bool:
    """An initial stands for a word that is left over."""
    left = list(others)
    for word in sorted(words, key=len, reverse=True):
        is_initial = len(word) == 1 and word.islower()
        fitting = [one for one in left if one == word or (is_initial and one.startswith(word))]
        if not fitting:
            return False
        left.remove(fitting[0])
    return True


def _is_joined_from(joined: str, words: list[str]) -> bool:
    """Canvas writes `Lee, Ann Marie` as `leeannmarie`."""
    words = words[:_MAX_JOINED_WORDS]
    for count in range(2, len(words) + 1):
        for start in map("".join, permutations(words, count)):
            has_more = count == len(words) and len(joined) - len(start) >= _MIN_MIDDLE_NAME_LETTERS
            if joined == start or (has_more and joined.startswith(start)):
                return True
    return False
