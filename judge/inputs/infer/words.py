"""Finds the pattern of a word: its alphabet and its length, or the few words that it can be."""

import re
import string
import sys
from collections import Counter
from collections.abc import Callable, Sequence

from judge.inputs.grammar import GrammarField, TextLimits, list_fields
from judge.inputs.infer.oracle import Oracle
from judge.inputs.infer.parsing import list_namesakes, stretch
from judge.inputs.infer.selection import GrammarFit
from judge.inputs.probe.limits import DOWN, UP, USUAL_BOUNDS, find_limit

_CLASSES = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_LENGTHS = [length for length in USUAL_BOUNDS if 1 <= length <= 10**6]
_ABSURD_LENGTH = 1_000_001
_MAX_KEYWORDS = 12
_MIN_BIG_DIGITS = 21
_READABLE_DIGITS = (sys.float_info.max_10_exp, sys.int_info.default_max_str_digits)
"""A validator that sets no bound still cannot read more into a double, or into Python's int."""

Accepts = Callable[[str], bool]
"""Tells whether the validator takes this text in the place of the longest known one."""


def find_words(fit: GrammarFit, field: GrammarField, oracle: Oracle) -> None:
    """The fields before this one must have their patterns already."""
    tokens = fit.list_tokens(field)
    longest = max(tokens, key=lambda token: len(token.text))
    words = sorted({word for token in tokens for word in token.text.split(" ")})
    changed = [longest, *(() if field.length else list_namesakes(longest))]

    def accepts(text: str) -> bool:
        return not oracle.ask_edited(dict.fromkeys(changed, text))

    if field.length:
        field.pattern = _find_alphabet([token.text for token in tokens], longest.text, accepts)
    elif field.is_text and "" not in words:
        field.pattern = _find_pattern(words, max(words, key=len), accepts)
        field.has_free_length = True
        field.text_limits = _find_text_limits([token.text for token in tokens], words, accepts)
    elif names := _find_names(fit, field):
        field.takes_from, field.pattern = names, names.pattern
    else:
        field.pattern = _find_pattern(sorted({one.text for one in tokens}), longest.text, accepts)


def find_big_integer(fit: GrammarFit, field: GrammarField, oracle: Oracle) -> bool:
    """Gives it a pattern if its bound is past 64 bits, as in n <= 10^100, and tells if it has."""
    tokens = fit.list_tokens(field)
    if field in fit.sizes or not fit.is_integer(field) or any(one.value < 0 for one in tokens):
        return False

    def fits(digits: int) -> bool:
        return not oracle.ask_edited({tokens[0]: "9" * digits})

    most = _find_most(_MIN_BIG_DIGITS - 1, fits)
    if most < _MIN_BIG_DIGITS or any(fits(one) and not fits(one + 1) for one in _READABLE_DIGITS):
        return False
    zero = "0|" if any(token.value == 0 for token in tokens) else ""
    field.pattern = f"{zero}[1-9][0-9]{{0,{most - 1}}}"
    return True


def _find_text_limits(texts: list[str], words: list[str], accepts: Accepts) -> TextLimits:
    """Short words reach a limit on their number first, and long ones a limit on letters."""
    short, long = min(words, key=len), max(words, key=len)
    known_words = max(text.count(" ") + 1 for text in texts)
    most = _find_most(known_words, lambda count: accepts(" ".join([short] * count)))
    if accepts(" ".join([long] * most)):
        return TextLimits(most, None)

    def fits(length: int) -> bool:
        return accepts(stretch(f"{long} ", length - 1) + long[0])

    return TextLimits(most, _find_most(max(map(len, texts)), fits))


def _find_names(fit: GrammarFit, field: GrammarField) -> GrammarField | None:
    """Returns an earlier list of distinct words, if this field only ever repeats those."""
    fields = list_fields(fit.grammar)
    for earlier in fields[: fields.index(field)]:
        if not earlier.pattern or earlier.length or earlier.takes_from or earlier.is_text:
            continue
        listed, used = (
            [(token.example, token.text) for token in fit.list_tokens(one)]
            for one in (earlier, field)
        )
        if len(set(listed)) == len(listed) > len(fit.examples) and set(used) <= set(listed):
            return earlier
    return None


def _find_pattern(words: Sequence[str], longest: str, accepts: Accepts) -> str:
    def fits(size: int) -> bool:
        return accepts(longest[0] + stretch(longest[1:] or longest, size - 1))

    minimum, maximum = min(map(len, words)), max(map(len, words))
    if maximum > 1 and not fits(maximum + 1) and not fits(maximum - 1):
        if layout := _find_layout(words):
            return layout
        if _are_keywords(words, longest, accepts):
            return "|".join(map(re.escape, words))
    maximum = _find_most(maximum, fits)
    minimum = 1 if fits(1) else int(find_limit(minimum, _LENGTHS, DOWN, fits))
    heads, tails = {word[0] for word in words}, [word[1:] for word in words]
    has_marked_head = all(tails) and not any(map(str.islower, heads)) and "".join(tails).islower()
    if has_marked_head and heads.isdisjoint("".join(tails)):  # such as a capital, or a sign
        head = _find_alphabet([*heads], longest[0], lambda text: accepts(text + longest[1:]))
        tail = _find_alphabet(tails, longest[1:], lambda text: accepts(longest[0] + text))
        return f"{head}{tail}{{{minimum - 1},{maximum - 1}}}"
    return f"{_find_alphabet(words, longest, accepts)}{{{minimum},{maximum}}}"


def _find_most(known: int, fits: Callable[[int], bool]) -> int:
    """If nothing bounds a length, only the known lengths are safe to use."""
    if fits(known + 1) and not fits(_ABSURD_LENGTH):
        return int(find_limit(known + 1, _LENGTHS, UP, fits))
    return known


def _find_alphabet(words: Sequence[str], word: str, accepts: Accepts) -> str:
    """Widens the known characters to a whole class, if the validator takes both its unseen ends."""
    seen = Counter("".join(words))
    position = word.rindex(max(word, key=lambda character: seen[character]))

    def fits(character: str) -> bool:
        return accepts(word[:position] + character + word[position + 1 :])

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


def _are_keywords(words: Sequence[str], word: str, accepts: Accepts) -> bool:
    if len(words) > _MAX_KEYWORDS:
        return False
    anagram = word[1:] + word[0]
    return anagram not in words and not accepts(anagram)
