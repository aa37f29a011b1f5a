"""Finds the pattern of a word: its alphabet and its length, or the few words that it can be."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from judge.stress.inference.bounds import LADDER, climb
from judge.stress.inference.grammar import Term
from judge.stress.inference.oracle import Oracle
from judge.stress.inference.parsing import Token, stretch
from judge.stress.inference.relations import DOWN, UP

_CLASSES = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_LENGTHS = [length for length in LADDER if 1 <= length <= 10**6]
_ABSURD_LENGTH = 5_000_001
_MAX_KEYWORDS = 12


@dataclass
class Pattern:
    regex: str
    """It holds no quote, and no brace that came from an input."""
    length: Term | None = None
    """How often `regex` is repeated, where an earlier integer says so."""


def find_pattern(tokens: Sequence[Token], length: Term | None, oracle: Oracle) -> Pattern:
    words = sorted({token.text for token in tokens})
    longest = max(tokens, key=lambda token: len(token.text))
    if length:
        return Pattern(_find_alphabet(words, longest, oracle), length)

    def fits(size: int) -> bool:
        return not oracle.ask_edited({longest: stretch(longest.text, size)})

    fewest, most = min(map(len, words)), len(longest.text)
    if most > 1 and not fits(most + 1) and not fits(most - 1):
        if layout := _find_layout(words):
            return Pattern(layout)
        if _are_keywords(words, longest, oracle):
            return Pattern(list_keywords(words))
    alphabet = _find_alphabet(words, longest, oracle)
    # If nothing bounds the length, only the known lengths are safe to use.
    if fits(most + 1) and not fits(_ABSURD_LENGTH):
        most = int(climb(most + 1, _LENGTHS, UP, fits))
    fewest = 1 if fits(1) else int(climb(fewest, _LENGTHS, DOWN, fits))
    return Pattern(f"{alphabet}{{{fewest},{most}}}")


def list_keywords(words: Iterable[str]) -> str:
    return "|".join(map(escape, words))


def escape(text: str) -> str:
    """Returns a regular expression for this text that is safe within any Python string."""
    return "".join(map(_escape_character, text))


def _escape_character(character: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9 #_:,;<>=@!%/]", character):
        return character
    if character in ".*+?-^$|()[]&~":
        return "\\" + character
    return f"\\u{ord(character):04x}" if ord(character) < 0x10000 else f"\\U{ord(character):08x}"


def _find_alphabet(words: Sequence[str], token: Token, oracle: Oracle) -> str:
    """Widens the known characters to a whole class, if the validator takes both its unseen ends."""
    seen = Counter("".join(words))
    position = token.text.rindex(max(token.text, key=lambda character: seen[character]))

    def fits(character: str) -> bool:
        text = token.text[:position] + character + token.text[position + 1 :]
        return not oracle.ask_edited({token: text})

    ranges, singles = "", set(seen)
    for name, members in _CLASSES.items():
        unseen = [member for member in members if member not in seen]
        if len(unseen) == len(members):
            continue
        # Where a rule ties the characters together, many different ones are evidence enough.
        is_varied = len(members) - len(unseen) >= 10
        # A validator that takes a backquote checks no characters, so its consent means nothing.
        if is_varied or (fits(unseen[-1]) and fits(unseen[0]) and not fits("`")):
            ranges += name
            singles -= set(members)
    return f"[{ranges}{escape(''.join(sorted(singles)))}]"


def _find_layout(words: Sequence[str]) -> str | None:
    """Returns the pattern of digits between fixed marks, as in a time or a date."""
    layouts = {re.sub("[0-9]", "0", word) for word in words}
    if len(layouts) > 1 or not re.search("[0-9]", words[0]):
        return None
    parts = []
    for column in zip(*words, strict=True):
        parts.append(f"[0-{max(column)}]" if column[0] in string.digits else escape(column[0]))
    return "".join(parts)


def _are_keywords(words: Sequence[str], token: Token, oracle: Oracle) -> bool:
    if len(words) > _MAX_KEYWORDS:
        return False
    anagram = token.text[1:] + token.text[0]
    return anagram not in words and bool(oracle.ask_edited({token: anagram}))
