"""Breadth-first search from one end, then a walk back from the other.

The board is one flat list with a forbidden margin, so that a move is an addition and
needs no bounds check. That is what makes a million cells affordable in Python.
"""

from __future__ import annotations

MARGIN = 2


def shortest_path(board: str, width: int) -> list[int]:
    """Indices into `board` from its first * to its second, or none if there is no path."""
    start, goal = board.index("*"), board.rindex("*")
    downward = [width - 2, width + 2, 2 * width - 1, 2 * width + 1]
    jumps = downward + [-jump for jump in downward]

    # The jump that reached each cell: None while it is open, 0 if no jump may land there.
    reached_by = [0 if character == "+" else None for character in board]
    reached_by[goal] = 0
    wave = [goal]
    while wave:
        following = []
        # The same work either way: starting a loop is slow, so the longer one goes inside.
        if len(wave) < len(jumps):
            for cell in wave:
                for jump in jumps:
                    if reached_by[cell + jump] is None:
                        reached_by[cell + jump] = jump
                        following.append(cell + jump)
        else:
            for jump in jumps:
                for cell in wave:
                    if reached_by[cell + jump] is None:
                        reached_by[cell + jump] = jump
                        following.append(cell + jump)
        wave = following

    if reached_by[start] is None:
        return []
    path = [start]
    while path[-1] != goal:
        path.append(path[-1] - reached_by[path[-1]])
    return path


def main() -> None:
    n = int(input())
    width = n + MARGIN  # the margin after one row is also the margin before the next
    rows = [input().strip().ljust(width, "+") for _ in range(n)]
    below = "+" * (MARGIN * width)  # and above, since negative indices count from the end
    path = shortest_path("".join(rows) + below, width)
    digits = [str(number) for number in range(n)]
    print(len(path))
    print("".join([f"{digits[cell // width]} {digits[cell % width]}\n" for cell in path]), end="")


if __name__ == "__main__":
    main()
