"""Each other judge's own comparison minds just the white space that it minds there."""

from io import BytesIO

import pytest

from checkers import Rejected
from judge.core.execution.tools.line_comparisons import LINE_COMPARISONS

ANSWER = b"1 2\n3\n"
NAMES = ("cms", "hydro", "hydro_strict", "dmoj", "dmoj_rstripped", "dmoj_sorted", "dmoj_easy")


def accepts(name, output, answer, *args):
    try:
        LINE_COMPARISONS[name].compare(BytesIO(output), BytesIO(answer), *args)
    except Rejected:
        return False
    return True


@pytest.mark.parametrize(
    ("output", "marks"),
    [  # a mark for each of NAMES
        (ANSWER, "+++++++"),
        (b"1 2\n3", "++++-++"),
        (b"1 2 \n3\n", "++-++++"),
        (b"1  2\n3\n", "+--+-++"),
        (b"1 2\n3\n\n", "++-+-++"),
        (b"1 2\n3\n \n", "+--+--+"),
        (b"1 2\n\n3\n", "---+-++"),
        (b"1 2\r\n3\r\n", "++++-++"),
        (b"1 2 3\n", "------+"),
        (b"3\n1 2\n", "-----++"),
        (b"1 2\n", "-------"),
        (b"1 2\n3\n4\n", "-------"),
    ],
)
def test_white_space(output, marks):
    assert "".join("+" if accepts(name, output, ANSWER) else "-" for name in NAMES) == marks


@pytest.mark.parametrize(
    ("output", "marks"),
    [  # default, absolute, relative
        (b"x 1000.5 0.01", "+-+"),
        (b"x 1000 0.0105", "++-"),
        (b"y 1000 0.01", "---"),
        (b"x nan 0.01", "---"),
        (b"x 1000\n0.01", "---"),
    ],
)
def test_dmojs_floats(output, marks):
    modes = ("default", "absolute", "relative")
    verdicts = [accepts("dmoj_floats", output, b"x 1000 0.01\n", "3", mode) for mode in modes]
    assert verdicts == [mark == "+" for mark in marks]
