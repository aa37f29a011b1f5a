"""Pairs of words in the digits 0 and 1 that differ, and have the same polynomial hash."""

from functools import cache
from typing import NamedTuple

_MAX_THUE_MORSE = 1024
"""From this length on, the two words collide modulo 2^64 under any odd base."""
_MAX_LEVELS = 14
_SWAP = str.maketrans("01", "10")


class _Sum(NamedTuple):
    """Some powers of the base added, and others subtracted. They are named by their exponents."""

    value: int
    added: tuple[int, ...]
    subtracted: tuple[int, ...]


def make_thue_morse(length: int) -> str:
    word = "0"
    while len(word) < length:
        word += word.translate(_SWAP)
    return word[:length]


def make_thue_morse_pair(max_length: int) -> tuple[str, str]:
    word = make_thue_morse(1 << (min(max_length, _MAX_THUE_MORSE).bit_length() - 1))
    return word, word.translate(_SWAP)


@cache
def find_collision(base: int, modulus: int) -> tuple[str, str] | None:
    """The first digit has the lowest power. For a hash that gives it the highest, reverse both.

    This is the tree attack: the differences of neighbours among sorted sums shrink level by level,
    until one is 0.
    """
    for levels in range(1, _MAX_LEVELS + 1):
        powers = range(1 << levels)
        sums = sorted(_Sum(pow(base, power, modulus), (power,), ()) for power in powers)
        while len(sums) > 1 and sums[0].value:
            sums = sorted(map(_subtract, sums[1::2], sums[::2]))
        if not sums[0].value:
            return _spell(sums[0].added, len(powers)), _spell(sums[0].subtracted, len(powers))
    return None


def _subtract(larger: _Sum, smaller: _Sum) -> _Sum:
    added, subtracted = larger.added + smaller.subtracted, larger.subtracted + smaller.added
    return _Sum(larger.value - smaller.value, added, subtracted)


def _spell(ones: tuple[int, ...], length: int) -> str:
    digits = ["0"] * length
    for position in ones:
        digits[position] = "1"
    return "".join(digits)
