"""Wrong: finds the right pair, but prints it instead of writing bcs.out."""

from __future__ import annotations

from itertools import permutations


def cells(rows: list[str]) -> set[tuple[int, int]]:
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"}


def covers(figure: set[tuple[int, int]], *pieces: set[tuple[int, int]]) -> bool:
    """Whether the pieces tile the figure, each in turn taking the first cell still uncovered."""
    uncovered = set(figure)
    for piece in pieces:
        if not uncovered:
            return False
        (row, column), (top, left) = min(uncovered), min(piece)
        placed = {(r - top + row, c - left + column) for r, c in piece}
        if not placed <= uncovered:
            return False
        uncovered -= placed
    return not uncovered


def main() -> None:
    with open("bcs.in") as file:
        n, k = map(int, file.readline().split())
        figure, *pieces = (cells([file.readline() for _ in range(n)]) for _ in range(k + 1))
    pair = next(
        sorted((i + 1, j + 1))
        for i, j in permutations(range(k), 2)
        if covers(figure, pieces[i], pieces[j])
    )
    print(*pair)


if __name__ == "__main__":
    main()
