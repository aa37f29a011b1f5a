"""Wrong: trusts IndexError to find the edges, but Python takes -1 for the last row or column."""

from __future__ import annotations

from collections import deque

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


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
            try:
                is_open = board[r][c] != "+" and not parent[r][c]
            except IndexError:
                continue
            if is_open:
                parent[r][c] = cell
                queue.append((r, c))

    path = [start] if parent[start[0]][start[1]] else []
    while path and path[-1] != goal:
        row, column = path[-1]
        r, c = parent[row][column]
        path.append((r % n, c % n))
    print(len(path))
    for row, column in path:
        print(row, column)


main()
