"""Each generator cuts a figure in two, and hides the halves among decoys.

`place` says where the decoys stand in relation to the true pair. A solver who accepts too much
prints its first match or its last, so each family of decoys is tried in each place.
"""

from collections.abc import Iterator, Sequence

from bcs_shapes import Shape, placements, rebuilds, shifted
from bcs_tricks import FAMILIES, Cut, Trick, grid, overlapping_with_hole, spilling_with_hole

from judge.generators import Rng, between, generator, one_of, size

N = size(3, 8)
K = size(3, 10)
PLACE = one_of("before", "after", "between", "anywhere")
FAMILY = one_of(*FAMILIES)
CORNER = one_of("top_left", "top_right", "bottom_left", "bottom_right")
ORDER = one_of("first", "second")
HOLES = between(0, 4)
CHIP = between(2, 32)

Lines = Iterator[object]


@generator
def decoys(rng: Rng, family: str = FAMILY, place: str = PLACE, n: int = N, k: int = K) -> Lines:
    """Every other piece is a near miss that passes if one rule is bent."""
    while True:
        a = random_shape(rng, n)
        b = random_shape(rng, n) - a
        if b and (others := forged(rng, n, a, b, FAMILIES[family], k - 2)):
            return hidden(rng, n, a, b, others, place)


@generator
def twice(rng: Rng, place: str = PLACE, n: int = N, k: int = K) -> Lines:
    """Two copies of one decoy would rebuild the figure, but there is only one."""
    while True:
        half, copy = two_copies(rng, n)
        a, b = split(rng, half | copy, rng.int(1, len(half)))
        if not is_decoy(n, half, a | b, [a, b]):
            continue
        others = forged(rng, n, a, b, [near_miss], k - 3, beside=[half])
        if others is not None:
            return hidden(rng, n, a, b, rng.shuffled([half, *others]), place)


@generator
def twins(rng: Rng, place: str = PLACE, n: int = N, k: int = K) -> Lines:
    """The true pieces have the same shape, so a table from shape to number loses one."""
    while True:
        a, b = two_copies(rng, n)
        if others := forged(rng, n, a, b, [near_miss], k - 2):
            return hidden(rng, n, a, b, others, place)


@generator
def far(rng: Rng, to: str = CORNER, lone: str = ORDER, n: int = N, k: int = K) -> Lines:
    """A lone cell must cross the whole grid to a corner, which its partner starts out in."""
    bottom, right = to.startswith("bottom"), to.endswith("right")
    cell = frozenset({(bottom * (n - 1), right * (n - 1))})
    while True:
        partner = random_shape(rng, n) - cell
        figure = partner | cell
        if not partner or placements(figure, partner) != [partner]:
            continue  # a shorter shift would do
        if others := forged(rng, n, cell, partner, [near_miss], k - 2):
            break
    pair = [cornered(n, cell, not bottom, not right), cornered(n, partner, bottom, right)]
    if lone == "second":
        pair.reverse()
    others = [anywhere(rng, n, piece) for piece in others]
    return drawn(n, figure, arranged(rng, pair, others, "anywhere"))


@generator
def dense(
    rng: Rng, holes: int = HOLES, chip: int = CHIP, place: str = PLACE, n: int = N, k: int = K
) -> Lines:
    """A full grid but for a few holes. One true piece has `chip` cells, or all but two."""
    tricks = [*FAMILIES["corner"], overlapping_with_hole]
    while True:
        figure, _ = split(rng, grid(n), n * n - holes)
        a, b = split(rng, figure, min(chip, len(figure) - 2))
        if others := forged(rng, n, a, b, tricks, k - 2):
            return hidden(rng, n, a, b, others, place)


@generator
def specks(rng: Rng, place: str = PLACE, n: int = N, k: int = K) -> Lines:
    """The smallest figure, of two cells, and among the decoys the largest piece."""
    a, b = (frozenset({cell}) for cell in rng.sample(sorted(grid(n)), 2))
    others = [grid(n), *(split(rng, grid(n), 2)[0] for _ in range(k - 3))]
    return hidden(rng, n, a, b, rng.shuffled(others), place)


def near_miss(cut: Cut) -> list[Shape]:
    """Filler that keeps the count of cells where it can, so that counting finds no answer."""
    if len(cut.kept) == len(cut.missing) == 1:
        return [cut.figure]
    return overlapping_with_hole(cut) + spilling_with_hole(cut)


def random_shape(rng: Rng, n: int) -> Shape:
    """Some of the cells of a random rectangle, which is more often large than small."""
    height, width = (max(rng.ints(2, 1, n)) for _ in range(2))
    box = anywhere(rng, n, frozenset((r, c) for r in range(height) for c in range(width)))
    return split(rng, box, rng.int(1, len(box)))[0]


def two_copies(rng: Rng, n: int) -> tuple[Shape, Shape]:
    """A shape of several cells, and a shift of it that does not overlap it."""
    while True:
        shape = random_shape(rng, n)
        down, right = rng.int(0, n - 1), rng.int(1 - n, n - 1)
        copy = shifted(shape, down, right) & (grid(n) - shape)
        if len(copy) > 1:
            return shifted(copy, -down, -right), copy


def split(rng: Rng, shape: Shape, count: int) -> tuple[Shape, Shape]:
    """`count` random cells of the shape, and the rest."""
    part = frozenset(rng.sample(sorted(shape), count))
    return part, shape - part


def forged(
    rng: Rng,
    n: int,
    a: Shape,
    b: Shape,
    tricks: Sequence[Trick],
    count: int,
    beside: Sequence[Shape] = (),
) -> list[Shape] | None:
    """`count` decoys, or None if a trick works on neither half.

    The tricks take turns: a round of them on one half, then a round on the other.
    """
    tricks = rng.shuffled(tricks)
    cuts = [Cut(n, a, b), Cut(n, b, a)]
    found: list[Shape] = []
    for slot in range(count):
        if slot % len(tricks) == 0:
            cuts.reverse()
        trick = tricks[slot % len(tricks)]
        pieces = [a, b, *beside, *found]
        candidates = (piece for cut in cuts for piece in rotated(rng, trick(cut)))
        decoy = next((piece for piece in candidates if is_decoy(n, piece, a | b, pieces)), None)
        if decoy is None:
            return None
        found.append(decoy)
    return found


def rotated(rng: Rng, shapes: list[Shape]) -> list[Shape]:
    """The shapes from a random one onwards: one draw, where shuffling would take hundreds."""
    start = rng.int(0, len(shapes))
    return shapes[start:] + shapes[:start]


def is_decoy(n: int, piece: Shape, figure: Shape, pieces: list[Shape]) -> bool:
    """Whether the piece can be drawn on the grid, and makes no second right pair."""
    if not piece or not cornered(n, piece) <= grid(n):
        return False
    return not any(rebuilds(figure, piece, other) for other in pieces)


def cornered(n: int, shape: Shape, bottom: bool = False, right: bool = False) -> Shape:
    """The shape pushed into a corner of the grid, by default the top left."""
    rows, columns = zip(*shape, strict=True)
    down = n - 1 - max(rows) if bottom else -min(rows)
    across = n - 1 - max(columns) if right else -min(columns)
    return shifted(shape, down, across)


def anywhere(rng: Rng, n: int, shape: Shape) -> Shape:
    shape = cornered(n, shape)
    rows, columns = zip(*shape, strict=True)
    return shifted(shape, rng.int(0, n - 1 - max(rows)), rng.int(0, n - 1 - max(columns)))


def hidden(rng: Rng, n: int, a: Shape, b: Shape, others: list[Shape], place: str) -> Lines:
    """The test whose figure is `a` and `b`, with every piece drawn at a random position."""
    pieces = arranged(rng, rng.shuffled([a, b]), others, place)
    return drawn(n, a | b, [anywhere(rng, n, piece) for piece in pieces])


def arranged(rng: Rng, pair: list[Shape], others: list[Shape], place: str) -> list[Shape]:
    count = len(others)
    gaps = {"before": [count, count], "after": [0, 0], "between": [0, count]}
    i, j = gaps.get(place) or sorted(rng.ints(2, 0, count))
    return [*others[:i], pair[0], *others[i:j], pair[1], *others[j:]]


def drawn(n: int, figure: Shape, pieces: list[Shape]) -> Lines:
    yield n, len(pieces)
    for shape in (figure, *pieces):
        for r in range(n):
            yield "".join("#" if (r, c) in shape else "." for c in range(n))
