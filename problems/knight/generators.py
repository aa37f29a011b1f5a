"""Boards for the knight. A cell is (row, column)."""

from collections.abc import Iterator
from itertools import cycle, islice, product

from judge.generators import Rng, between, generator, one_of, size

Cell = tuple[int, int]
Board = list[list[str]]
Lines = Iterator[object]

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

# These keep the largest boards quick to make and their recorded draws few.
MOST_DRAWN_CELLS = 100_003  # a prime, so that repeats do not line up in columns
MOST_STEPS = 50_000


@generator
def placed(rng: Rng, n: int, ends: str, forbid: str = "", fill: str = ".") -> Lines:
    """Cells are written row:column and joined by slashes."""
    board = filled(n, fill)
    for row, column in parse_cells(forbid):
        board[row][column] = "+"
    yield from lines(board, *parse_cells(ends))


@generator
def scattered(
    rng: Rng, n: int = size(3, 1000), percent: int = between(0, 70), far: bool = one_of(False, True)
) -> Lines:
    """About `percent` of the cells are forbidden. `far` ends are joined by a long path."""
    drawn = ["+" if rng.chance(percent / 100) else "." for _ in range(min(n * n, MOST_DRAWN_CELLS))]
    stock = cycle(drawn)
    board = [list(islice(stock, n)) for _ in range(n)]
    start, end = two_cells(rng, n)
    yield from lines(board, start, farthest(board, start, end) if far else end)


@generator
def maze(rng: Rng, n: int = size(3, 1000), holes: int = between(0, 4)) -> Lines:
    """A winding tree of dead ends, where only one path works until `holes` open shortcuts."""
    board = filled(n, "+")
    start, spare = two_cells(rng, n)
    board[start[0]][start[1]] = "."
    trail = [start]
    for _ in range(MOST_STEPS):
        if not trail:
            break
        walls = neighbours(board, trail[-1], "+")
        if options := [wall for wall in walls if len(neighbours(board, wall, ".")) == 1]:
            row, column = rng.choice(options)
            board[row][column] = "."
            trail.append((row, column))
        else:
            trail.pop()
    end = farthest(board, start, spare)
    for _ in range(holes):
        board[rng.int(0, n - 1)][rng.int(0, n - 1)] = "."
    yield from lines(board, start, end)


@generator
def fence(
    rng: Rng,
    n: int = size(3, 1000),
    thickness: int = between(1, 2),
    gates: int = between(0, 2),
    upright: bool = one_of(False, True),
) -> Lines:
    """A wall parts the ends. One cell thick it can be jumped; two thick, it takes a gate.

    The ends lie on opposite edges, which tempts a knight that can wrap around the board.
    """
    board = filled(n, ".")
    top = (n - thickness) // 2
    for row in range(top, top + thickness):
        board[row] = ["+"] * n
    for column in rng.sample(range(n), gates):
        board[top][column] = "."
    yield from lines(board, (0, rng.int(0, n - 1)), (n - 1, rng.int(0, n - 1)), upright)


@generator
def corridor(
    rng: Rng,
    n: int = size(3, 1000),
    cut: bool = one_of(False, True),
    upright: bool = one_of(False, True),
) -> Lines:
    """One path, with no branch, over two fifths of the board. `cut` breaks it halfway.

    In each band of five rows, the knight zigzags to the right between the first row and
    the third, turns, comes back on the cells that it skipped, and drops to the next band.
    """
    if n < 7:  # no room for the turns
        yield from maze(rng, n, holes=0)
        return
    middle = n - 7 - (n + 1) % 2  # the turns fit an odd width only
    band = [
        "++..." + "." * middle + "++",
        ".++++" + "+" * middle + "+.",
        "+..+." + "." * middle + "++",
        "+++++" + "+" * middle + "++",
        "++.++" + "+" * middle + "++",
    ]
    board = [list(row.ljust(n, "+")) for row in islice(cycle(band), n)]
    last_band = (n - 3) // 5
    if cut:
        board[last_band // 2 * 5][2] = "+"
    yield from lines(board, (0, 4), (5 * last_band + 2, 1), upright)


@generator
def fan(rng: Rng, n: int, end: str) -> Lines:
    """An H-tree from the centre, with a room at each leaf. All the rooms fill at once."""
    board = filled(n, "+")

    def clear(row: int, column: int) -> None:
        if 0 <= row < n and 0 <= column < n:
            board[row][column] = "."

    def branch(row: int, column: int, arm: int) -> None:
        if arm < 8:  # any closer, and the knight could jump from a room to another branch
            for down, right in product(range(-4, 5), repeat=2):
                clear(row + down, column + right)
            return
        for offset in range(-arm, arm + 1, 2):
            sway = offset // 2 % 2
            clear(row + sway, column + offset)
            clear(row + offset, column - arm + sway)
            clear(row + offset, column + arm + sway)
        for down in (-arm, arm):
            for right in (-arm, arm):
                branch(row + down, column + right, arm // 2)

    centre = n // 2
    branch(centre, centre, 1 << (centre.bit_length() - 1))
    yield from lines(board, (centre, centre), *parse_cells(end))


def filled(n: int, character: str) -> Board:
    return [[character] * n for _ in range(n)]


def parse_cells(text: str) -> list[Cell]:
    pairs = [cell.split(":") for cell in text.split("/") if cell]
    return [(int(row), int(column)) for row, column in pairs]


def two_cells(rng: Rng, n: int) -> list[Cell]:
    return [divmod(index, n) for index in rng.sample(range(n * n), 2)]


def neighbours(board: Board, cell: Cell, character: str) -> list[Cell]:
    """The cells a move away that hold `character`."""
    n = len(board)
    return [
        (row, column)
        for down, right in MOVES
        if 0 <= (row := cell[0] + down) < n
        and 0 <= (column := cell[1] + right) < n
        and board[row][column] == character
    ]


def farthest(board: Board, start: Cell, otherwise: Cell) -> Cell:
    """The last cell that a search from `start` reaches, or `otherwise` if the knight is stuck."""
    unseen = [row.copy() for row in board]
    unseen[start[0]][start[1]] = "+"
    reached = [start]
    for cell in islice(reached, MOST_STEPS):
        for row, column in neighbours(unseen, cell, "."):
            unseen[row][column] = "+"
            reached.append((row, column))
    return reached[-1] if len(reached) > 1 else otherwise


def lines(board: Board, start: Cell, end: Cell, transposed: bool = False) -> Lines:
    for row, column in (start, end):
        board[row][column] = "*"
    yield len(board)
    yield from map("".join, zip(*board, strict=True) if transposed else board)
