import hashlib
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.generators import Rng, between, generator, one_of, size
from judge.generators.api import BadArguments
from judge.problems import braces


@generator
def values(rng, n=size(1, 100), top=between(0, 1000), order=one_of("any", "sorted"), twice=False):
    numbers = rng.ints(n, 0, top) * (1 + twice)
    yield n
    yield sorted(numbers) if order == "sorted" else numbers


@generator
def everything(rng, n=size(5, 9)):
    yield rng.int(-(10**30), 10**30), rng.float(), rng.chance(0.3), rng.choice("abc")
    yield rng.shuffled(range(n)), rng.sample(range(10**12), 3), rng.permutation(n)
    yield rng.string(n), rng.partition(20, n)
    yield from rng.tree(n)
    yield from rng.tree(n, reach=2)
    yield from rng.graph(n, 7)
    yield from rng.graph(n, 9, connected=True)
    yield from values(rng, n=3)


def test_a_line_yields_the_same_bytes_in_every_release():
    assert values.make(["n=4", "top=9", "order=any"])[0] == b"4\n8 2 3 0\n"
    assert (
        hashlib.sha256(everything.make(["seed=1"])[0]).hexdigest()
        == "7f9c6e2366e87b7eee7dcdcdf2796699086a8042bf4d73731d0aacedd2df4def"
    )
    assert braces.fill_seed(["gen.cpp", "100", "{seed}"]) == ["gen.cpp", "100", "1200759746"]


def test_the_seed_matters_and_the_order_of_arguments_does_not():
    assert values.make(["n=9", "top=99"]) == values.make(["top=99", "n=9"])
    assert values.make(["n=9", "top=99", "seed=1"]) != values.make(["n=9", "top=99", "seed=2"])


def test_spelling_out_a_drawn_argument_gives_the_same_test():
    drawn, _ = values.make(["top=9", "order=any", "seed=5"])
    assert (
        values.make([f"n={drawn.split()[0].decode()}", "top=9", "order=any", "seed=5"])[0] == drawn
    )


def test_arguments_take_the_kind_of_their_default():
    assert (
        values.make(["n=1e1", "top=0", "twice=true"])[0] == b"10\n" + b" ".join([b"0"] * 20) + b"\n"
    )


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("m=1", "it takes n=... top=..."),
        ("5", "does not take '5'"),
        ("n=x", "n is an integer"),
        ("order=up", "one of any, sorted"),
    ],
)
def test_a_bad_argument_is_named(word, message):
    with pytest.raises(BadArguments, match=message):
        values.make([word])


def test_draws_replay_and_smaller_ones_are_simpler():
    words = ["n=3", "top=9", "order=any"]
    data, draws = values.make(words)
    assert values.make(words, draws)[0] == data
    assert values.make(words, [0, 99, 1])[0] == b"3\n0 9 1\n"


def test_every_order_is_about_equally_likely():
    rng = Rng(1)
    counts = Counter(tuple(rng.shuffled("abc")) for _ in range(6000))
    assert set(counts) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in counts.values())


def components(n, edges):
    label = list(range(n + 1))
    for a, b in edges:
        label = [label[a] if each == label[b] else each for each in label]
    return len(set(label[1:]))


@given(st.integers(0, 99), st.integers(1, 9), st.data())
def test_structures_are_what_they_claim(seed, n, data):
    rng = Rng(seed)
    tree = rng.tree(n)
    assert (len(tree), components(n, tree)) == (n - 1, 1)
    m = data.draw(st.integers(n - 1, n * (n - 1) // 2))
    for connected in (False, True):
        graph = rng.graph(n, m, connected=connected)
        assert len({frozenset(edge) for edge in graph if edge[0] != edge[1]}) == len(graph) == m
    assert components(n, graph) == 1
    parts = rng.partition(30, n, least=2)
    assert (sum(parts), len(parts), min(parts) >= 2) == (30, n, True)


@pytest.mark.parametrize("replay", [(), (3, 10**9, 0)])
def test_drawing_a_list_or_a_string_is_drawing_one_by_one(replay):
    bulk, single = Rng(1, replay), Rng(1, replay)
    assert bulk.ints(50, -3, 2) == [single.int(-3, 2) for _ in range(50)]
    assert bulk.string(50, "abc") == "".join(single.choice("abc") for _ in range(50))
    assert bulk.ints(50, 7, 7) == [single.int(7, 7) for _ in range(50)]
    assert (bulk.float(), bulk.draws) == (single.float(), single.draws)


def test_a_count_that_is_a_float_is_named_as_one():
    with pytest.raises(TypeError, match="'float' object"):
        Rng(1).ints(1e5, 1, 9)
