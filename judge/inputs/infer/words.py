"""Finds the pattern of a word: its alphabet and its length, or the few words that it can be."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from judge.inputs.grammar import Term
from judge.inputs.infer.oracle import Oracle
from judge.inputs.infer.parsing import Token, stretch
from judge.inputs.probe.limits import DOWN, UP, USUAL_BOUNDS, find_limit

_CLASSES = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_LENGTHS = [length for length in USUAL_BOUNDS if 1 <= length <= 10**6]
_ABSURD_LENGTH = 5_000_001
_MAX_KEYWORDS = 12


def find_pattern(tokens: Sequence[Token], length: Term | None, oracle: Oracle) -> str:
    """Given the `length` of the word, returns the pattern of one letter."""
    words = sorted({token.text for token in tokens})
    longest = max(tokens, key=lambda token: len(token.text))
    if length:
        return _find_alphabet(words, longest, oracle)

    def fits(size: int) -> bool:
        return not oracle.ask_edited({longest: stretch(longest.text, size)})

    minimum, maximum = min(map(len, words)), len(longest.text)
    if maximum > 1 and not fits(maximum + 1) and not fits(maximum - 1):
        if layout := _find_layout(words):
            return layout
        if _are_keywords(words, longest, oracle):
            return "|".join(map(re.escape, words))
    alphabet = _find_alphabet(words, longest, oracle)
    # If nothing bounds the length, only the known lengths are safe to use.
    if fits(maximum + 1) and not fits(_ABSURD_LENGTH):
        maximum = int(find_limit(maximum + 1, _LENGTHS, UP, fits))
    minimum = 1 if fits(1) else int(find_limit(minimum, _LENGTHS, DOWN, fits))
    return f"{alphabet}{{{minimum},{maximum}}}"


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
    return f"[{ranges}{re.escape(''.join(sorted(singles)))}]"


def _find_layout(words: Sequence[str]) -> str | None:
    """Returns the pattern of digits between fixed marks, as in a time or a date."""
    layouts = {re.sub("[0-9]", "0", word) for word in words}
    if len(layouts) > 1 or not re.search("[0-9]", words[0]):
        return None
    parts = []
    for column in zip(*words, strict=True):
        parts.append(f"[0-{max(column)}]" if column[0] in string.digits else re.escape(column[0]))
    return "".join(parts)


def _are_keywords(words: Sequence[str], token: Token, oracle: Oracle) -> bool:
    if len(words) > _MAX_KEYWORDS:
        return False
    anagram = token.text[1:] + token.text[0]
    return anagram not in words and bool(oracle.ask_edited({token: anagram}))
