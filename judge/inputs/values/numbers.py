"""Lists of integers in the shapes that break solutions."""

import math
from collections.abc import Callable
from itertools import cycle, islice, pairwise
from random import Random

from judge.inputs.values.arithmetic import generate_powers, generate_primes, generate_squares

UNBOUNDED = 1000
"""Where a format states no bound, values keep within this."""

_BUCKET_COUNTS = (
    13,
    29,
    59,
    127,
    257,
    541,
    1109,
    2357,
    5087,
    10273,
    20753,
    42043,
    85229,
    172933,
    351061,
)
"""The sizes through which an `unordered_map` grows in libstdc++."""
_DICT_MASK = (1 << 17) - 1
_DICT_KEYS = 43_000
"""With this many keys, a Python `dict` is just short of growing again."""
_MAX_DECK = 2_000_000


def generate_uniform(rng: Random, count: int, low: int, high: int) -> list[int]:
    if high - low < 1 << 50:  # `choices` is the fastest, but takes only 53 bits at a time
        return rng.choices(range(low, high + 1), k=count)
    return [rng.randint(low, high) for _ in range(count)]


def generate_distinct(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Returns fewer if the range is too narrow."""
    if high - low < 1 << 62:
        return rng.sample(range(low, high + 1), min(count, high - low + 1))
    return list(dict.fromkeys(generate_uniform(rng, count, low, high)))


def generate_single(rng: Random, low: int, high: int, size: int) -> int:
    """Faults gather at the ends of a range, near 0, and where values are few enough to repeat."""
    plain = clamp(0, low, high)
    near = rng.randint(-size, 2 * size) if low < 0 else rng.randint(0, 2 * size)
    sign = rng.choice((1, -1) if low < 0 else (1,))
    bits = rng.randint(1, (high - low).bit_length() + 1)
    of_any_magnitude = sign * rng.getrandbits(bits)
    choices = (
        low,
        high,
        high - rng.randint(1, 2),
        plain + near,
        plain + near,
        plain + rng.randint(0, 2),
        plain + of_any_magnitude,
        rng.randint(low, high),
    )
    return clamp(rng.choice(choices), low, high)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def _generate_sorted(rng: Random, count: int, low: int, high: int) -> list[int]:
    generate = (
        generate_distinct if high - low >= count - 1 and rng.random() < 0.7 else generate_uniform
    )
    return sorted(generate(rng, count, low, high))


def _generate_hill(rng: Random, count: int, low: int, high: int) -> list[int]:
    """It defeats a quicksort that takes the middle item."""
    values = _generate_sorted(rng, count, low, high)
    return values[::2] + values[1::2][::-1]


def _generate_anti_quicksort(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Musser's order, which defeats a quicksort that takes the median of three items."""
    values, half = _generate_sorted(rng, count, low, high), count // 4 * 2
    first_half = (rank + half - 1 if rank % 2 else rank for rank in range(half))
    ranks = [*first_half, *range(1, 2 * half, 2), *range(2 * half, count)]
    return [values[rank] for rank in ranks]


def _generate_nearly_equal(rng: Random, count: int, low: int, high: int) -> list[int]:
    values = [rng.choice((low, high, rng.randint(low, high)))] * count
    for place in choose_odd_places(rng, count):
        values[place] = generate_single(rng, low, high, count)
    return values


def choose_odd_places(rng: Random, count: int) -> list[int]:
    """Returns where a few items of a sequence are to differ from all the rest."""
    return [rng.randint(count // 3, 2 * count // 3) for _ in range(rng.choice((1, 1, 2, 3)))]


def _generate_periodic(rng: Random, count: int, low: int, high: int) -> list[int]:
    period = generate_uniform(rng, choose_period(rng, count), low, high)
    return list(islice(cycle(period), count))


def choose_period(rng: Random, count: int) -> int:
    return rng.randint(2, max(2, math.isqrt(count)))


def _generate_few(rng: Random, count: int, low: int, high: int) -> list[int]:
    return rng.choices(generate_uniform(rng, rng.randint(2, 3), low, high), k=count)


def _generate_ends(rng: Random, count: int, low: int, high: int) -> list[int]:
    ends = [low, high, low, high, min(low + 1, high), max(high - 1, low), clamp(0, low, high)]
    return rng.choices(ends[: rng.choice((2, len(ends)))], k=count)


def _generate_balanced(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Returns every value `count` times, for a table whose rows share them out evenly."""
    if (width := high - low + 1) > 2 * count or width * count > _MAX_DECK:
        return generate_distinct(rng, count, low, high)
    values = list(range(low, high + 1))
    turn = rng.choice((0, 1, width - 1, rng.randrange(width)))
    order = values[turn:] + values[:turn]
    deck = rng.choice((order * count, [value for value in order for _ in range(count)]))
    for _ in range(rng.choice((0, 1, 2, 3, width, len(deck), len(deck)))):
        first, second = rng.randrange(len(deck)), rng.randrange(len(deck))
        deck[first], deck[second] = deck[second], deck[first]
    return deck


def _generate_same_sum(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Returns runs of every value. Two have repeats, and yet the same sum as the others."""
    if not 4 <= (width := high - low + 1) <= 2 * count:
        return generate_distinct(rng, count, low, high)
    runs = [list(range(low, high + 1)) for _ in range(width if width * width <= _MAX_DECK else 2)]
    at = rng.choice(range(-low % 4, width - 3, 4) or [0])  # there the xor is the same too
    first, second = runs[:2]
    first[at + 1 : at + 3] = first[at], first[at + 3]
    second[at], second[at + 3] = second[at + 1 : at + 3]
    return [value for run in runs for value in rng.sample(run, width)]


def _generate_multiples(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Returns enough multiples of a hash table's size that it grows to just that size."""
    step = 1 << rng.randint(1, 16)
    for smaller, buckets in pairwise(_BUCKET_COUNTS):
        if min(count, (high - max(low, 0)) // buckets) > smaller:
            step = buckets
    first = (max(low, 1) + step - 1) // step * step
    multiples = range(first, high + 1, step)[:step]
    return list(islice(cycle(multiples or [high]), count))


def _generate_dict_chain(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Fills the slots that a Python `dict` tries for the key 1, and then keeps asking for that."""
    if low > 1 or high <= _DICT_MASK + 1:
        return _generate_multiples(rng, count, low, high)
    keys, slot = [_DICT_MASK + 2], 1
    while len(keys) < min(_DICT_KEYS, count // 2):
        slot = (5 * slot + 1) & _DICT_MASK
        keys.append(max(slot, low))
    return (keys + [1] * count)[:count]


ARRANGEMENTS: dict[str, Callable[[Random, int, int, int], list[int]]] = {
    "random": generate_uniform,
    "distinct": generate_distinct,
    "equal": lambda rng, count, low, high: [rng.randint(low, high)] * count,
    "highest": lambda rng, count, low, high: [high] * count,
    "lowest": lambda rng, count, low, high: [low] * count,
    "sorted": _generate_sorted,
    "reversed": lambda rng, count, low, high: _generate_sorted(rng, count, low, high)[::-1],
    "hill": _generate_hill,
    "few": _generate_few,
    "ends": _generate_ends,
    "balanced": _generate_balanced,
    "same-sum": _generate_same_sum,
    "multiples": _generate_multiples,
    "dict-chain": _generate_dict_chain,
    "anti-quicksort": _generate_anti_quicksort,
    "nearly-equal": _generate_nearly_equal,
    "periodic": _generate_periodic,
    "squares": generate_squares,
    "powers": generate_powers,
    "primes": generate_primes,
}
"""Each takes a count and two bounds. It may give more values than that, or fewer."""
