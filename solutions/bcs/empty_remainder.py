"""Crashes: when a piece is the whole figure, it takes the minimum of no remaining cells."""

from __future__ import annotations

from itertools import combinations, product


def cells(rows: list[str]) -> set[tuple[int, int]]:
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"}


def placements(
    n: int, figure: set[tuple[int, int]], piece: set[tuple[int, int]]
) -> list[set[tuple[int, int]]]:
    shifts = product(range(1 - n, n), repeat=2)
    moved = ({(r + down, c + right) for r, c in piece} for down, right in shifts)
    return [placed for placed in moved if placed <= figure]


def normalised(shape: set[tuple[int, int]]) -> set[tuple[int, int]]:
    top, left = min(shape)
    return {(r - top, c - left) for r, c in shape}


def main() -> None:
    with open("bcs.in") as file:
        n, k = map(int, file.readline().split())
        figure, *pieces = (cells([file.readline() for _ in range(n)]) for _ in range(k + 1))
    for i, j in combinations(range(k), 2):
        for placed in placements(n, figure, pieces[i]):
            if normalised(figure - placed) == normalised(pieces[j]):
                pair = (i + 1, j + 1)
    with open("bcs.out", "w") as file:
        print(*pair, file=file)


if __name__ == "__main__":
    main()
