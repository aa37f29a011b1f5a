from collections.abc import Iterator

from judge.generators import Rng, generator, size


@generator
def values(rng: Rng, half: int = size(0, 49_999)) -> Iterator[object]:
    """Each yield is a line. An argument that the spec leaves out is drawn."""
    ends = [0, 10**9] if half else []
    yield 2 * half + 1
    yield rng.shuffled(ends + rng.ints(2 * half + 1 - len(ends), 0, 10**9))
