"""Draws the path up to its first illegal move. Of a big board, a window round that move."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import chain, islice, pairwise, product

from checkers import Picture, Reader, Rejected, visualizer
from checkers.picture import BLUE, FAINT, GREY, INK, ORANGE, PAPER, RED, Point

Cell = tuple[int, int]

WINDOW = 14
"""Cells a side: any more, and the step numbers cannot be read on a projector."""
MOST_MOVES = 80
LEFT, SIDE = 40, 420


@dataclass
class Story:
    """What to show: `path` ends at the fault, if there is one."""

    caption: str
    path: list[Cell]
    fault: bool = False
    with_jury: bool = False


class View:
    """The part of the board that is drawn."""

    def __init__(self, n: int, focus: Cell) -> None:
        self.count = min(n, WINDOW)
        self.top, self.left = (max(0, min(x - WINDOW // 2, n - self.count)) for x in focus)
        self.size = SIDE / self.count
        self.rows = range(self.top, self.top + self.count)
        self.columns = range(self.left, self.left + self.count)

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def centre(self, cell: Cell) -> Point:
        """A cell outside the view is put on its rim."""
        y, x = (max(-1, min(v, self.count)) for v in (cell[0] - self.top, cell[1] - self.left))
        x, y = (max(-4, min((v + 0.5) * self.size, SIDE + 4)) for v in (x, y))
        return LEFT + x, LEFT + y

    def moves(self, path: list[Cell]) -> list[tuple[Cell, Cell]]:
        """The last ones only, since a path may go round in circles."""
        backwards = pairwise(reversed(path))
        return list(islice(((a, b) for b, a in backwards if a in self and b in self), MOST_MOVES))


@visualizer
def draw(inp: Reader, out: Reader, ans: Reader) -> Picture:
    board = [inp.word() for _ in range(inp.int())]
    n = len(board)
    best = ans.int()
    story = follow(board, out, best)
    path = story.path
    jury = list(cells(ans, best)) if story.with_jury else []

    star = next((r, row.index("*")) for r, row in enumerate(board) if "*" in row)
    view = View(n, path[-1] if path else star)
    if story.fault and len(path) > 1 and path[-2] not in view:
        view = View(n, path[-2])
    caption = story.caption
    if n > WINDOW:
        caption += f" (a {WINDOW}×{WINDOW} window of the {n}×{n} board)"

    picture = Picture(484, 512, caption + ".")
    draw_board(picture, view, board)
    for move in view.moves(jury):
        picture.line(map(view.centre, move), stroke=GREY, stroke_width=2, stroke_dasharray="5 5")
    for cell in {cell for move in view.moves(jury) for cell in move}:
        picture.circle(*view.centre(cell), 4, fill=GREY)
    draw_path(picture, view, story)
    draw_legend(picture, story.fault, bool(jury))
    return picture


def cells(stream: Reader, count: int) -> Iterator[Cell]:
    """Reads in bulk, and still yields every cell before a malformed one."""
    return chain.from_iterable(blocks(stream, count))


def blocks(stream: Reader, count: int) -> Iterator[list[Cell]]:
    for done in range(0, count, 256):
        size = min(256, count - done)
        spare = copy(stream)
        try:
            numbers = stream.ints(2 * size)
        except Rejected:
            for _ in range(size):
                yield [(spare.int(), spare.int())]
            raise
        yield list(zip(numbers[::2], numbers[1::2], strict=True))


def follow(board: list[str], out: Reader, best: int) -> Story:
    n = len(board)
    path: list[Cell] = []
    try:
        length = out.int(0, n * n)
    except Rejected:
        return Story("The output does not start with a possible number of cells", [], False, True)
    try:
        for cell in cells(out, length):
            why = objection(board, path[-1] if path else None, cell)
            path.append(cell)
            if why:
                return Story(f"Step {len(path)} {why}", path, fault=True)
    except Rejected:
        caption = f"The output is cut or unreadable after {len(path)} of its {length} cells"
        return Story(caption, path, with_jury=not path)

    if path and (board[path[-1][0]][path[-1][1]] != "*" or path[-1] == path[0]):
        return Story(f"The path stops at {path[-1]}, which is not the other end", path, fault=True)
    if best and not path:
        return Story(f"The output says no path, but there is one of {best} cells", [], False, True)
    if length > best > 0:
        caption = f"The path is legal but has {length} cells, and the shortest has {best}"
        return Story(caption, path, with_jury=True)
    caption = f"The path of {length} cells is legal" if path else "There is indeed no path"
    return Story(caption if out.at_end() else f"{caption}, but extra output follows", path)


def objection(board: list[str], before: Cell | None, cell: Cell) -> str:
    row, column = cell
    if not (0 <= row < len(board) and 0 <= column < len(board)):
        far = max(abs(row), abs(column)) > 10**6
        return "is far off the board" if far else f"is off the board, at {cell}"
    if before is None:
        return "" if board[row][column] == "*" else f"is at {cell}, which is not an end"
    if abs((row - before[0]) * (column - before[1])) != 2:
        return f"goes from {before} to {cell}, which is not a knight's move"
    return f"lands on the forbidden cell {cell}" if board[row][column] == "+" else ""


def draw_board(picture: Picture, view: View, board: list[str]) -> None:
    size = view.size
    for row, column in product(view.rows, view.columns):
        x, y = view.centre((row, column))
        if board[row][column] == "+":
            picture.rect(x - size / 2, y - size / 2, size, size, fill=INK, stroke=GREY)
        elif (row + column) % 2:
            picture.rect(x - size / 2, y - size / 2, size, size, fill=FAINT)
        if board[row][column] == "*":
            draw_end(picture, x, y, size * 0.88)
    picture.rect(LEFT, LEFT, SIDE, SIDE, fill="none", stroke=INK, stroke_width=1.5)
    for i, (row, column) in enumerate(zip(view.rows, view.columns, strict=True)):
        middle = LEFT + (i + 0.5) * size
        picture.text(LEFT - 17, middle, row, 13, fill=GREY)
        picture.text(middle, LEFT - 14, column, 13, fill=GREY)


def draw_end(picture: Picture, x: float, y: float, size: float) -> None:
    style = {"fill": "#fde68a", "stroke": ORANGE, "stroke_width": 3}
    picture.rect(x - size / 2, y - size / 2, size, size, rx=size / 6, **style)
    picture.text(x, y, "★", size * 0.7, fill=ORANGE)


def draw_path(picture: Picture, view: View, story: Story) -> None:
    path = story.path
    legal = path[:-1] if story.fault else path
    radius = min(20, max(12, view.size * 0.3))
    for move in view.moves(legal):
        picture.line(map(view.centre, move), stroke=BLUE, stroke_width=2.5)
    if story.fault:
        picture.line(map(view.centre, path[-2:]), stroke=RED, stroke_width=5)

    steps = {cell: step for step, cell in enumerate(legal, 1) if cell in view}
    for cell, step in list(steps.items())[-MOST_MOVES:]:
        x, y = view.centre(cell)
        picture.circle(x, y, radius, fill=BLUE, stroke=PAPER)
        # Six digits do not fit in a circle, and the last ones give the order.
        label = str(step) if step < 1000 else f"…{step % 100:02}"
        picture.text(x, y, label, radius * (1.1 if step < 100 else 0.85), fill=PAPER)
    if story.fault:
        draw_cross(picture, *view.centre(path[-1]), radius + 2)


def draw_cross(picture: Picture, x: float, y: float, radius: float) -> None:
    picture.circle(x, y, radius, fill=PAPER, stroke=RED, stroke_width=3)
    arm = radius * 0.45
    for dy in (-arm, arm):
        picture.line([(x - arm, y - dy), (x + arm, y + dy)], stroke=RED, stroke_width=radius / 4)


def draw_legend(picture: Picture, fault: bool, jury: bool) -> None:
    y = 494
    draw_end(picture, 50, y, 18)
    picture.rect(116, y - 9, 18, 18)
    picture.circle(238, y, 9, fill=BLUE)
    labels = {66: "end", 141: "forbidden", 254: "step"}
    if fault:
        draw_cross(picture, 320, y, 9)
        labels[337] = "first fault"
    elif jury:
        picture.line([(308, y), (334, y)], stroke=GREY, stroke_width=2, stroke_dasharray="5 5")
        labels[341] = "jury's path"
    for x, label in labels.items():
        picture.text(x, y, label, 15, text_anchor="start")
