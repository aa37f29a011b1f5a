"""Bull in a China Shop: its checker, validator, generators and main solution."""

import random
from itertools import combinations, product
from pathlib import Path

import pytest

from checkers import Rejected
from support.shipped import ROOT, load

check = load("problems/bcs/checker.py").check
validate = load("problems/bcs/validator.py").validate
generators = load("problems/bcs/generators.py")
SAMPLE = (ROOT / "problems/bcs/samples/1.in").read_bytes()


def puzzle(*grids):
    """An input from the figure and the pieces, each written as `row/row/row`."""
    rows = [row for grid in grids for row in grid.split("/")]
    return "\n".join([f"{len(rows[0])} {len(grids) - 1}", *rows, ""]).encode()


def parse(test):
    n, k, *rows = test.decode().split()
    n = int(n)
    cells = list(product(range(n), repeat=2))
    grids = [[(r, c) for r, c in cells if rows[g * n + r][c] == "#"] for g in range(int(k) + 1)]
    return n, grids[0], grids[1:]


def pairs_by_brute_force(
    test,
    land=lambda n, r, c: (r, c),
    merge=lambda a, b: a + b,
    shapes=lambda piece: [piece],
):
    """The statement, followed to the letter. The other arguments each bend one of its rules."""
    n, figure, pieces = parse(test)

    def positions(piece):
        for shape, down, right in product(shapes(piece), range(1 - n, n), range(1 - n, n)):
            cells = [cell for r, c in shape if (cell := land(n, r + down, c + right))]
            if all(0 <= r < n and 0 <= c < n for r, c in cells):
                yield cells

    options = [list(positions(piece)) for piece in pieces]
    return [
        (i + 1, j + 1)
        for i, j in combinations(range(len(pieces)), 2)
        if any(sorted(merge(a, b)) == figure for a in options[i] for b in options[j])
    ]


def noise(seed):
    """Small sparse grids, of which no pair, one pair or several pairs may work."""
    rng = random.Random(seed)

    def grid(fewest, most):
        cells = rng.sample(range(9), rng.randint(fewest, most))
        return "/".join("".join(".#"[r + c in cells] for c in range(3)) for r in (0, 3, 6))

    return puzzle(grid(2, 5), *(grid(1, 3) for _ in range(rng.randint(3, 10))))


def generated(name, **arguments):
    return getattr(generators, name).make([f"{key}={x}" for key, x in arguments.items()])[0]


def rejection(program, *streams):
    with pytest.raises(Rejected) as caught:
        program(*streams)
    return caught.value


@pytest.fixture
def solve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main = load("solutions/bcs/first_cell.py").main

    def solve(test):
        Path("bcs.in").write_bytes(test)
        main()
        return tuple(map(int, Path("bcs.out").read_text().split()))

    return solve


# The figure is an L of four cells, which only pieces 1 and 2 rebuild.
ELL = puzzle(
    "###/#../...",
    ".../.../.##",
    ".../..#/..#",
    "#../.#./...",
    "#.#/.../...",
    "##./#../...",
)


def test_checker_accepts_the_official_answer():
    answer = (ROOT / "problems/bcs/samples/1.ans").read_bytes()
    assert check(SAMPLE, answer, answer) == 1


@pytest.mark.parametrize("output", [b"1 3", b"1\n3\n", b" 1  3 \r\n\r\n"])
def test_checker_accepts_any_spacing(output):
    assert check(SAMPLE, output, b"1 3\n") == 1


WRONG_PAIRS = [
    (b"", "expected a piece's number"),
    (b"1", "expected a piece's number"),
    (b"one two", "expected a piece's number"),
    (b"0 1", "token 1: a piece's number is 0, below the minimum 1"),
    (b"1 6", "token 2: a piece's number is 6, above the maximum 5"),
    (b"1 1", "token 2: piece 1 is used twice"),
    (b"2 1", "the smaller number must come first, but 2 is before 1"),
    (b"1 5", "pieces 1 and 5 have 2 + 3 cells, but the figure has 4"),
    (b"1 3", "token 2: no shift puts all of piece 3 on the figure"),
    (b"3 4", "token 1: no shift puts all of piece 3 on the figure"),
    (b"1 4", "pieces 1 and 4 overlap wherever both lie on the figure"),
]


@pytest.mark.parametrize(("output", "message"), [*WRONG_PAIRS, (b"1 2 3", "token 3: extra")])
def test_checker_says_why_an_output_is_wrong(output, message):
    error = rejection(check, ELL, output, b"1 2\n")
    assert error.stream == "output"
    assert message in str(error)


@pytest.mark.parametrize(("answer", "message"), WRONG_PAIRS)
def test_checker_blames_a_wrong_jury_even_if_the_output_agrees(answer, message):
    error = rejection(check, ELL, answer, answer)
    assert error.stream == "answer"
    assert message in str(error)


DOT, DOMINO, BAR, EMPTY = "#../.../...", "##./.../...", "###/.../...", ".../.../..."


def test_checker_blames_the_jury_for_a_second_right_pair():
    error = rejection(check, puzzle(BAR, DOT, DOMINO, DOMINO), b"1 3", b"1 2")
    assert error.stream == "answer"
    assert "(1, 3) rebuilds the figure too" in str(error)


def test_validator_names_its_bounds():
    assert {name: (bound.low, bound.high) for name, bound in validate(SAMPLE).items()} == {
        "N": (3, 8),
        "K": (3, 10),
        "the number of # in the figure": (2, 16),
        "the number of # in a piece": (1, 16),
    }


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (b"2 3\n", "N is 2, below"),
        (b"9 3\n", "N is 9, above"),
        (b"3 2\n", "K is 2, below"),
        (b"3 11\n", "K is 11, above"),
        (SAMPLE.replace(b"4 3", b"4  3"), "an extra space"),
        (SAMPLE.replace(b"4 3", b"4 4"), "expected a line"),
        (SAMPLE.replace(b"\n", b"\r\n"), "a stray"),
        (SAMPLE.replace(b"#.##", b"#.#"), "does not match"),
        (SAMPLE.replace(b"#.##", b"#.###"), "does not match"),
        (SAMPLE.replace(b"#.##", b"#x##"), "does not match"),
        (SAMPLE[:-1], "expected a line feed"),
        (SAMPLE + b"....\n", "extra"),
        (puzzle(EMPTY, DOT, DOMINO, BAR), "# in the figure is 0"),
        (puzzle(BAR, DOT, DOMINO, EMPTY), "# in a piece is 0"),
        (puzzle(BAR, DOT, DOT, BAR), "no pair of pieces"),
        (puzzle(BAR, DOT, DOMINO, DOMINO), "(1, 2) and (1, 3) both rebuild"),
    ],
)
def test_validator_says_why_an_input_is_wrong(test, message):
    error = rejection(validate, test)
    assert error.stream == "input"
    assert message in str(error)


def test_everything_agrees_with_brute_force_on_noise(solve):
    seen = set()
    for test in map(noise, range(200)):
        pairs = pairs_by_brute_force(test)
        seen.add(min(len(pairs), 2))
        if len(pairs) == 1:
            assert validate(test)
            assert [solve(test)] == pairs
        else:
            assert ("both rebuild" if pairs else "no pair") in str(rejection(validate, test))
    assert seen == {0, 1, 2}


@pytest.mark.parametrize("family", generators.FAMILIES)
def test_checker_and_main_solution_see_through_decoys(family, solve):
    for n in range(3, 7):
        test = generated("decoys", family=family, n=n, k=6, seed=1)
        [pair] = pairs_by_brute_force(test)
        assert solve(test) == pair
        answer = b"%d %d" % pair
        assert check(test, answer, answer) == 1
        for other in set(product(range(1, 7), repeat=2)) - {pair}:
            assert rejection(check, test, b"%d %d" % other, answer).stream == "output"


@pytest.mark.parametrize("name", ["decoys", "twice", "twins", "far", "dense", "specks"])
def test_generators_give_valid_tests_of_the_size_asked(name):
    for n, k, seed in product((3, 4, 8), (3, 10), range(4)):
        test = generated(name, n=n, k=k, seed=seed)
        assert validate(test)
        assert test.startswith(b"%d %d\n" % (n, k))


@pytest.mark.parametrize("name", ["decoys", "twice", "twins", "far", "dense", "specks"])
def test_generators_give_valid_tests_from_shrunken_draws(name):
    rng = random.Random(name)
    for seed, top in product(range(8), (0, 1, 3)):
        replay = [rng.randint(0, top) for _ in range(100)]
        assert validate(getattr(generators, name).make(["n=3", f"seed={seed}"], replay)[0])


BENT_RULES = [
    ("off_grid", {"land": lambda n, r, c: (r, c) if 0 <= r < n and 0 <= c < n else None}),
    ("wrapped", {"land": lambda n, r, c: divmod(r * n + c, n)}),
    ("wrapped", {"land": lambda n, r, c: (r % n, c % n)}),
    ("overlap", {"merge": lambda a, b: set(a) | set(b)}),
    ("overlap", {"merge": lambda a, b: set(a) ^ set(b)}),
    ("turned", {"shapes": lambda piece: [piece, [(3 - r, 3 - c) for r, c in piece]]}),
    ("flipped", {"shapes": lambda piece: [piece, [(r, 3 - c) for r, c in piece]]}),
]


@pytest.mark.parametrize(("family", "rule"), BENT_RULES)
@pytest.mark.parametrize(("place", "printed"), [("before", 0), ("after", -1)])
def test_decoys_fool_the_first_match_and_the_last(family, rule, place, printed):
    test = generated("decoys", family=family, place=place, n=4, k=6)
    [pair] = pairs_by_brute_force(test)
    assert pairs_by_brute_force(test, **rule)[printed] != pair
