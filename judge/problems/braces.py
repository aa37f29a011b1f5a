"""Expands generator lines: words with `{a,b}`, `{1..9}`, `{0..100..10}` and `{seed}` in them."""

import math
import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import product

from judge.generators.rng import seed_of
from judge.model import MAX_TESTS

MAX_CHARACTERS = 50_000_000
"""This limit is on all the lines that braces expand to, together."""
SEED = "{seed}"

Choices = Sequence[str] | range

_MAX_LINE_CHARACTERS = 100_000
_BRACES = re.compile(r"(\{[^{}]*\})")
_INTEGER = r"(-?[0-9]{1,30})(?:[eE]([0-9]{1,2}))?"
_RANGE = re.compile(rf"\{{{_INTEGER}\.\.{_INTEGER}(?:\.\.([1-9][0-9]{{0,30}}))?\}}")


def split(line: str) -> list[str]:
    """Splits a line into words. Like everything here, it raises ValueError for a bad line."""
    if len(line) > _MAX_LINE_CHARACTERS:  # shlex takes quadratic time over a long word
        raise ValueError(f"it is longer than the limit of {_MAX_LINE_CHARACTERS:,} characters")
    words = shlex.split(_BRACES.sub(lambda found: "".join(found[0].split()), line))
    for word in words:
        parse_pieces(word)
    return words


def parse_pieces(word: str) -> list[Choices]:
    """Returns what may stand at each place of the word. Plain text is a single choice."""
    parts = _BRACES.split(word)
    if any("{" in text or "}" in text for text in parts[::2]):
        raise ValueError(f"the braces in {word} do not pair up")
    return [_parse_brace(part) if index % 2 else [part] for index, part in enumerate(parts) if part]


def expand(words: Sequence[str], max_characters: int = MAX_CHARACTERS) -> Iterator[list[str]]:
    """Yields every combination, the last brace changing fastest."""
    parsed = [parse_pieces(word) for word in words]
    lines = math.prod(count(choices) for word in parsed for choices in word)
    if lines > MAX_TESTS:
        raise ValueError(f"the braces expand past the limit of {MAX_TESTS:,} tests")
    width = len(words) + sum(_mean_length(choices) for word in parsed for choices in word)
    if lines * width > max_characters:
        raise ValueError(f"the braces expand past the limit of {MAX_CHARACTERS:,} characters")
    spellings = [["".join(map(str, parts)) for parts in product(*word)] for word in parsed]
    return map(list, product(*spellings))


def fill_seed(words: Sequence[str]) -> list[str]:
    """Replaces `{seed}` with a number that depends on this line alone."""
    seed = str(seed_of(words))
    return [word.replace(SEED, seed) for word in words]


def count(choices: Choices) -> int:
    """Counts the choices. Unlike len(), it takes a range of any width."""
    return choices.index(choices[-1]) + 1 if isinstance(choices, range) else len(choices)


def _mean_length(choices: Choices) -> float:
    return sum(len(str(choice)) for choice in choices) / len(choices)


def _parse_brace(brace: str) -> Choices:
    if brace == SEED:
        return [brace]
    if found := _RANGE.fullmatch(brace):
        first = int(found[1]) * 10 ** int(found[2] or 0)
        last = int(found[3]) * 10 ** int(found[4] or 0)
        direction = 1 if first <= last else -1
        return range(first, last + direction, direction * int(found[5] or 1))
    if "," in brace and ".." not in brace:
        return brace[1:-1].split(",")
    raise ValueError(f"cannot read {brace}: write {{1,5,9}}, {{1..9}}, {{0..100..10}} or {SEED}")
