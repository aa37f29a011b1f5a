from collections.abc import Iterator

from judge.generators import Rng, generator, size


@generator
def secret(rng: Rng, n: int = size(1, 1000), x: int = 0) -> Iterator[object]:
    """Each yield is a line. Without x, it is random."""
    yield n, x or rng.int(1, n)
