"""Decoys: pieces that complete the figure only for a solver who bends a rule.

A trick is given the figure cut in two, and lists what might pass for the `missing` half beside
the `kept` one. The generators drop those that are too big for the grid, or that really do fit.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from bcs_shapes import Cell, Shape, anchored, shifted

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


@dataclass(frozen=True)
class Cut:
    n: int
    kept: Shape
    missing: Shape

    @property
    def figure(self) -> Shape:
        return self.kept | self.missing


Trick = Callable[[Cut], list[Shape]]


@cache
def grid(n: int) -> Shape:
    return frozenset(product(range(n), repeat=2))


def overhanging(down: int, right: int) -> Trick:
    """One more cell, which falls off this side of the grid."""

    def trick(cut: Cut) -> list[Shape]:
        beyond = shifted(grid(cut.n), down, right) - grid(cut.n)
        return [cut.missing | {cell} for cell in sorted(beyond)]

    return trick


def displaced(cut: Cut, axis: int, lines: Iterable[int], down: int, right: int) -> list[Shape]:
    """For each line across the axis: the missing half, with its cells before that line shifted."""
    parts = [frozenset(x for x in cut.missing if x[axis] < line) for line in lines]
    return [shifted(part, down, right) | (cut.missing - part) for part in parts]


def wrapped(cut: Cut, axis: int, down: int, right: int) -> list[Shape]:
    """Only the first line or the last wraps round, so a bound that is off by one is fooled too."""
    return displaced(cut, axis, (1, cut.n - 1), down, right)


def wrapped_as_bits(cut: Cut) -> list[Shape]:
    """In a bitmask, a cell that leaves a row on the right enters the next on the left."""
    return wrapped(cut, 1, -1, cut.n)


def wrapped_sideways(cut: Cut) -> list[Shape]:
    """Columns taken modulo n, as Python takes a negative index."""
    return wrapped(cut, 1, 0, cut.n)


def wrapped_upwards(cut: Cut) -> list[Shape]:
    return wrapped(cut, 0, cut.n, 0)


def overlapping(cut: Cut) -> list[Shape]:
    return [cut.missing | {cell} for cell in sorted(cut.kept)]


def whole_figure(cut: Cut) -> list[Shape]:
    """Needs no partner, and leaves no cells for one."""
    return [cut.figure]


def cancelling(cut: Cut) -> list[Shape]:
    """Right under XOR: the kept half lies partly off the figure, where the decoy erases it."""
    cells = grid(cut.n)
    places = [anchored(cut.kept, cell) for cell in sorted(cells)]
    return [cut.figure ^ place for place in places if place <= cells and not place <= cut.figure]


def one_cell_moved(cut: Cut, targets: Shape) -> list[Shape]:
    return [cut.missing ^ {old, new} for old in sorted(cut.missing) for new in sorted(targets)]


def overlapping_with_hole(cut: Cut) -> list[Shape]:
    """Both pieces lie on the figure, and their cells add up."""
    return one_cell_moved(cut, cut.kept)


def spilling_with_hole(cut: Cut) -> list[Shape]:
    """The pieces do not overlap, and their cells add up."""
    return one_cell_moved(cut, grid(cut.n) - cut.figure)


def spilling(cut: Cut) -> list[Shape]:
    return [cut.missing | {cell} for cell in sorted(grid(cut.n) - cut.figure)]


def with_hole(cut: Cut) -> list[Shape]:
    return [cut.missing - {cell} for cell in sorted(cut.missing)]


def wrong_corner(bottom: int, right: int) -> Trick:
    """Wrong only where a loop that stops short, or a narrow mask, does not look."""
    return lambda cut: [cut.missing ^ {(bottom * (cut.n - 1), right * (cut.n - 1))}]


def mapped(move: Callable[[int, int], Cell]) -> Trick:
    return lambda cut: [frozenset(move(r, c) for r, c in cut.missing)]


def components(shape: Shape) -> Iterator[Shape]:
    while shape:
        part, grown = Shape(), frozenset({min(shape)})
        while grown != part:
            part = grown
            grown = shape & part.union(*(shifted(part, *step) for step in STEPS))
        yield part
        shape -= part


def part_moved(cut: Cut) -> list[Shape]:
    """The same connected parts, one of them a step away."""
    parts = list(components(cut.missing))
    moved = [(cut.missing - part) | shifted(part, *step) for part in parts for step in STEPS]
    return [piece for piece in moved if has_parts(piece, len(parts), len(cut.missing))]


def has_parts(piece: Shape, parts: int, cells: int) -> bool:
    return len(piece) == cells and len(list(components(piece))) == parts


def row_slid(cut: Cut) -> list[Shape]:
    """The same to a solver who trims each row by itself."""
    rows = [frozenset(cell for cell in cut.missing if cell[0] == r) for r in range(cut.n)]
    return [(cut.missing - row) | shifted(row, 0, step) for row in rows for step in (-1, 1)]


def blank_row_added(cut: Cut) -> list[Shape]:
    """The same to a solver who trims every blank row, not just the outer ones."""
    return displaced(cut, 0, range(1, cut.n), -1, 0)


def blank_column_added(cut: Cut) -> list[Shape]:
    return displaced(cut, 1, range(1, cut.n), 0, -1)


# At most four to a family, so that ten pieces have room for each trick on both halves.
FAMILIES: dict[str, list[Trick]] = {
    "off_grid": [overhanging(*step) for step in STEPS],
    "wrapped": [wrapped_as_bits, wrapped_sideways, wrapped_upwards],
    "overlap": [overlapping, whole_figure, cancelling, overlapping_with_hole],
    "inexact": [spilling, with_hole, spilling_with_hole],
    "corner": [wrong_corner(bottom, right) for bottom in (0, 1) for right in (0, 1)],
    "turned": [
        mapped(lambda r, c: (c, -r)),
        mapped(lambda r, c: (-r, -c)),
        mapped(lambda r, c: (-c, r)),
    ],
    "flipped": [
        mapped(lambda r, c: (r, -c)),
        mapped(lambda r, c: (-r, c)),
        mapped(lambda r, c: (c, r)),
        mapped(lambda r, c: (-c, -r)),
    ],
    "loose": [part_moved, row_slid, blank_row_added, blank_column_added],
}
