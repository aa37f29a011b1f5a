"""Accepts any legal path, in either direction, that is as short as the jury's."""

from itertools import pairwise

from checkers import Reader, checker


@checker
def check(inp: Reader, out: Reader, ans: Reader) -> None:
    board = [inp.word() for _ in range(inp.int())]
    best = read_path(ans, board)
    found = read_path(out, board)
    if found == best:
        return
    if not best:
        ans.reject(f"the jury has no path, but the output has a legal one of {found} cells")
    if not found:
        out.reject(f"0 means no path, but there is one of {best} cells")
    if found < best:
        ans.reject(f"the jury's path has {best} cells, but the output has a legal one of {found}")
    out.reject(f"the path has {found} cells, but the shortest has {best}")


def read_path(stream: Reader, board: list[str]) -> int:
    """The number of cells on a legal path between the ends, or 0 for a claim that there is none."""
    n = len(board)
    length = stream.int(0, n * n, "the number of cells")
    if length == 0:
        return 0
    numbers = stream.ints(2 * length, 0, n - 1, "a coordinate")
    cells = list(zip(numbers[::2], numbers[1::2], strict=True))

    row, column = cells[0]
    if board[row][column] != "*":
        stream.reject(f"the path starts at {cells[0]}, which is not a *")
    for step, (before, cell) in enumerate(pairwise(cells), 1):
        row, column = cell
        if abs((row - before[0]) * (column - before[1])) != 2:
            stream.reject(f"{before} to {cell} is not a knight's move", 2 * step)
        if board[row][column] == "+":
            stream.reject(f"{cell} is forbidden", 2 * step)
    if board[row][column] != "*" or cells[-1] == cells[0]:
        stream.reject(f"the path stops at {cells[-1]}, which is not the other *", 2 * (length - 1))
    return length
