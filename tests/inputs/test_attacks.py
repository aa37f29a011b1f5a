"""The known attacks, the words of an `auto` line, and the traits by which inputs are told apart."""

import math

import pytest

from judge.inputs.auto_line import parse_auto_line
from judge.inputs.columns import gather_columns
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.traits import find_traits
from judge.inputs.validators import ValidatorFormat

pytestmark = pytest.mark.quick


def word(inp):
    n = inp.line().int(1, 20_000, "n")
    inp.line().word(f"[a-z]{{{n}}}", "s")


def array(inp):
    n = inp.line().int(1, 2000, "n")
    inp.line().ints(n, 1, 10**18, "a")


def indices(inp):
    n = inp.line().int(1, 2000, "n")
    inp.line().ints(n, 1, n, "a")


def graph(inp):
    line = inp.line()
    n = line.int(2, 2000, "n")
    inp.graph(n, line.int(n - 1, min(4000, n * (n - 1) // 2), "m"), weights=(1, 10**9))


def generate(read, words, known=()):
    generator = InputGenerator(ValidatorFormat(read, {}), known)
    text = generator.follow(parse_auto_line(words.split())).text
    assert generator.format.accepts(text)
    return text


def list_traits(read, text):
    return {trait.text for trait in find_traits(gather_columns(ValidatorFormat(read, {}), text))}


def count_collisions(letters, width, base, modulus):
    blocks = {letters[at : at + width] for at in range(0, len(letters) - width + 1, width)}
    hashes = {
        sum(letter * pow(base, power, modulus) for power, letter in enumerate(block[::-1]))
        % modulus
        for block in blocks
    }
    return len(blocks) - len(hashes)


@pytest.mark.parametrize("seed", range(4))
def test_a_thue_morse_word_collides_modulo_2_to_the_64_whatever_the_sample_is(seed):
    text = generate(word, f"size=20000 shape=thue-morse seed={seed}", [b"5\naaaab\n"])
    assert count_collisions(text.split()[1], 1024, 131, 2**64)
    assert "`s` a Thue-Morse word" in list_traits(word, text)


@pytest.mark.parametrize(("base", "modulus"), [(31, 10**9 + 7), (911382323, 2**61 - 1)])
def test_a_word_collides_under_the_base_and_modulus_of_a_source(base, modulus):
    letters = generate(word, f"size=20000 shape=thue-morse seed=1 hash={base}:{modulus}").split()[1]
    assert any(count_collisions(letters, 2**power, base, modulus) for power in range(3, 14))


def test_numbers_lie_at_squares_at_powers_of_two_and_at_primes():
    def draw(shape):
        return list(map(int, generate(array, f"size=2000 shape={shape} seed=1").split()[1:40]))

    assert all(math.isqrt(value + 1) ** 2 >= value - 1 for value in draw("squares"))
    assert all(any(abs(value - 2**k) <= 1 for k in range(61)) for value in draw("powers"))
    assert all(pow(2, value - 1, value) == 1 for value in draw("primes"))
    assert min(max(draw(shape)) for shape in ("squares", "powers", "primes")) > 2**53


@pytest.mark.parametrize(
    ("read", "shape", "trait"),
    [
        (word, "periodic", "`s` periodic"),
        (word, "nearly-equal", "`s` nearly all equal"),
        (array, "anti-quicksort", "`a` in a zigzag"),
        (array, "highest", "`a` all at the maximum"),
        (indices, "same-sum", "`a` with the sum of a permutation"),
        (graph, "layers", "`the graph` in layers"),
        (graph, "star", "`the graph` a star"),
    ],
)
def test_a_shape_is_recognised_in_the_text(read, shape, trait):
    traits = list_traits(read, generate(read, f"size=20000 shape={shape} seed=1"))
    assert {trait, "`n` at its maximum"} <= traits


def test_one_field_takes_another_shape_or_a_constant():
    text = generate(array, "size=2000 shape=random seed=1 field0=77 field1=sorted:5")
    n, *values = map(int, text.split())
    assert n == 77 and values == sorted(values) and len(set(values)) > 1


def test_a_phrase_and_near_misses_of_it_are_planted():
    words = [generate(word, f"size=30 shape=random seed={seed} word=meow") for seed in range(20)]
    assert 5 <= sum(b"meow" in text for text in words) < 20


def test_a_small_input_is_scaled_up_with_its_structure():
    small = generate(array, "size=6 shape=random seed=3 edit=4").split()[1:]
    large = generate(array, "size=2000 shape=random seed=3 edit=4 from=6 grow=repeat").split()[1:]
    assert large == (small * 2000)[:2000]


@pytest.mark.parametrize("bad", ["size=0", "shape=round", "hash=3:0", "field1=", "seed=-1"])
def test_a_word_with_no_meaning_is_refused(bad):
    with pytest.raises(ValueError, match=bad):
        parse_auto_line([bad])
