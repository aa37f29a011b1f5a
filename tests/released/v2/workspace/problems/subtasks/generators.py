from collections.abc import Iterator

from judge.generators import Rng, generator, one_of, size


@generator
def values(
    rng: Rng, n: int = size(1, 100_000), top: int = one_of(0, 1, 5, 10**9)
) -> Iterator[object]:
    """Each yield is a line. An argument that the spec leaves out is drawn."""
    yield n
    yield rng.shuffled([top, *rng.ints(n - 1, 0, top)])
