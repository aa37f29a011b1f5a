"""Shapes as sets of (row, column) cells, and the rule for putting two of them together."""

from collections.abc import Iterable

Cell = tuple[int, int]
Shape = frozenset[Cell]


def from_rows(rows: Iterable[str]) -> Shape:
    return frozenset((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#")


def shifted(shape: Shape, down: int, right: int) -> Shape:
    return frozenset((r + down, c + right) for r, c in shape)


def anchored(piece: Shape, cell: Cell) -> Shape:
    """The piece, shifted so that its first cell in reading order lies on `cell`."""
    row, column = min(piece)
    return shifted(piece, cell[0] - row, cell[1] - column)


def alike(a: Shape, b: Shape) -> bool:
    """Whether one is a shift of the other."""
    return len(a) == len(b) and anchored(a, min(b)) == b


def placements(figure: Shape, piece: Shape) -> list[Shape]:
    """The shifts of the piece that lie on the figure, and therefore inside the grid."""
    return [placed for cell in figure if (placed := anchored(piece, cell)) <= figure]


def rebuilds(figure: Shape, a: Shape, b: Shape) -> bool:
    if len(a) + len(b) != len(figure):
        return False
    return any(alike(b, figure - placed) for placed in placements(figure, a))
