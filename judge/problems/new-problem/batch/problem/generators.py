from collections.abc import Iterator

from judge.generators import Rng, generator, size


@generator
def number(rng: Rng, n: int = size(2, 10**9)) -> Iterator[object]:
    """Each yield is a line. An argument that the spec leaves out is drawn."""
    yield n
