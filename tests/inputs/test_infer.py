"""A format is inferred from samples and a validator that can only be run."""

import pickle
from textwrap import indent

import pytest

from checkers import validator
from checkers.reader import Rejected
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.infer import infer_grammar
from judge.inputs.infer.oracle import MAX_QUESTIONS
from judge.inputs.interpreter import GrammarFormat
from judge.inputs.shrink import shrink_reading


def define(body):
    """Returns a function that gives this validator's objection to an input."""
    module = {}
    exec(f"def read(inp):\n{indent(body, '    ')}", module)

    def validate(text):
        try:
            validator(module["read"])(text)
        except Rejected as error:
            return str(error)
        return ""

    return validate


def silence(validate):
    return lambda text: validate(text) and "the validator exited with status 43"


def infer(validate, *samples):
    assert [validate(sample.encode()) for sample in samples] == [""] * len(samples)
    grammar = infer_grammar([sample.encode() for sample in samples], validate)
    return GrammarFormat(pickle.loads(pickle.dumps(grammar)))  # as it reaches the sandbox


# Each has a validator, its samples, and other inputs, valid or not, on which the two must agree.
FORMATS = {
    "array": (
        "line = inp.line(); n = line.int(2, 300); line.int(1, n)\ninp.line().ints(n, -50, 10**12)",
        ["4 2\n5 1 7 7\n", "3 3\n1 2 0\n"],
        ["2 1\n-50 1000000000000\n", "2 3\n1 1\n", "0 1\n\n", "2 1\n-51 0\n", "2 1\n0 1000000000001\n", "300 300\n" + "1 " * 299 + "1\n", "301 1\n" + "1 " * 300 + "1\n"],
    ),
    "cases": (
        "for _ in range(inp.line().int(1, 100)):\n n = inp.line().int(1, 50); inp.line().ints(n, 0, 9)",
        ["3\n1\n5\n3\n1 2 2\n2\n4 1\n"],
        ["1\n4\n0 9 9 0\n", "100\n" + "1\n1\n" * 100, "101\n" + "1\n1\n" * 101, "1\n2\n1\n", "1\n1\n10\n"],
    ),
    "a fixed length that equals a count": (
        "line = inp.line(); n, m = line.int(1, 50), line.int(1, 99)\nfor _ in range(n): inp.line().word('[a-z]{1,20}')\nfor _ in range(m): inp.line().word('[A-Z]{3}')",
        ["5 3\nplum\nfig\npear\nquince\nmelon\nAAB\nCDE\nXYZ\n"],
        ["1 4\na\nAAB\nCDE\nXYZ\nAAB\n", "1 1\nfig\nXYZ\n", "1 1\nfig\nX\n", "2 1\nfig\nXYZ\nXYZ\n"],
    ),
    "permutation": (
        "n = inp.line().int(1, 9); inp.line().permutation(n)",
        ["4\n2 4 1 3\n", "2\n1 2\n"],
        ["3\n3 2 1\n", "3\n1 1 2\n", "3\n1 2 4\n", "1\n1\n"],
    ),
    "sorted": (
        "n = inp.line().int(1, 20); inp.line().sorted(n, 0, 1000)",
        ["4\n2 5 8 30\n"],
        ["3\n0 0 1000\n", "3\n2 1 3\n", "1\n1001\n"],
    ),
    "in order by chance": (
        "n = inp.line().int(1, 20); inp.line().ints(n, 0, 1000)",
        ["4\n1 2 3 4\n"],
        ["3\n9 0 0\n", "1\n1000\n"],
    ),
    "tree": (
        "inp.tree(inp.line().int(2, 50), weights=(1, 100))",
        ["4\n1 2 5\n2 3 1\n2 4 7\n", "2\n1 2 3\n"],
        ["3\n3 1 100\n2 1 1\n", "3\n1 2 1\n2 1 1\n", "2\n1 3 1\n", "2\n1 2 101\n"],
    ),
    "parents": (
        "n = inp.line().int(2, 50); line = inp.line()\nfor i in range(1, n): line.int(1, i)",
        ["6\n1 1 2 4 3\n"],
        ["4\n1 2 3\n", "4\n1 3 1\n", "2\n1\n"],
    ),
    "graph": (
        "line = inp.line(); n = line.int(1, 50); inp.graph(n, line.int(0, 99), connected=True)",
        ["4 5\n1 2\n3 2\n3 4\n1 3\n4 1\n", "3 2\n1 2\n2 3\n"],
        ["3 3\n1 2\n2 3\n3 1\n", "3 3\n1 2\n2 1\n2 3\n", "2 2\n1 1\n1 2\n", "4 3\n1 2\n2 3\n3 1\n"],
    ),
    "intervals": (
        "line = inp.line(); n = line.int(1, 1000)\nfor _ in range(line.int(1, 10)):\n line = inp.line(); line.int(line.int(1, n), n)",
        ["9 3\n2 5\n4 4\n3 9\n", "6 1\n2 3\n"],
        ["1000 1\n1 1000\n", "5 1\n3 2\n", "5 1\n3 6\n", "1 2\n1 1\n1 1\n"],
    ),
    "coordinates": (
        "n = inp.line().int(1, 1000); inp.line().int(-n, n)",
        ["7\n-3\n", "20\n4\n"],
        ["1000\n-1000\n", "5\n-6\n", "5\n6\n", "5\n5\n"],
    ),
    "a few lines of one width": (
        "inp.line().ints(2, -100, 100); inp.line().ints(2, -100, 100); inp.line().ints(2, 1, 1000)",
        ["-1 1\n-2 2\n6 6\n", "0 1\n2 3\n6 3\n"],
        ["-100 100\n100 -100\n1 1000\n", "1 1\n1 1\n0 1\n", "101 1\n1 1\n1 1\n"],
    ),
    "many lines of one width": (
        "for _ in range(4): inp.line().ints(4, 0, 50)",
        ["2 0 0 2\n4 16 8 2\n2 6 32 4\n1 1 6 0\n"],
        ["50 0 50 0\n" * 4, "1 1 1 1\n" * 3 + "1 1 1 51\n", "1 1 1 1\n" * 5],
    ),
    "square grid": (
        "line = inp.line(); n = line.int(1, 20); m = line.int(1, 30)\nfor _ in range(n): inp.line().word('[#.]{%d}' % m)",
        ["3 3\n#..\n.#.\n...\n"],
        ["1 30\n" + "#" * 30 + "\n", "2 1\n.\n#\n", "1 2\n.\n#\n", "1 1\nx\n"],
    ),
    "binary word": (
        "n = inp.line().int(1, 100); inp.line().word('[01]{%d}' % n)",
        ["4\n1011\n"],
        ["2\n00\n", "2\n12\n", "3\n11\n"],
    ),
    "free word": (
        "inp.line().word('[a-z]{1,1000}')",
        ["abc\n"],
        ["z\n", "q" * 1000 + "\n", "q" * 1001 + "\n", "A\n"],
    ),
    "narrow alphabet": ("inp.line().word('[abc]{2,10}')", ["abca\n"], ["cc\n", "ad\n", "a\n"]),
    "keywords": (
        "for _ in range(inp.line().int(1, 10)): inp.line().word('left|right')",
        ["3\nleft\nright\nleft\n"],
        ["1\nright\n", "1\nlift\n"],
    ),
    "queries": (
        "for _ in range(inp.line().int(1, 10)):\n line = inp.line()\n line.ints(2, 1, 100) if line.word('add|pop') == 'add' else None",
        ["3\nadd 1 2\npop\nadd 5 3\n"],
        ["1\npop\n", "1\nadd 100 1\n", "1\npop 1 1\n", "1\nadd\n"],
    ),
    "queries of one width": (
        "line = inp.line(); n = line.int(1, 50)\nfor _ in range(line.int(1, 10)):\n line = inp.line(); kind = line.int(1, 2); line.int(1, n); line.int(1, n if kind == 2 else 1000)",
        ["5 3\n1 2 4\n2 1 3\n2 5 5\n"],
        ["2 1\n1 1 1000\n", "2 1\n2 1 3\n", "9 1\n2 9 9\n"],
    ),
    "names, not keywords": (
        "for _ in range(inp.line().int(1, 10)): inp.text('[a-z ]{1,30}')",
        ["3\nann likes tea\nbob sleeps\nann likes bob\n"],
        ["1\nzed\n", "1\nZed\n"],
    ),
    "rows with counts": (
        "for _ in range(inp.line().int(1, 10)):\n line = inp.line(); line.ints(line.int(0, 5), 1, 100)",
        ["3\n2 7 9\n0\n3 8 1 1\n"],
        ["1\n5 1 1 1 1 100\n", "1\n2 1\n", "1\n6 1 1 1 1 1 1\n"],
    ),
    "until zero": (
        "while n := inp.line().int(0, 10): inp.line().ints(n, 1, 100)",
        ["2\n7 9\n3\n8 1 1\n1\n6\n0\n"],
        ["4\n1 1 1 100\n0\n", "1\n1\n", "1\n101\n0\n"],
    ),
    "until the end": (
        "while not inp.at_end(): inp.line().ints(2, 0, 1000)",
        ["10 12\n71 5\n1 123\n"],
        ["0 1000\n", "1 1\n" * 9, "1\n"],
    ),
    "reals": (
        "for _ in range(inp.line().int(1, 10)): inp.line().float(-10, 100, places=2)",
        ["2\n1.50\n0.25\n"],
        ["1\n-10.00\n", "1\n100.00\n", "1\n100.01\n", "1\n1.5\n"],
    ),
    "words of a line": (
        "inp.text('[a-z]{1,15}( [a-z]{1,15}){0,9}')",
        ["to be or not\n", "hello there\n"],
        ["z" * 15 + "\n", "z" * 16 + "\n", "a " * 9 + "a\n", "a " * 10 + "a\n", "a  b\n"],
    ),
    "signed names": (
        "for _ in range(inp.line().int(1, 10)): inp.line().word('[+-][a-z]{1,9}')",
        ["3\n+tea\n-milk\n+sugar\n"],
        ["1\n-z\n", "1\ntea\n", "1\n+a-b\n"],
    ),
    "distinct points": (
        "n = inp.line().int(1, 50)\nif len({tuple(inp.line().ints(2, -9, 9)) for _ in range(n)}) < n: inp.reject('twice')",
        ["3\n1 2\n5 -3\n7 7\n"],
        ["2\n1 2\n1 3\n", "2\n1 2\n2 1\n", "2\n1 2\n1 2\n", "1\n4 4\n"],
    ),
    "a range in one assertion": (
        "low, high = inp.line().ints(2)\nif not 1 <= low <= high <= 10**18: inp.reject('bad')",
        ["1 127\n", "74 80\n"],
        [f"{10**18} {10**18}\n", "5 4\n", "0 4\n"],
    ),
    "a length that is the same in each sample": (
        "n = inp.line().int(2, 50); inp.line().ints(n - 1, 0, 99); inp.line().ints(n, 0, 99)",
        ["2\n50\n5 1\n", "2\n40\n1 5\n"],
        ["3\n1 1\n1 1 1\n", "3\n1\n1 1 1\n"],
    ),
    "sentence": (
        "inp.text('[a-z ]{1,80}')",
        ["to be or not\n", "hello there\n"],
        ["why\n", "a b c d e f g\n", "a" * 81 + "\n"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("gives_reasons", [True, False], ids=["reasons", "silent"])
@pytest.mark.parametrize("name", FORMATS)
def test_the_inferred_validator_agrees_with_the_real_one(name, gives_reasons):
    body, samples, others = FORMATS[name]
    real = define(body)
    inferred = infer(real if gives_reasons else silence(real), *samples)
    texts = map(str.encode, others)
    assert [text for text in texts if inferred.accepts(text) == bool(real(text))] == []


@pytest.mark.parametrize("name", FORMATS)
def test_an_inferred_format_generates_and_shrinks_inputs_that_the_real_validator_accepts(name):
    body, samples, _ = FORMATS[name]
    real = define(body)
    inferred = infer(real, *samples)
    generator = InputGenerator(inferred, [sample.encode() for sample in samples])
    texts = {
        generator.generate(5, shape, seed).text
        for shape in ("random", "edited")
        for seed in range(3)
    }
    assert len(texts) > 2 and not any(map(real, texts))
    largest = max(texts, key=len)
    shrinks = (text for _, text in shrink_reading(inferred.record(largest)))
    assert any(len(text) < len(largest) and not real(text) for text in shrinks)


def test_names_are_listed_once_and_pairs_refer_to_them():
    real = define(
        """line = inp.line(); n = line.int(1, 12); m = line.int(0, n * (n - 1) // 2)
names = {inp.line().word('[A-Z][a-z]{0,9}') for _ in range(n)}
if len(names) < n: inp.reject('a name twice')
pairs = {frozenset(inp.text().split()) for _ in range(m)}
if len(pairs) < m: inp.reject('a pair twice')
if any(len(pair & names) != 2 for pair in pairs): inp.reject('not two names')"""
    )
    sample = "4 2\nAnn\nCharlie\nBob\nEve\nAnn Charlie\nBob Charlie\n"
    generator = InputGenerator(infer(real, sample, "2 0\nAnn\nBob\n"), [sample.encode()])
    texts = [generator.generate(1000, "random", seed).text for seed in range(4)]
    assert not any(map(real, texts))
    assert any(text.startswith(b"12 ") and text.count(b"\n") > 40 for text in texts)


def test_an_integer_past_64_bits_is_generated_with_as_many_digits_as_it_may_have():
    real = define("line = inp.line(); line.int(1, 10**100); line.int(1, 9)")
    generator = InputGenerator(infer(real, "20 3\n"), [b"20 3\n"])
    texts = [generator.generate(1000, "random", seed).text for seed in range(8)]
    assert not any(map(real, texts))
    assert max(len(text.split()[0]) for text in texts) == 100


@pytest.mark.parametrize("read", [int, lambda text: float(int(text))], ids=["int", "double"])
def test_the_most_digits_that_can_be_read_are_not_taken_for_a_bound(read):
    def real(text):
        try:
            return "" if read(text) > 0 else "not positive"
        except (ValueError, OverflowError):
            return "not a number"

    assert find_bounds_of_first_number(infer(real, "20\n")) == (1, 20)


def find_bounds_of_first_number(inferred):
    first = inferred.grammar[0].fields[0]
    return first.low.value, first.high.value


def test_a_large_count_is_found_without_a_large_input():
    real, sizes = define("n = inp.line().int(1, 123456); inp.line().ints(n, 1, 9)"), []
    inferred = infer(lambda text: sizes.append(len(text)) or real(text), "2\n4 5\n")
    assert find_bounds_of_first_number(inferred) == (1, 123456)
    assert max(sizes) < 100


@pytest.mark.parametrize(
    ("rule", "sample", "bounds"),
    [
        ("2 <= n <= 5000 and n - 1 <= m <= 9000", "4 3\n1 2\n2 3\n3 4\n", (2, 5000)),
        ("1 <= m <= n <= 300", "5 3\n1 2\n2 3\n3 5\n", (1, 300)),
    ],
)
def test_a_size_is_not_held_back_by_a_later_one_in_the_same_assertion(rule, sample, bounds):
    real = define(
        "line = inp.line(); n, m = line.int(), line.int()\n"
        f"inp.within(int({rule}), 1, 1, 'the sizes')\n"
        "for _ in range(m): inp.line().ints(2, 1, n)"
    )
    assert find_bounds_of_first_number(infer(real, sample)) == bounds


def test_a_larger_input_is_studied_if_the_result_refuses_it():
    real = define("n = inp.line().int(1, 9999); inp.line().word('[.#*]{%d}' % n)")
    inferred = infer(real, "3\n.#.\n", "6000\n" + ".*" * 3000 + "\n")
    assert inferred.accepts(b"2\n*#\n")


def test_a_validator_that_checks_nothing_leaves_the_known_values():
    inferred = infer(lambda text: "", "7 NS\n", "12 EWE\n")
    assert inferred.accepts(b"9 SEW\n")
    assert not any(inferred.accepts(text) for text in (b"13 NS\n", b"7 AB\n", b"7 NSNS\n"))


@pytest.mark.parametrize("word", ['"+1/0+"', "{1/0}", "\\", "'''", "[^a-", "é😀"])
def test_text_from_an_input_is_only_ever_data(word):
    def validate(text):
        return "" if text == sample.encode() else "no"

    for sample in (f"{word}\n", f"{len(word)}\n{word}\n", f"3\n{word} 1\nb\n{word} 2\n"):
        assert infer(validate, sample).accepts(sample.encode())


@pytest.mark.parametrize(
    "known", [[], [b"\xff\n"], [b"1  2 \n"], [b"1\n", b"1 2\n3\n4 5 6 7\n\n9\n"]]
)
def test_no_format_fits(known):
    assert infer_grammar(known, lambda text: "") is None


def test_the_questions_are_few_and_always_the_same():
    real = define("for _ in range(5): inp.line().ints(8, -777, 7777)")
    sample = "".join(f"{row} 12 5 9 33 8 21 {row + 40}\n" for row in range(5))
    first, second = [], []
    grammars = [
        infer_grammar([sample.encode()], lambda text, asked=asked: asked.append(text) or real(text))
        for asked in (first, second)
    ]
    assert repr(grammars[0]) == repr(grammars[1])
    assert first == second
    assert len(first) <= MAX_QUESTIONS


@pytest.mark.parametrize("place", ["1:{}:", "line 1, column {}:"])
def test_a_column_that_moves_with_the_value_is_no_other_objection(place):
    real = define("inp.line().int(-30, 5000)")

    def validate(text):
        return real(text) and f"{place.format(len(text))} out of range"

    assert find_bounds_of_first_number(infer(validate, "7\n")) == (-30, 5000)


def test_a_negative_zero_that_the_real_validator_allows_does_not_spoil_the_format():
    validate = define(r"inp.line().word(r'-?[0-9]\.[0-9]{2}')")
    inferred = infer(validate, "-0.00\n", "-1.25\n", "3.50\n")
    assert inferred.accepts(b"0.00\n") and inferred.accepts(b"-1.00\n")
