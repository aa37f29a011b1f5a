"""Finds the last of some values that is accepted."""

from collections.abc import Callable, Iterable

UP, DOWN = 1, -1
ABSURD_32, ABSURD_64 = 2_111_111_113, 9_111_111_111_111_111_113
"""Each is past the usual bounds of its integer type, and yet can be read as one."""

_ROUND = {
    *range(11),
    *(12, 15, 16, 18, 24, 25, 26, 40, 60, 99, 150, 250, 255, 360, 400, 999, 2500, 250_000),
    *(digit * 10**power for digit in (1, 2, 3, 5) for power in range(1, 7)),
    *(10**7, 10**8, 10**9, 2 * 10**9, 2**31 - 1, 10**10, 10**12, 10**15, 10**18),
}
USUAL_BOUNDS = sorted(_ROUND | {-value for value in _ROUND})


def find_limit(
    start: float, values: Iterable[int], direction: int, accepts: Callable[[int], bool]
) -> float:
    """Returns the farthest of the values beyond `start` that is accepted, or else `start`.

    It bisects, and so takes it that nothing is accepted beyond a value that is refused.
    """
    beyond = {value for value in values if (value - start) * direction > 0}
    left = sorted(beyond, reverse=direction == DOWN)
    while left:
        middle = len(left) // 2
        if accepts(left[middle]):
            start, left = left[middle], left[middle + 1 :]
        else:
            left = left[:middle]
    return start
