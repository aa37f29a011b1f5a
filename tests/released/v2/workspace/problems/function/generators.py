import json
from collections.abc import Iterator

from judge.generators import Rng, generator, one_of, size


@generator
def word(rng: Rng, length: int = size(0, 1000), is_mirrored: int = one_of(0, 1)) -> Iterator[str]:
    """An argument that the spec leaves out is drawn."""
    text = rng.string(length, "abAB")
    if is_mirrored:
        text = text[: (length + 1) // 2] + text[: length // 2][::-1]
    yield json.dumps([text])
