"""Wrong: rebuilds the path by recursion, which Python stops at a depth of 1000."""

from __future__ import annotations

from collections import deque

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def trace(parent: list[list], cell: tuple[int, int]) -> list[tuple[int, int]]:
    before = parent[cell[0]][cell[1]]
    path = [] if before == cell else trace(parent, before)
    path.append(cell)
    return path


def main() -> None:
    n = int(input())
    board = [input() for _ in range(n)]
    start, goal = [(r, c) for r in range(n) for c in range(n) if board[r][c] == "*"]
    parent = [[None] * n for _ in range(n)]
    parent[goal[0]][goal[1]] = goal
    queue = deque([goal])
    while queue:
        row, column = cell = queue.popleft()
        for down, right in MOVES:
            r, c = row + down, column + right
            if 0 <= r < n and 0 <= c < n and board[r][c] != "+" and not parent[r][c]:
                parent[r][c] = cell
                queue.append((r, c))

    path = trace(parent, start) if parent[start[0]][start[1]] else []
    print(len(path))
    for row, column in path:
        print(row, column)


main()
