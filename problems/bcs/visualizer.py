"""Lays the two chosen pieces on the figure as well as they fit, above all the pieces."""

from contextlib import suppress
from itertools import product

from bcs_shapes import Shape, from_rows, shifted

from checkers import Picture, Reader, Rejected, visualizer
from checkers.picture import BLUE, FAINT, GREY, INK, ORANGE, PAPER, RED

SIDE, SMALL = 280, 76
STRONG, PALE = (BLUE, ORANGE), ("#bfdbfe", "#fde68a")


@visualizer
def draw(inp: Reader, out: Reader, ans: Reader) -> Picture:
    n, k = inp.ints(2)
    figure, *pieces = (from_rows(inp.word() for _ in range(n)) for _ in range(k + 1))
    chosen: list[int] = []
    with suppress(Rejected):
        for _ in range(2):
            chosen.append(out.int(1, k))
    placed = best_fit(n, figure, [pieces[number - 1] for number in chosen])
    right = ans.ints(2)

    caption = describe(figure, chosen, placed, out.at_end())
    picture = Picture(480, SIDE + 34 + 112 * ((k + 4) // 5), caption)
    size = SIDE / n
    for cell in product(range(n), repeat=2):
        covers = [(i, chosen[i]) for i, shape in enumerate(placed) if cell in shape]
        draw_cell(picture, 12 + cell[1] * size, 12 + cell[0] * size, size, cell in figure, covers)
    draw_outline(picture, figure, size)
    draw_legend(picture, chosen)

    for index, piece in enumerate(pieces):
        x, y = 12 + index % 5 * 95, SIDE + 34 + index // 5 * 112
        draw_piece(picture, x, y, n, piece, index + 1, chosen, right)
    return picture


def best_fit(n: int, figure: Shape, pieces: list[Shape]) -> list[Shape]:
    """The shifts inside the grid that cover most of the figure, then stray least from it."""

    def bits(shape: Shape) -> int:
        return sum(1 << r * n + c for r, c in shape)

    def shifts(piece: Shape) -> list[tuple[int, Shape]]:
        rows, columns = zip(*piece, strict=True)
        downs, rights = range(-min(rows), n - max(rows)), range(-min(columns), n - max(columns))
        moved = (shifted(piece, down, right) for down, right in product(downs, rights))
        return [(bits(shape), shape) for shape in moved]

    def merit(choice: tuple[tuple[int, Shape], ...]) -> tuple[int, int]:
        covered = 0
        for mask, _ in choice:
            covered |= mask
        return (covered & wanted).bit_count(), -(covered & ~wanted).bit_count()

    wanted = bits(figure)
    return [shape for _, shape in max(product(*map(shifts, pieces)), key=merit)]


def describe(figure: Shape, chosen: list[int], placed: list[Shape], at_end: bool) -> str:
    if not chosen:
        return "The output does not start with a piece's number, so the figure is left bare."
    if len(chosen) == 1:
        return f"The output names piece {chosen[0]}, and then is cut or names no possible piece."
    (i, j), (a, b) = chosen, placed
    if i == j:
        return f"Piece {i} is used twice."
    wrong = {"uncovered": figure - a - b, "covered twice": a & b, "outside": (a | b) - figure}
    faults = [
        f"{len(cells)} cell{'s' * (len(cells) > 1)} {how}" for how, cells in wrong.items() if cells
    ]
    if faults:
        return f"At their best fit, pieces {i} and {j} leave {', '.join(faults)}."
    fine = f"Pieces {i} and {j} rebuild the figure"
    if i > j:
        return f"{fine}, but the smaller number must come first."
    return f"{fine}." if at_end else f"{fine}, but extra output follows."


def draw_cell(
    picture: Picture, x: float, y: float, size: float, china: bool, covers: list[tuple[int, int]]
) -> None:
    """`covers` holds the place in the output and the number of each piece on this cell."""
    middle = x + size / 2, y + size / 2
    picture.rect(x, y, size, size, fill=PAPER, stroke=FAINT)
    if len(covers) == 2:
        picture.rect(x, y, size, size, fill=RED, stroke=PAPER)
        picture.text(*middle, "both", size * 0.36, fill=PAPER, font_weight="bold")
    elif covers:
        order, number = covers[0]
        if china:
            picture.rect(x, y, size, size, fill=PALE[order], stroke=PAPER)
        else:
            ring = {"stroke": RED, "stroke_width": 2.5, "stroke_dasharray": "5 3"}
            picture.circle(*middle, size * 0.38, fill=PALE[order], **ring)
        picture.text(*middle, number, size * 0.45)
    elif china:
        for a, b in ((0, size / 2), (0, size), (size / 2, size)):
            picture.line([(x + a, y + b), (x + b, y + a)], stroke=RED, stroke_width=2)


def draw_outline(picture: Picture, figure: Shape, size: float) -> None:
    for r, c in sorted(figure):
        x, y = 12 + c * size, 12 + r * size
        corners = [(x, y), (x + size, y), (x + size, y + size), (x, y + size), (x, y)]
        for side, beyond in enumerate([(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]):
            if beyond not in figure:
                picture.line(corners[side : side + 2], stroke_width=3, stroke_linecap="round")


def draw_legend(picture: Picture, chosen: list[int]) -> None:
    x = SIDE + 36
    picture.rect(x, 14, 26, 26, fill="none", stroke=INK, stroke_width=3)
    picture.text(x + 36, 27, "the figure", 15, text_anchor="start")
    covers = list(enumerate(chosen))
    entries = [(f"piece {number}", True, [(order, number)]) for order, number in covers]
    entries.append(("uncovered", True, []))
    if len(covers) == 2:
        entries += [("covered twice", True, covers), ("outside", False, covers[:1])]
    for row, (label, china, on_cell) in enumerate(entries, 1):
        draw_cell(picture, x, 14 + 40 * row, 26, china, on_cell)
        picture.text(x + 36, 27 + 40 * row, label, 15, text_anchor="start")


def draw_piece(
    picture: Picture,
    x: float,
    y: float,
    n: int,
    piece: Shape,
    number: int,
    chosen: list[int],
    right: list[int],
) -> None:
    picked = number in chosen
    colour = STRONG[chosen.index(number)] if picked else GREY
    frame = {"stroke": colour, "stroke_width": 3} if picked else {"stroke": FAINT}
    picture.rect(x - 4, y - 4, SMALL + 8, SMALL + 8, rx=5, fill=PAPER, **frame)
    size = SMALL / n
    # A bar for each run of cells keeps ten full grids small.
    for r, c in sorted(piece):
        if (r, c - 1) not in piece:
            run = next(d for d in range(1, n + 1) if (r, c + d) not in piece)
            picture.rect(x + c * size, y + r * size, run * size, size - 0.8, fill=colour)
    notes = ["chosen"] * picked + ["jury"] * (number in right)
    label = f"{number} {', '.join(notes)}".strip()
    picture.text(x + SMALL / 2, y + SMALL + 16, label, 13, font_weight=700 if picked else 400)
