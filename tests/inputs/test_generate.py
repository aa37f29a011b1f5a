"""What is generated from a validator, and how that shrinks."""

from dataclasses import replace
from itertools import chain

import pytest

from checkers import Reader, Rejected
from judge.inputs.auto_line import AutoLine
from judge.inputs.generate.attempts import Attempts
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.generate.styles import Recipe
from judge.inputs.shapes import SHAPES
from judge.inputs.shrink import shrink_reading
from judge.inputs.shrink.simplifying import _make_plain
from judge.inputs.structure import Read, render
from judge.inputs.validators import ValidatorFormat

pytestmark = pytest.mark.quick
MOST = 3000


def array(inp):
    line = inp.line()
    n = line.int(1, MOST, "n")
    line.int(1, n, "k")
    inp.line().ints(n, -(10**9), 10**9, "a")


def cases(inp):
    total = 0
    for _ in range(inp.line().int(1, 500, "t")):
        n = inp.line().int(1, MOST, "n")
        inp.line().ints(n, 1, 10**9, "a")
        total += n
    inp.within(total, 1, MOST, "sum of n")


def tree(inp):
    n = inp.line().int(1, MOST, "n")
    inp.line().ints(n, 0, 9, "colour")
    inp.tree(n)


def tree_by_hand(inp):
    n = inp.line().int(2, MOST, "n")
    parts = {vertex: {vertex} for vertex in range(1, n + 1)}
    for _ in range(n - 1):
        line = inp.line()
        small, large = sorted((parts[line.int(1, n)], parts[line.int(1, n)]), key=len)
        assert small is not large
        large |= small
        parts |= dict.fromkeys(small, large)


def graph(inp):
    line = inp.line()
    n = line.int(2, MOST, "n")
    m = line.int(n - 1, min(MOST, n * (n - 1) // 2), "m")
    inp.graph(n, m, weights=(1, 10**9), connected=True)


def dag(inp):
    n, m = inp.line().ints(2, 1, MOST)
    inp.graph(n, m, first=0, directed=True, acyclic=True)


def string(inp):
    n = inp.line().int(1, MOST, "n")
    inp.within(len(inp.line().word("[a-z]+")), n, n, "the length")


def grid(inp):
    n, m = inp.line().ints(2, 1, MOST)
    inp.within(n * m, 2, 10 * MOST, "cells")
    rows = [inp.line().word("[.#ST]+") for _ in range(n)]
    if {len(row) for row in rows[:1]} != {m} or len("".join(rows)) != n * m:
        inp.reject("a row has the wrong length")
    assert "".join(rows).count("S") == "".join(rows).count("T") == 1


def queries(inp):
    n, q = inp.int(1, MOST), inp.int(1, MOST)
    inp.permutation(n)
    for _ in range(q):
        line = inp.line()
        if line.word("sum|set") == "sum":
            line.int(line.int(1, n), n)
        else:
            line.int(1, n)
            line.float(-1, 1, places=3)


def parents(inp):
    n = inp.line().int(1, MOST)
    line = inp.line()
    for child in range(2, n + 1):
        line.int(1, child - 1)
    inp.line().sorted(n, 0, 10**18, distinct=True)


def words(inp):
    n = inp.line().int(1, MOST)
    if n % 2 == 0:
        inp.reject("n is even")
    for _ in range(n):
        inp.text(r"[A-Z][a-z]{0,5}( \d\d)?")


def until_the_end(inp):
    while not inp.at_end():
        inp.line().distinct(2, 0, 10**18)


def until_zero(inp):
    while n := inp.line().int(0, MOST):
        inp.line().ints(n, 1, 100)


VALIDATORS = [
    until_zero,
    array,
    cases,
    tree,
    tree_by_hand,
    graph,
    dag,
    string,
    grid,
    queries,
    parents,
    words,
    until_the_end,
]


def rows_of(text):
    return [line.split() for line in text.decode().splitlines()]


def generate(validator, shape, size=MOST, seed=1, known=(), bounds=None):
    generated = InputGenerator(ValidatorFormat(validator, bounds or {}), known).generate(
        size, shape, seed
    )
    assert not generated.refusal
    return rows_of(generated.text)


@pytest.mark.parametrize("validator", VALIDATORS)
def test_every_shape_is_valid_and_varies(validator):
    generator, strict = (
        InputGenerator(ValidatorFormat(validator, {}), []),
        ValidatorFormat(validator, {}),
    )
    texts = [
        generator.generate(3 + seed % 5, shape, seed).text for seed, shape in enumerate(2 * SHAPES)
    ]
    assert all(map(strict.accepts, texts))
    assert len(set(texts)) > len(texts) // 2


@pytest.mark.parametrize("validator", VALIDATORS)
def test_the_largest_sizes_are_reached(validator):
    generator = InputGenerator(ValidatorFormat(validator, {}), [])
    generated = generator.generate(generator.survey.largest, "random", 1)
    assert ValidatorFormat(validator, {}).accepts(generated.text) and len(generated.text) > MOST


def test_a_seed_gives_the_same_input_again():
    assert (
        generate(queries, "random", 9)
        == generate(queries, "random", 9)
        != generate(queries, "random", 9, seed=2)
    )


def test_the_shapes_of_a_list():
    def values(shape):
        return list(map(int, generate(array, shape)[1]))

    assert values("highest") == [10**9] * MOST and values("lowest") == [-(10**9)] * MOST
    assert values("sorted") == sorted(values("sorted")) == values("reversed")[::-1]
    assert [len(set(values(shape))) for shape in ("equal", "distinct")] == [1, MOST]
    assert len(set(values("few"))) in (2, 3)
    assert {value % 5087 for value in values("multiples")} == {0}


def test_one_huge_case_or_as_many_tiny_ones_as_allowed():
    assert generate(cases, "random")[:2] == [["1"], [str(MOST)]]
    assert generate(cases, "many")[0] == ["500"]


@pytest.mark.parametrize("validator", [tree, tree_by_hand])
def test_paths_and_stars(validator):
    def largest_degree(shape):
        ends = list(chain.from_iterable(generate(validator, shape)[1 - MOST :]))
        return max(map(ends.count, {*ends[:4]}))

    assert (largest_degree("path"), largest_degree("star")) == (2, MOST - 1)


def test_a_snake_winds_through_a_grid():
    def validate(inp):
        for _ in range(inp.line().int(5, 5)):
            inp.line().word("[#.]{4}")

    assert generate(validate, "snake", known=[b"5\n" + b"#.#.\n" * 5])[1:] == [
        ["...."],
        ["###."],
        ["...."],
        [".###"],
        ["...."],
    ]


def test_a_groups_bounds_are_generated_within():
    header, values = generate(array, "highest", bounds={"n": (None, 7), "a": (0, 1)})
    assert (header[0], values) == ("7", ["1"] * 7)


def test_without_lines_the_samples_layout_is_followed():
    def validate(inp):
        for _ in range(inp.int(1, 9)):
            inp.int(1, 9)

    assert len(generate(validate, "highest", 9, known=[b"2\n4\n5\n"])) == 10
    assert len(generate(validate, "highest", 9, known=[b"2\n4 5\n"])) == 2


@pytest.mark.parametrize(
    "read_table",
    [
        lambda inp, n, m: [inp.ints(m, 0, 9) for _ in range(n)],
        lambda inp, n, m: inp.ints(n * m, 0, 9),
        lambda inp, n, m: [inp.int(0, 9) for _ in range(n * m)],
    ],
)
def test_without_lines_a_table_keeps_its_rows(read_table):
    def validate(inp):
        n, m, q = inp.int(1, 9), inp.int(1, 9), inp.int(1, 9)
        read_table(inp, n, m)
        for _ in range(q):
            inp.ints(2, 1, 9)

    for seed in range(20):
        header, *rows = generate(
            validate, "random", 5, seed, [b"2 3 4\n1 2 3\n4 5 6\n" + b"1 2\n" * 4]
        )
        n, m, q = map(int, header)
        assert list(map(len, rows)) == [m] * n + [2] * q
    assert InputGenerator(ValidatorFormat(validate, {}), []).survey.guesses_layout


def test_distinct_values_may_collide_in_a_dict():
    def validate(inp):
        n = inp.line().int(1, 100_000)
        inp.line().distinct(n, 1, 10**9)

    assert len(set(generate(validate, "dict-chain", 100_000)[1])) == 100_000


def test_the_cases_of_an_input_that_ends_with_0_are_few_and_small():
    generator = InputGenerator(ValidatorFormat(until_zero, {}), [])
    for seed in range(10):
        rows = rows_of(generator.generate(4, "random", seed).text)
        assert rows[-1] == ["0"] and 3 <= len(rows) <= 11 and max(map(len, rows)) <= 4


def test_a_count_with_no_bounds_is_not_negative():
    def validate(inp):
        n = inp.line().int()
        inp.line().ints(n)

    for seed in range(10):
        assert int(generate(validate, "random", 5, seed)[0][0]) > 0


def test_the_vertices_of_a_graph_are_a_size():
    assert max(int(generate(dag, "random", 5, seed)[0][0]) for seed in range(20)) <= 15


def test_a_length_may_be_bounded_by_another():
    def validate(inp):
        text = inp.line().word("[a-z]{1,3000}")
        inp.within(len(inp.line().word("[a-z]+")), 1, len(text))

    (text,), (pattern,) = generate(validate, "equal")
    assert (len(text), pattern) == (MOST, text[: MOST // 2])


def test_a_list_of_parents_makes_a_path():
    def validate(inp):
        n = inp.line().int(2, MOST)
        assert all(parent <= at for at, parent in enumerate(inp.line().ints(n - 1, 1, n), 1))

    assert generate(validate, "path")[1] == list(map(str, range(1, MOST)))


def test_a_narrow_range_of_reals_gets_more_places():
    assert (
        0.001
        <= float(generate(lambda inp: inp.line().float(0.001, 0.004), "random", 1)[0][0])
        <= 0.004
    )


def test_a_typo_in_the_validator_is_no_refusal():
    with pytest.raises(AttributeError, match="intz"):
        generate(lambda inp: inp.line().int(1, 9) > 3 and inp.intz(), "highest")


def test_a_rule_that_is_hardly_ever_met_is_named_and_a_sample_is_edited():
    def validate(inp):
        values = inp.line().ints(8, 0, 10**9)
        if sum(values) != 123456789:
            inp.reject("the sum is wrong")

    generated = InputGenerator(ValidatorFormat(validate, {}), []).generate(5, "random", 1)
    assert generated.text is None and generated.refusal.endswith(": the sum is wrong")
    assert generated.refusal.startswith("test_generate.py:")
    sample = b"123456780 9 0 0 0 0 0 0\n"
    text = InputGenerator(ValidatorFormat(validate, {}), [sample]).generate(5, "random", 1).text
    assert text != sample and ValidatorFormat(validate, {}).accepts(text)


def test_a_nearby_input_differs_from_a_sample_in_a_few_values():
    def validate(inp):
        for _ in range(10):
            inp.line().int(0, 10**9)

    sample = "".join(f"{1000 * number}\n" for number in range(10)).encode()
    generator = InputGenerator(ValidatorFormat(validate, {}), [sample])
    texts = [generator.generate(5, "nearby", seed).text for seed in range(40)]
    changes = [sum(map(bytes.__ne__, text.split(), sample.split())) for text in texts]
    assert changes.count(1) >= 10 and max(changes) <= 6


def shrink(validator, text, fails):
    format = ValidatorFormat(validator, {})
    InputGenerator(format, [])
    while True:
        candidates = (one for _, one in shrink_reading(format.record(text)))
        smaller = (one for one in candidates if (len(one), one) < (len(text), text))
        found = next((one for one in smaller if format.accepts(one) and fails(rows_of(one))), None)
        if not found:
            return text.decode()
        text = found


def has_degree_three(rows):
    ends = [end for row in rows for end in row[:2]]
    return any(ends.count(end) > 2 for end in ends)


@pytest.mark.parametrize(
    ("validator", "fails", "smallest"),
    [
        (cases, lambda rows: any(int(a) > 5 for row in rows[2::2] for a in row), "1\n1\n6\n"),
        (cases, lambda rows: len(rows) > 3, "2\n1\n1\n1\n1\n"),
        (array, lambda rows: len(set(rows[1])) > 2, 5),
        (tree, lambda rows: has_degree_three(rows[2:]), 11),
        (tree_by_hand, lambda rows: has_degree_three(rows[1:]), 7),
        (graph, lambda rows: int(rows[0][1]) >= int(rows[0][0]), 11),
        (string, lambda rows: len(set(rows[1][0])) > 1, 2),
        (grid, lambda rows: "#" in str(rows), 5),
        (queries, lambda rows: rows[1] != sorted(rows[1]), 7),
        (until_the_end, lambda rows: len(rows) > 1, 4),
    ],
)
def test_whole_cases_edges_and_items_are_dropped(validator, fails, smallest):
    generator = InputGenerator(ValidatorFormat(validator, {}), [])
    texts = (generator.generate(12, "random", seed).text for seed in range(200))
    large = [text for text in texts if text and len(text) > 12 and fails(rows_of(text))][:3]
    assert len(large) == 3
    for text in large:
        shrunk = shrink(validator, text, fails)
        if isinstance(smallest, str):
            assert shrunk == smallest
        else:
            assert len(shrunk.split()) <= smallest, shrunk


@pytest.mark.parametrize(
    ("read", "text", "fault"),
    [
        (lambda inp: inp.permutation(3), "3 1 2", None),
        (lambda inp: inp.permutation(3), "3 1 3", "token 3: the number is 3 for the second time"),
        (lambda inp: inp.permutation(2, first=0), "1 2", "above the maximum 1"),
        (lambda inp: inp.sorted(3), "1 1 2", None),
        (lambda inp: inp.sorted(3, distinct=True), "1 1 2", "out of order after 1"),
        (lambda inp: inp.sorted(2, reverse=True), "1 2", "out of order"),
        (lambda inp: inp.tree(3, weights=(1, 5)), "1 2 5\n3 2 1", None),
        (lambda inp: inp.tree(3, weights=(1, 5)), "1 2 5\n3 2 6", "line 2, token 3: weight is 6"),
        (lambda inp: inp.tree(3), "1 2\n2 4", "line 2, token 2: vertex is 4"),
        (lambda inp: inp.tree(3), "1 2 2\n3", "extra '2'"),
        (lambda inp: inp.tree(4), "1 2\n2 3\n3 1", "edge 3, from 3 to 1, closes a cycle"),
        (lambda inp: inp.graph(2, 1), "1 1", "is a loop"),
        (lambda inp: inp.graph(2, 2), "1 2\n2 1", "second time"),
        (lambda inp: inp.graph(2, 3, loops=True, repeats=True), "1 2\n2 1\n1 1", None),
        (lambda inp: inp.graph(2, 2, directed=True), "1 2\n2 1", None),
        (lambda inp: inp.graph(2, 2, directed=True, acyclic=True), "1 2\n2 1", "has a cycle"),
        (lambda inp: inp.graph(3, 3, directed=True, acyclic=True), "1 2\n2 3\n1 3", None),
        (lambda inp: inp.graph(3, 1, connected=True), "1 2", "not connected"),
    ],
)
def test_structures_are_checked(read, text, fault):
    reader = Reader(f"{text}\n".encode(), "input", strict=True)
    if fault:
        with pytest.raises(Rejected, match=fault):
            read(reader)
    else:
        assert read(reader)
        reader.finish()


def test_a_real_is_never_simplified_to_a_negative_zero():
    read = Read(None, ["-0.50"], -1, -0.001, "real")
    assert _make_plain(read, "-0.50") == "0.00"


@pytest.mark.parametrize("validate", VALIDATORS)
def test_the_text_is_the_same_whether_or_not_a_reading_is_wanted(validate):
    attempts = Attempts(InputGenerator(ValidatorFormat(validate, {}), []).format)
    recipe = Recipe("random", size=1101, cases="one", style_seed=1, seed=1, is_large=True)
    with_reading = attempts.make(recipe)
    without = attempts.make(replace(recipe, wants_reading=False))
    assert without.render() == with_reading.render() == render(with_reading.reading)
    assert (without.is_valid, without.volume) == (with_reading.is_valid, with_reading.volume)


@pytest.mark.parametrize("shape", ["random", "highest", "ends", "primes", "edited", "nearby"])
def test_values_stay_near_the_plainest_of_their_range(shape):
    def validate(inp):
        line = inp.line()
        n = line.int(1, 1000)
        line.int(10**6, 10**9)
        inp.line().ints(n, -(10**9), 10**9)
        inp.tree(n, weights=(1, 10**9))

    sample = b"2 999999999\n5 -123456789\n1 2 987654321\n"
    generator = InputGenerator(ValidatorFormat(validate, {}), [sample])
    for seed in range(5):
        text = generator.follow(AutoLine(4, shape, seed, values=20, edits=[seed])).text
        _, large, *others = map(int, text.split())
        assert generator.format.accepts(text)
        assert large <= 10**6 + 20 and max(map(abs, others)) <= 21


def test_values_grow_where_the_validator_refuses_small_ones():
    def validate(inp):
        assert inp.line().int(1, 10**9) > 500

    generator = InputGenerator(ValidatorFormat(validate, {}), [])
    assert 500 < int(generator.follow(AutoLine(1, "random", 1, values=6)).text) < 10**6


def test_a_maze_may_have_more_walls_than_its_only_sample():
    def validate(inp):
        cells = "".join(inp.line().word("[.#ST]{6}") for _ in range(inp.line().int(1, 9)))
        assert cells.count("S") == cells.count("T") == 1

    generator = InputGenerator(ValidatorFormat(validate, {}), [b"2\nS..#..\n.#...T\n"])
    walls = [generator.generate(6, "random", seed).text.count(b"#") for seed in range(40)]
    assert sum(count > 2 for count in walls) >= 15
