"""The knight problem's checker, validator, generators and main solution."""

import io
import random
from contextlib import redirect_stdout
from itertools import combinations, product
from unittest import mock

import pytest

from checkers import Rejected
from support.shipped import ROOT, load

check = load("problems/knight/checker.py").check
validate = load("problems/knight/validator.py").validate
generators = load("problems/knight/generators.py")
solution = load("solutions/knight/breadth_first.py")

OPEN = b"3\n*..\n...\n..*\n"
SHORTEST = b"5\n0 0\n1 2\n2 0\n0 1\n2 2\n"
DETOUR = b"7\n0 0\n1 2\n0 0\n1 2\n2 0\n0 1\n2 2\n"
ONE_WAY = b"3\n*..\n...\n.+*\n"
NO_WAY = b"3\n*..\n..+\n.+*\n"


def solve(board):
    with (
        mock.patch("sys.stdin", io.StringIO(board.decode())),
        redirect_stdout(io.StringIO()) as out,
    ):
        solution.main()
    return out.getvalue().encode()


def length(answer):
    return int(answer.split()[0])


def spelled(path):
    return (f"{len(path)}\n" + "".join(f"{row} {column}\n" for row, column in path)).encode()


def cells(board, characters):
    rows = board.decode().split()[1:]
    return [(r, c) for r, c in product(range(len(rows)), repeat=2) if rows[r][c] in characters]


def extended(paths, allowed):
    return [
        [*path, (row, column)]
        for path in paths
        for row, column in allowed
        if (row - path[-1][0]) ** 2 + (column - path[-1][1]) ** 2 == 5 and (row, column) not in path
    ]


def shortest_paths(board):
    """Every shortest path, in both directions, by trying all paths of each length."""
    ends, allowed = cells(board, "*"), cells(board, ".*")
    paths = [[end] for end in ends]
    while paths := extended(paths, allowed):
        if complete := [path for path in paths if path[-1] in ends]:
            return complete
    return []


def random_board(rng):
    n = rng.randint(3, 5)
    flat = rng.choices(".+", [rng.randint(1, 4), 1], k=n * n)
    for index in rng.sample(range(n * n), 2):
        flat[index] = "*"
    rows = ["".join(flat[start : start + n]) for start in range(0, n * n, n)]
    return "\n".join([str(n), *rows, ""]).encode()


def blamed(board, output, answer):
    try:
        check(board, output, answer)
    except Rejected as rejection:
        return rejection.stream
    return None


@pytest.mark.parametrize("number", [1, 2, 3])
def test_official_samples_are_valid_and_their_answers_shortest(number):
    sample = ROOT / f"problems/knight/samples/{number}.in"
    board, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
    assert "n" in validate(board)
    assert answer in map(spelled, shortest_paths(board) or [[]])
    assert check(board, answer, solve(board)) == check(board, solve(board), answer) == 1


@pytest.mark.parametrize(
    "output",
    [
        SHORTEST,
        b"5\n2 2\n0 1\n2 0\n1 2\n0 0\n",
        b"5\n0 0\n2 1\n0 2\n1 0\n2 2\n",
        SHORTEST.replace(b"\n", b" \r\n"),
        b" ".join(SHORTEST.split()),
    ],
)
def test_checker_takes_any_direction_route_and_spacing(output):
    assert check(OPEN, output, SHORTEST) == 1


ILLEGAL = [
    (b"", "expected the number of cells"),
    (b"-1\n", "the number of cells is -1, below the minimum 0"),
    (b"10\n", "the number of cells is 10, above the maximum 9"),
    (b"5\n0 0\n1 2\n", "expected a coordinate"),
    (b"2\n0 0\nb 3\n", "line 3, token 1: expected a coordinate"),
    (b"2\n0 0\n-1 2\n", "line 3, token 1: a coordinate is -1, below"),
    (b"2\n0 0\n1 3\n", "line 3, token 2: a coordinate is 3, above"),
    (b"2\n0 1\n2 2\n", "line 2, token 1: the path starts at (0, 1), which is not a *"),
    (b"2\n0 0\n1 2\n", "line 3, token 1: the path stops at (1, 2), which is not the other *"),
    (b"1\n0 0\n", "line 2, token 1: the path stops at (0, 0)"),
    (b"3\n0 0\n1 2\n0 0\n", "line 4, token 1: the path stops at (0, 0)"),
    (b"2\n0 0\n2 2\n", "line 3, token 1: (0, 0) to (2, 2) is not a knight's move"),
    (b"3\n0 0\n0 0\n2 2\n", "line 3, token 1: (0, 0) to (0, 0) is not a knight's move"),
    (b"5\n0 0\n2 1\n0 2\n1 0\n2 2\n", "line 3, token 1: (2, 1) is forbidden"),
]


@pytest.mark.parametrize(("text", "message"), ILLEGAL)
@pytest.mark.parametrize("stream", ["output", "answer"])
def test_an_illegal_path_is_blamed_on_its_author(stream, text, message):
    output, answer = (text, SHORTEST) if stream == "output" else (SHORTEST, text)
    with pytest.raises(Rejected) as rejection:
        check(ONE_WAY, output, answer)
    assert rejection.value.stream == stream
    assert message in str(rejection.value)


@pytest.mark.parametrize(
    ("board", "output", "answer", "stream", "message"),
    [
        (OPEN, DETOUR, SHORTEST, "output", "has 7 cells, but the shortest has 5"),
        (OPEN, b"0\n", SHORTEST, "output", "no path, but there is one of 5 cells"),
        (OPEN, SHORTEST + b"0 0\n", SHORTEST, "output", "line 7, token 1: extra"),
        (NO_WAY, b"0\n0 0\n", b"0\n", "output", "line 2, token 1: extra"),
        (NO_WAY, SHORTEST, b"0\n", "output", "(1, 2) is forbidden"),
        (OPEN, SHORTEST, DETOUR, "answer", "has 7 cells, but the output has a legal one of 5"),
        (OPEN, SHORTEST, b"0\n", "answer", "the jury has no path"),
    ],
)
def test_checker_compares_with_the_jury(board, output, answer, stream, message):
    with pytest.raises(Rejected) as rejection:
        check(board, output, answer)
    assert rejection.value.stream == stream
    assert message in str(rejection.value)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (b"2\n*.\n.*\n", "n is 2, below the minimum 3"),
        (b"1001\n", "n is 1001, above the maximum 1000"),
        (b"3\n*..\n..\n..*\n", "line 3, token 1: the row's length is 2"),
        (b"3\n*..\n....\n..*\n", "line 3, token 1: the row's length is 4"),
        (b"3\n*..\n.#.\n..*\n", "does not match"),
        (b"3\n*..\n...\n...\n", "the number of ends is 1"),
        (b"3\n*..\n.*.\n..*\n", "the number of ends is 3"),
        (b"3\n*..\n..*\n", "expected a line"),
        (OPEN + b"...\n", "extra"),
        (OPEN[:-1], "expected a line feed"),
        (OPEN.replace(b"...", b"... "), "an extra space"),
        (OPEN.replace(b"\n", b"\r\n"), "a stray"),
    ],
)
def test_validator_refuses(board, message):
    with pytest.raises(Rejected) as rejection:
        validate(board)
    assert rejection.value.stream == "input"
    assert message in str(rejection.value)


def test_main_solution_agrees_with_brute_force():
    rng = random.Random(1)
    for board in (random_board(rng) for _ in range(300)):
        assert solve(board) in map(spelled, shortest_paths(board) or [[]]), board


def test_main_solution_on_wide_waves():
    """Each pair of ends on an open board, against distances by Floyd and Warshall's method."""
    squares = list(product(range(7), repeat=2))
    moves = {
        (a, b): 1 if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 == 5 else len(squares)
        for a, b in product(squares, repeat=2)
    }
    for via, a, b in product(squares, repeat=3):
        moves[a, b] = min(moves[a, b], moves[a, via] + moves[via, b])
    for a, b in combinations(squares, 2):
        board, _ = generators.placed.make(["n=7", "ends={}:{}/{}:{}".format(*a, *b)])
        answer = solve(board)
        assert length(answer) == moves[a, b] + 1
        assert check(board, answer, answer) == 1


def test_checker_accepts_exactly_the_shortest_paths():
    rng = random.Random(2)
    for board in (random_board(rng) for _ in range(100)):
        right = shortest_paths(board) or [[]]
        candidates, walks = [[], *right], [[end] for end in cells(board, "*")]
        for _ in range(6):
            walks = extended(walks, cells(board, ".+*"))
            walks = rng.sample(walks, min(len(walks), 10))
            candidates += walks
        for path in filter(None, right):
            spot = rng.randrange(len(path))
            candidates.append([*path[:spot], rng.choice(cells(board, ".+*")), *path[spot + 1 :]])
        for path in candidates:
            expected = None if path in right else "output"
            assert blamed(board, spelled(path), spelled(right[0])) == expected, (board, path)


@pytest.mark.parametrize("name", ["scattered", "maze", "fence", "corridor"])
def test_stress_generators_give_valid_tests_for_any_draws(name):
    generator = getattr(generators, name)
    for n, seed, draws in product(range(3, 13), range(8), [[], [0] * 999, [2**53] * 999]):
        board, _ = generator.make([f"n={n}", f"seed={seed}"], draws)
        assert "n" in validate(board)
        assert length(board) == n


@pytest.mark.parametrize("n", range(7, 30))
def test_corridor_has_a_path_unless_cut(n):
    whole, _ = generators.corridor.make([f"n={n}", "cut=false"])
    cut, _ = generators.corridor.make([f"n={n}", "cut=true"])
    assert length(solve(whole)) > n
    assert solve(cut) == b"0\n"


def test_largest_corridor_forces_more_than_300_000_cells():
    board, _ = generators.corridor.make(["n=1000", "cut=false"])
    assert validate(board)["n"].high_reached
    assert length(solve(board)) == 398_599
