"""Keeps accounts apart: makes up usernames, and gives no two people names that look alike."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count

from anyascii import anyascii
from confusable_homoglyphs.confusables import is_confusable

from judge.contest.people import MAX_NAME_LENGTH, MAX_PEOPLE
from judge.text import fold_name

_RESERVED_NAMES = ("Organiser", "Organizer")
_ASCII_TWINS = str.maketrans("0i1|", "olll")
_MAX_BASE_LENGTH = 24


class Usernames:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def make(self, name: str) -> str:
        """Returns one that any keyboard can type, such as ann.lee, or ann.lee2 if that is taken."""
        words = re.findall("[a-z0-9]+", fold_name(anyascii(name)))
        base = ".".join(words)[:_MAX_BASE_LENGTH].rstrip(".")
        if not base[:1].isalpha():  # a spreadsheet would make a number or a date of it
            base = f"user{base}"
        username = base
        while username in self._taken:
            username = f"{base}{next(self._numbers[base])}"
        self._taken.add(username)
        return username


class ShownNames:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(outline_name, (*_RESERVED_NAMES, *taken)))
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def is_taken(self, name: str) -> bool:
        return outline_name(name) in self._taken

    def make(self, name: str) -> str:
        """Returns the name, or one such as `Ann Lee (2)` if that is taken."""
        shown = name
        while self.is_taken(shown):
            ending = f" ({next(self._numbers[outline_name(name)])})"
            shown = name[: MAX_NAME_LENGTH - len(ending)] + ending
        self._taken.add(outline_name(shown))
        return shown


@lru_cache(maxsize=2 * MAX_PEOPLE)
def outline_name(name: str) -> str:
    """Returns a text that is the same for names which a reader could take for each other.

    It has no capitals, accents, spaces or punctuation, and one letter for all that look alike.
    """
    letters = unicodedata.normalize("NFC", fold_name(name))
    return "".join(map(_outline_letter, letters)).translate(_ASCII_TWINS)


@cache
def _outline_letter(letter: str) -> str:
    is_blank = not anyascii(letter).strip()
    if is_blank or unicodedata.category(letter).startswith("P"):
        return ""
    if letter.isascii():
        return letter
    confusions = is_confusable(letter.upper() + letter, greedy=True) or []
    twins = (twin["c"] for confusion in confusions for twin in confusion["homoglyphs"])
    return next(filter(str.isascii, twins), letter).lower()
