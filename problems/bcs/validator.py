"""Checks the format, that no grid is empty, and that exactly one pair of pieces works."""

from itertools import combinations

from bcs_shapes import Shape, from_rows, rebuilds

from checkers import Reader, validator


def read_grid(inp: Reader, n: int, name: str, fewest_cells: int) -> Shape:
    shape = from_rows(inp.line().word(f"[#.]{{{n}}}", f"a row of {name}") for _ in range(n))
    inp.within(len(shape), fewest_cells, n * n, f"the number of # in {name}")
    return shape


@validator
def validate(inp: Reader) -> None:
    header = inp.line()
    n = header.int(3, 8, "N")
    k = header.int(3, 10, "K")
    figure = read_grid(inp, n, "the figure", fewest_cells=2)
    pieces = {number: read_grid(inp, n, "a piece", fewest_cells=1) for number in range(1, k + 1)}

    pairs = [(i, j) for i, j in combinations(pieces, 2) if rebuilds(figure, pieces[i], pieces[j])]
    if not pairs:
        inp.reject("no pair of pieces rebuilds the figure")
    if len(pairs) > 1:
        inp.reject(f"the pairs {pairs[0]} and {pairs[1]} both rebuild the figure")
