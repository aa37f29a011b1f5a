"""Puts the two named pieces together, and says why they do not make the figure."""

from bcs_shapes import Shape, from_rows, placements, rebuilds

from checkers import Reader, checker


def read_pair(reader: Reader, figure: Shape, pieces: list[Shape]) -> tuple[int, int]:
    i, j = reader.ints(2, 1, len(pieces), "a piece's number")
    if i == j:
        reader.reject(f"piece {i} is used twice", 1)
    if i > j:
        reader.reject(f"the smaller number must come first, but {i} is before {j}")

    a, b = pieces[i - 1], pieces[j - 1]
    if len(a) + len(b) != len(figure):
        reader.reject(
            f"pieces {i} and {j} have {len(a)} + {len(b)} cells, but the figure has {len(figure)}"
        )
    for index, number in enumerate((i, j)):
        if not placements(figure, pieces[number - 1]):
            reader.reject(f"no shift puts all of piece {number} on the figure", index)
    if not rebuilds(figure, a, b):
        reader.reject(f"pieces {i} and {j} overlap wherever both lie on the figure")
    return i, j


@checker
def check(inp: Reader, out: Reader, ans: Reader) -> None:
    n, k = inp.ints(2)
    figure, *pieces = (from_rows(inp.word() for _ in range(n)) for _ in range(k + 1))
    expected = read_pair(ans, figure, pieces)
    found = read_pair(out, figure, pieces)
    if found != expected:
        ans.reject(f"{expected} should be the only pair, but {found} rebuilds the figure too")
