"""What is guessed from a statement and a sample, and that its validator keeps just that."""

import re
from random import Random

import pytest

from judge.errors import UsageError
from judge.guess.candidates import list_guesses
from judge.guess.statement.reading import parse_statement
from judge.guess.writing.summary import summarize
from judge.guess.writing.validator import compile_validator
from judge.inputs.generate.generator import InputGenerator

ARRAY = "3\n5 -1 7\n"
ARRAY_FORMAT = "n 1 ≤ n ≤ 2·10^5 | a[n] -10^9 ≤ a ≤ 10^9"


def as_input(text):
    return text.replace("/", "\n") + "\n"


def guess(statement, *samples):
    return next(list_guesses(samples, parse_statement(statement)))


def describe(found):
    return " | ".join(" ".join(line.split()) for line in summarize(found))


SPELLINGS = {
    "tex": r"""\InputFile
        The first line has an integer $n$ ($1 \le n \leq 200\,000$). % it was $n \le 5$
        The second has $n$ integers $a_1, \ldots, a_n$ ($|a_i| \leqslant 10^{9}$).
        \OutputFile
        Print $x$ ($1 \le n \le 4$).""",
    "codeforces source": r"""Input
        The first line has $$$n$$$ ($$$1 \le n \le 2 \cdot 10^5$$$). The second line has
        $$$n$$$ integers $$$a_i$$$ ($$$-10^9 \le a_i \le 10^9$$$).""",
    "unicode": "The first line has n (1 ⩽ n ⩽ 2×10⁵), and the next n integers aᵢ (|aᵢ| ≤ 10⁹).",
    "ascii": "Read n, then n integers a[i]. It holds that 1 <= n <= 2e5, -1e9 <= a[i] <= 1e9.",
    "rendered": """input\nstandard input\noutput\nstandard output\nAdd up a list.\nInput
        The first line has a number n (1≤n≤2⋅105).
        The second line has n integers a1,a2,…,an (−109≤ai≤109).\nExample\nInput\n3\n5 -1 7""",
    "rendered twice": """The first line has nn (1≤n≤2⋅1051≤n≤2⋅105). The second line has nn integers
        a1,a2,…,ana1,a2,…,an (−109≤ai≤109−109≤ai≤109).""",
    "rendered in a comment": """// Input\n// The first line has 𝑛\n//  (1≤𝑛≤2⋅105\n// ).
        // The second line has 𝑛\n//  integers 𝑎𝑖\n//  (−109≤𝑎𝑖≤109\n// ).""",
    "katex": "Constraints\n1≤n≤2×10 \n5\n \n−10 \n9\n ≤a \ni\n\u200b\n ≤10 \n9\n \n"
    "Input\nn\na \n1\n\u200b\n  … a \nn\n\u200b\n \nOutput\nPrint the sum.",
    "html": """<style>p {}</style><h3>Input</h3><p>The first line has <i>n</i>
        (1&nbsp;&le;&nbsp;<i>n</i>&nbsp;&lt;&nbsp;200001). Then come <i>n</i> integers
        <i>a</i><sub><i>i</i></sub> (|<i>a</i><sub><i>i</i></sub>| &le; 10<sup>9</sup>).</p>""",
    "words": """The first line has an integer n between 1 and 200,000. The second line has n
        integers, whose absolute values do not exceed 10^9.""",
    "dashed headings": "Add.\n-----Input-----\nRead n (1 ≤ n ≤ 200000), then n integers a_i "
    "(|a_i| ≤ 10^9).\n-----Examples-----\nInput\n3\n5 -1 7",
    "russian": """Входные данные\nВ первой строке дано число n от 1 до 200 000. Во второй строке
        даны n целых чисел, не превосходящих по модулю 10^9.\nВыходные данные\nВыведите сумму.""",
}


@pytest.mark.parametrize("statement", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_of_a_statement_gives_one_format(statement):
    found = guess(statement, ARRAY)
    assert (describe(found), found.doubts) == (ARRAY_FORMAT, [])


# A statement, a sample, another legal input, and illegal ones. A slash ends a line.
RULES = {
    "sum over cases": (
        "The first line has t (1 ≤ t ≤ 100). Each case has n (1 ≤ n ≤ 4), and then a line of n "
        "integers a_i (0 ≤ a_i ≤ 9). The sum of n over all test cases does not exceed 5.",
        "2/1/7/2/3 4",
        "2/4/0 0 0 0/1/9",
        ["2/4/0 0 0 0/2/9 9", "1/5/0 0 0 0 0"],
    ),
    "equal sizes": (
        "The first line has n and m (1 ≤ n, m ≤ 9). The next line has m integers b_i. The last "
        "line has n integers c_i (1 ≤ b_i ≤ 5, 1 ≤ c_i ≤ 9).",
        "2 2/1 2/3 4",
        "1 3/1 2 5/9",
        ["1 3/1/2 5 5", "1 1/9/1"],
    ),
    "chain": (
        "The only line has l, r and n (1 ≤ l < r ≤ n ≤ 50).",
        "1 3 6",
        "49 50 50",
        ["3 3 6", "1 7 6", "1 2 51"],
    ),
    "product": (
        "The first line has n and m (1 ≤ n, m; nm ≤ 12). Then come n lines of m characters, each "
        "'.', '#' or 'S'. There is exactly one 'S'.",
        "2 3/.#./S..",
        "4 3/.../.../###/..S",
        ["2 2/../..", "2 2/S./.S", "1 13/S............", "1 2/Sx"],
    ),
    "tree": (
        "В первой строке дано n (2 ≤ n ≤ 99). В следующих n − 1 строках даны u, v и w "
        "(1 ≤ u < v ≤ n, 0 ≤ w ≤ 5). Гарантируется, что это дерево.",
        "3/1 2 4/1 3 0",
        "4/3 4 5/2 3 0/1 4 1",
        ["4/1 2 1/2 3 1/1 3 1", "2/2 1 1", "2/1 2 6"],
    ),
    "parents": (
        "The first line has n (2 ≤ n ≤ 99). The next has n − 1 integers p_2, ..., p_n "
        "(1 ≤ p_i < i), the parents in the tree.",
        "4/1 1 2",
        "4/1 2 3",
        ["4/1 3 1", "2/2"],
    ),
    "graph": (
        "The first line has n and m (1 ≤ n, m ≤ 99). Each of the next m lines has an edge u v "
        "(0 ≤ u, v < n). The graph may have loops. It is guaranteed that it is connected.",
        "3 2/0 1/2 1",
        "2 2/1 1/0 1",
        ["3 2/0 1/1 1", "2 2/0 1/1 0", "2 1/1 2"],
    ),
    "permutation": (
        "The first line has n (1 ≤ n ≤ 99). The next has n integers p_i. Each number from 1 to n "
        "appears exactly once.",
        "3/1 2 3",
        "4/4 1 3 2",
        ["3/1 1 2", "2/2 3"],
    ),
    "distinct points": (
        "The first line has an even integer n (2 ≤ n ≤ 99). Each of the next n lines has x_i and "
        "y_i (|x_i|, |y_i| ≤ 9). No two points coincide.",
        "2/1 1/1 2",
        "2/-9 0/0 0",
        ["2/1 1/1 1", "3/1 1/2 2/3 3", "2/10 0/0 0"],
    ),
    "rising": (
        "The first line has n (1 ≤ n ≤ 99). The next has n integers (1 ≤ a_1 < a_2 < … < a_n ≤ 9).",
        "3/2 4 8",
        "2/1 9",
        ["2/4 4", "2/5 4", "2/5 10"],
    ),
    "two arrays": (
        "The first line has n (1 ≤ n ≤ 9). The second has n integers a_i. The third has n integers "
        "b_i (1 ≤ a_i ≤ b_i ≤ 9).",
        "3/2 4 8/3 4 9",
        "2/9 1/9 1",
        ["2/9 1/1 9"],
    ),
    "strings": (
        "The first line has t (1 ≤ t ≤ 9). Each case has the strings s and t (1 ≤ |s| ≤ 5) of "
        "lowercase letters, on two lines. They have equal lengths.",
        "2/ab/cd/abc/abd",
        "1/zzzzz/yyyyy",
        ["1/ab/c", "1/A/B", "1/aaaaaa/aaaaaa"],
    ),
    "first letters": (
        "The first line has n and k (1 ≤ n ≤ 9, 1 ≤ k ≤ 26). The second line has a string of "
        "length n, of the first k letters of the alphabet.",
        "4 2/abba",
        "2 26/az",
        ["2 2/ac"],
    ),
    "bits": (
        "The only line has a binary string s (1 ≤ |s| ≤ 30).",
        "110",
        "0000",
        ["12"],
    ),
    "queries": (
        "The first line has n and q (1 ≤ n, q ≤ 9). Each of the next q lines has a query, "
        "`1 x` (0 ≤ x ≤ 50) or `2 l r` (1 ≤ l ≤ r ≤ n). There is at least one query of type 2.",
        "4 3/1 7/2 1 3/1 0",
        "2 2/1 50/2 2 2",
        ["2 1/1 50", "2 1/2 2 1", "2 1/2 1 3"],
    ),
    "until the end": (
        "The input has several test cases, and is terminated by end-of-file. Each has a and b "
        "(1 ≤ a ≤ b ≤ 9). The number of test cases does not exceed 3.",
        "1 2/3 3",
        "1 9/2 2/5 6",
        ["1 1/1 1/1 1/1 1", "2 1"],
    ),
    "until a zero": (
        "Each test case has n (1 ≤ n ≤ 9), and a line of n integers (1 ≤ a_i ≤ 9). The input ends "
        "with a line that holds 0.",
        "2/1 2/3/4 5 6/0",
        "1/9/0",
        ["1/9", "1/0/0"],
    ),
    "a number that is no power": ("The only line has c (0 ≤ c < 256).", "7", "255", ["256"]),
    "nor is one in TeX": (r"The only line has $c$ ($0 \le c \le 108$).", "7", "108", ["109"]),
    "macros": (
        r"\newcommand{\maxn}{40} Count to $n$. \begin{Input} One integer $n$ ($2 \le n \le \maxn$)."
        r"\end{Input} \begin{Output} There is no answer above $n$. \end{Output}",
        "5",
        "40",
        ["41"],
    ),
    "a product as a count, and a first item": (
        "The first line has n and m (1 ≤ n, m ≤ 9). The next has nm integers b_1, b_2, ..., b_nm "
        "(0 ≤ b_i ≤ 9). It is guaranteed that b_1 ≠ 0.",
        "2 3/3 5 2 0 9 5",
        "1 2/1 0",
        ["1 2/0 1", "2 2/1 1"],
    ),
    "labels": (
        "The first line has x_A and y_A. The next has x_B and y_B (1 ≤ x_A < x_B ≤ 9, "
        "1 ≤ y_A, y_B ≤ 5).",
        "1 2/3 2",
        "8 5/9 1",
        ["3 1/3 1", "1 6/2 1"],
    ),
    "one case in the sample": (
        "The first line has T (1 ≤ T ≤ 20), the number of test cases. Each case has a line with n "
        "(1 ≤ n ≤ 9), and a line of n integers (1 ≤ a_i ≤ 9).",
        "1/3/3 5 7",
        "2/1/4/2/5 6",
        ["2/1/4/5"],
    ),
    "a range in the story": (
        "Count the numbers from A to B.\nInput\nThe only line has A and B (1 ≤ A, B ≤ 9).",
        "2 5",
        "9 9",
        ["5 2"],
    ),
    "subtasks": (
        "Input\nThe only line has n (1 ≤ n ≤ 500).\nScoring\nFor 10 points, n ≤ 7.",
        "5",
        "500",
        ["501"],
    ),
    "no statement: ranges": (
        "",
        "5 3/7 2 9 4 6/1 3/2 5/4 4",
        "2 2/10 1/2 2/1 2",
        ["2 2/1 1/2 1/1 1", "1 2/1/1 1/1 1"],
    ),
    "no statement: tree": ("", "4/1 2/1 3/3 4", "3/3 2/1 2", ["3/1 2/1 2"]),
    "no statement: permutation": ("", "4/2 4 1 3", "2/1 2", ["2/1 1"]),
    "no statement: counting is no rule": ("", "5/1 2 3 4 5", "2/2 2", ["2/0 1"]),
    "no statement: maze": ("", "2 4/S..#/.#.T", "2 2/TS/..", ["2 2/SS/..", "2 2/ST/.x"]),
    "no statement: queries": (
        "",
        "5 4/1 2 7/2 1 3/1 4 9/2 3 5",
        "2 2/1 1 9/2 1 2",
        ["2 2/1 1 9/2 1 9"],
    ),
}


@pytest.mark.parametrize(("statement", "sample", "legal", "illegal"), RULES.values(), ids=RULES)
def test_a_rule_is_kept_and_inputs_can_be_drawn(statement, sample, legal, illegal):
    found = guess(statement, as_input(sample))
    assert found.doubts == []
    format = compile_validator(found)
    accepted = [text for text in (legal, *illegal) if format.accepts(as_input(text).encode())]
    assert accepted == [legal], describe(found)
    generator = InputGenerator(format, [as_input(sample).encode()])
    drawn = {generator.generate(5, "random", seed).text for seed in range(6)}
    assert len(drawn) > 2 and all(map(format.accepts, drawn))


@pytest.mark.parametrize(
    "sentence",
    [
        "It is guaranteed that a solution exists.",
        "Гарантируется, что сумма делится на 3.",
        "n is prime.",
        "It is guaranteed that no two values have a common divisor.",
        "The values do not add up to zero.",
        "There is at least one positive value.",
        "The i-th value is never a_1.",
        "It holds that gcd(n, a_1) != 1.",
        "It holds that a_2 < 0.",
        "It holds that 1 <= q <= 9.",
    ],
)
def test_a_promise_with_no_rule_is_quoted_as_a_doubt(sentence):
    assert guess(f"{SPELLINGS['unicode']}\n{sentence}", ARRAY).doubts == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "The values are not necessarily distinct.",
        "It is guaranteed that the answer fits in 64 bits.",
        "The numbers have no leading zeros.",
    ],
)
def test_a_sentence_that_forbids_nothing_is_no_doubt(sentence):
    assert guess(f"{SPELLINGS['unicode']}\n{sentence}", ARRAY).doubts == []


def test_a_promise_in_the_story_is_a_doubt_too():
    story = "You are given n segments. The segments are pairwise disjoint."
    statement = f"{story}\nInput\nThe first line has n. Each of the next n lines has l and r."
    assert guess(statement, "2\n1 3\n5 6\n").doubts == ["The segments are pairwise disjoint."]


@pytest.mark.parametrize(
    ("statement", "sample"),
    [
        ("The first line has n (2 ≤ n ≤ 9), and the next has n brackets.", "4/(())"),
        (
            "The first line has n (2 ≤ n ≤ 9). The next n − 1 lines have the edges u v b c of a "
            "tree (1 ≤ u, v ≤ n, 1 ≤ b, c ≤ 9).",
            "3/1 2 4 5/2 3 6 7",
        ),
        (
            "The first line has n (2 ≤ n ≤ 9). The next n − 1 lines have edges u v (1 ≤ u, v ≤ n). "
            "It is guaranteed that vertex i is beside vertex 1 in the tree for 1 ≤ i ≤ n.",
            "3/1 2/1 3",
        ),
    ],
)
def test_a_structure_with_no_rule_is_a_doubt(statement, sample):
    assert guess(statement, as_input(sample)).doubts


def test_a_bound_that_only_the_samples_give_is_marked():
    found = guess("The first line has n (1 ≤ n ≤ 9). Then come n integers a_i.", ARRAY)
    assert describe(found).endswith("a is only as large as in the samples")


def test_promises_in_another_language_cannot_be_read():
    found = guess("Eingabe: n (1 ≤ n ≤ 9), dann n verschiedene Zahlen a_i (|a_i| ≤ 9).", ARRAY)
    assert found.doubts == ["the statement is in neither English nor Russian"]


def test_a_size_is_still_a_size_where_a_sample_has_an_empty_case():
    statement = (
        "The first line has t (1 ≤ t ≤ 99). Each case has n (0 ≤ n ≤ 500000), and then n lines "
        "of x and y (|x|, |y| ≤ 10^9)."
    )
    sample = as_input("3/2/1 1/5 7/0/1/4 4")
    generator = InputGenerator(compile_validator(guess(statement, sample)), [sample.encode()])
    assert [role for _, role in generator.survey.fields].count("size") == 2


def test_odd_characters_stay_text_in_the_validator():
    sample = '5\n{"\\}]\n'
    format = compile_validator(guess("", sample))
    assert format.accepts(b'2\n"{\n') and not format.accepts(b"2\nab\n")


def test_a_huge_statement_is_refused():
    with pytest.raises(UsageError, match="50,000 characters"):
        parse_statement("n " * 60_000)


def test_a_garbled_statement_gives_a_validator_that_takes_the_sample_or_none():
    rng, guessed = Random(1), 0
    words = re.findall(r"\S+", " ".join(row[0] for row in RULES.values()) + " / 0 ^ | 0.5 None")
    for statement, sample, *_ in RULES.values():
        garbled = [rng.choice(words) if rng.random() < 0.15 else one for one in statement.split()]
        for found in list_guesses([as_input(sample)], parse_statement(" ".join(garbled))):
            assert compile_validator(found).accepts(as_input(sample).encode()) and describe(found)
            guessed += 1
            break
    assert guessed > len(RULES) / 2
