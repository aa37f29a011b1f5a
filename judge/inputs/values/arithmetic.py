"""Integers at which roots, logarithms and factoring go wrong or take longest."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
"""With these, the Miller-Rabin test is exact up to 10^23."""
_MAX_DIFFERENT = 2000
_MAX_PRIMES = 100


def generate_squares(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Most are near the top, where a floating-point root is least exact."""
    top = math.isqrt(max(0, high))
    roots = (
        rng.choice((top, rng.randint(top // 2, top), rng.randint(top // 2, top), _draw(rng, top)))
        for _ in range(min(count, _MAX_DIFFERENT))
    )
    return _choose_beside(rng, [root * root for root in roots], count, low, high)


def generate_powers(rng: Random, count: int, low: int, high: int) -> list[int]:
    powers = [1 << exponent for exponent in range(max(1, high).bit_length() + 1)]
    return _choose_beside(rng, powers + powers[-4:] * (len(powers) // 4), count, low, high)


def generate_primes(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The largest primes, or else the products of two that are about equal."""
    pool = list(islice(_list_primes_down_from(high), min(count + 2, _MAX_PRIMES)))
    if rng.random() < 0.3:
        factors = list(islice(_list_primes_down_from(math.isqrt(max(0, high))), 4))
        pool = [first * second for first in factors for second in factors]
    return rng.choices([value for value in pool if value >= low] or [high], k=count)


def is_prime(number: int) -> bool:
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos

    def passes(witness: int) -> bool:
        first = pow(witness, odd, number)
        squares = (pow(first, 1 << turn, number) for turn in range(twos))
        return first == 1 or number - 1 in squares

    return all(map(passes, _WITNESSES))


def _list_primes_down_from(top: int) -> Iterator[int]:
    return filter(is_prime, range(min(top, 10**23), 1, -1))


def _draw(rng: Random, top: int) -> int:
    """Each magnitude is as likely as any other."""
    return min(top, rng.getrandbits(rng.randint(1, top.bit_length() + 1)))


def _choose_beside(rng: Random, centres: list[int], count: int, low: int, high: int) -> list[int]:
    near = (centre + step for centre in centres for step in (-1, -1, 0, 1))
    return rng.choices([value for value in near if low <= value <= high] or [high], k=count)
