"""Wrong: a forbidden cell next to the knight blocks its jump, as in Chinese chess."""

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
            if 0 <= r < n and 0 <= c < n and board[r][c] != "+" and not parent[r][c]:
                if board[row + int(down / 2)][column + int(right / 2)] == "+":
                    continue
                parent[r][c] = cell
                queue.append((r, c))

    path = [start] if parent[start[0]][start[1]] else []
    while path and path[-1] != goal:
        row, column = path[-1]
        path.append(parent[row][column])
    print(len(path))
    for row, column in path:
        print(row, column)


main()
