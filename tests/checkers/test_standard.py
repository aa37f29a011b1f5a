from io import BytesIO
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkers import Rejected, icpc, standard
from checkers.comparisons import COMPARISONS


def objection(name, output, answer, *args):
    try:
        COMPARISONS[name].compare(BytesIO(output), BytesIO(answer), *args)
    except Rejected as rejected:
        return str(rejected)
    return ""


@pytest.mark.parametrize("name", ["tokens", "lines", "yesno", "unordered", "unordered_lines"])
@pytest.mark.parametrize(
    "output", [b"1 a\nb\n", b"\xef\xbb\xbf1 a\nb\n", b"1 a\r\nb\r\n", b"1 a  \nb \n\n", b"1 a\nb"]
)
def test_how_the_output_was_saved_changes_nothing(name, output):
    assert objection(name, output, b"1 a\nb\n") == ""


@pytest.mark.parametrize(
    ("name", "output", "answer", "message"),
    [
        ("tokens", b"1\n2 4\n", b"1 2 3", "output line 2, token 2: expected '3', found '4'"),
        ("tokens", b"1 2\n", b"1 2 3", "output line 1, token 3: expected '3', but the output ends"),
        ("tokens", b"\n", b"1", "output line 1, token 1: expected '1', but the output is empty"),
        ("tokens", b"1\n2", b"1", "output line 2, token 1: extra '2' where the output should end"),
        ("tokens", b"yes", b"YES", "output line 1, token 1: expected 'YES', found 'yes'"),
        ("tokens", b"\xff\x1b", b"1", "output line 1, token 1: expected '1', found '\ufffd\\x1b'"),
        ("yesno", b"yEs no", b"YES NO", ""),
        ("yesno", b"no", b"YES", "output line 1, token 1: expected 'YES', found 'no'"),
        ("lines", b"a  b\n", b"a b\n", "output line 1, byte 3: expected 'a b', found 'a  b'"),
        ("lines", b"a\n", b"a\nb\n", "output line 2: expected 'b', but the output ends"),
        ("lines", b"a\n\nb\n", b"a\nb\n", "output line 2, byte 1: expected 'b', found ''"),
        ("exact", b"a\n", b"a\n", ""),
        ("exact", b"a", b"a\n", "output line 1, byte 2: expected 'a\\n', found 'a'"),
        ("exact", b"a\n\n", b"a\n", "output line 2: extra '\\n' where the output should end"),
        ("unordered", b"3 1\n1", b"1 1 3", ""),
        (
            "unordered",
            b"3 1 3",
            b"1 1 3",
            "output line 1, token 3: '3' comes more often than in the answer",
        ),
        ("unordered", b"3 1", b"1 1 3", "output line 1, token 3: the output ends without '1'"),
        ("unordered_lines", b"3  4\n1 2", b"1 2\n3 4\n", ""),
        (
            "unordered_lines",
            b"1 4\n3 2",
            b"1 2\n3 4\n",
            "output line 1: '1 4' is not in the answer",
        ),
        ("unordered_lines", b"1 2", b"1 2\n3 4\n", "the output ends without the line '3 4'"),
    ],
)
def test_comparisons(name, output, answer, message):
    assert objection(name, output, answer) == message


@pytest.mark.parametrize(
    ("output", "answer", "passes"),
    [
        (b"0.100001", b"0.1", True),
        (b"0.1000011", b"0.1", False),
        (b"1000001", b"1e6", True),
        (b"1000001.1", b"1e6", False),
        (b"Case -0.0", b"Case 0", True),
        (b"case 0", b"Case 0", False),
        (b"nan", b"1", False),
        (b"inf", b"1e308", False),
        (b"1e999", b"2e999", False),
        (b"1_0", b"10", False),
        (b"1." + b"0" * 10_000_000, b"1", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_floats(output, answer, passes):
    assert (objection("float", output, answer, "1e-6") == "") == passes


def test_nan_does_not_pass_even_for_itself():
    assert (
        objection("float", b"1 -nan", b"1 -nan", "1e-6")
        == "answer line 1, token 2: the jury's answer is not a number"
    )


def test_a_huge_token_gets_a_short_message():
    message = objection("tokens", b"9" * 10_000_000, b"9" * 9_999_999 + b"8")
    assert message.endswith("they first differ at byte 10000000")
    assert len(message) < 250


TEXTS = st.lists(st.sampled_from([b"a", b"b", b"ab", b" ", b"\n", b"\r\n"]), max_size=20).map(
    b"".join
)


@given(TEXTS, TEXTS, TEXTS, st.integers(1, 5))
def test_blocks_of_any_size_agree_with_splitting_the_whole(start, output, answer, block_bytes):
    output, answer = start + output, start.replace(b"\n", b"  ") + answer
    whole = objection("tokens", output, answer)
    with mock.patch.object(standard, "_BLOCK_BYTES", block_bytes):
        assert objection("tokens", output, answer) == whole
    assert (whole == "") == (output.split() == answer.split())


@pytest.mark.parametrize(
    ("output", "answer", "is_right"),
    [
        (b"1.0e400", b"1e400", True),
        (b"1" + b"0" * 400, b"1.0000001e400", True),
        (b"1.797693135e308", b"1.797693134e308", True),
        (b"1.00001e400", b"1e400", False),
        (b"-1e400", b"1e400", False),
        (b"1e400", b"0", False),
        (b"1", b"1e400", False),
        (b"2e99999999999999999999", b"1e99999999999999999999", False),
    ],
)
def test_numbers_beyond_a_doubles_range_compare_by_value(output, answer, is_right):
    assert (not objection("float", output, answer, "1e-6")) == is_right
    assert (not icpc.Flags(absolute=1e-6, relative=1e-6).objection(output, answer)) == is_right


def test_numbers_too_small_for_a_double_keep_their_relative_error():
    assert icpc.Flags(relative=1e-6).objection(b"2e-400", b"1e-400")
    assert not icpc.Flags(relative=1e-6).objection(b"1.0e-400", b"1e-400")
