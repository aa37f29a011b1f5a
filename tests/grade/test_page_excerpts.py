"""Which part of a wrong output the page marks, and which part of the answer."""

import pytest

from checkers.reader import Position
from judge.model import TestResult, Verdict
from judge.reports.page.excerpts import quote_failure

LONG = "a" * 5000


def quote(output, answer, position=None):
    files = {"out": output.encode(), "ans": answer.encode()}
    test = TestResult("1", Verdict.WA, position=position, output="out", answer="ans")
    return quote_failure(test, files.__getitem__)


@pytest.mark.parametrize(
    ("output", "answer", "position", "marks"),
    [
        ("1 2 9\n", "1 2 3\n", Position(1, token=3), ["9", "3"]),
        ("1\n2\n9\n", "1 2 3\n", Position(3, token=1), ["9", "3"]),
        ("1.0001 9\n", "1.0 3\n", Position(1, token=2), ["9", "3"]),
        ("1 2\n", "1 2 3\n", Position(1, token=3), ["", "3"]),
        ("1 2 3\n", "1 2\n", Position(1, token=3), ["3", ""]),
        ("x\naé\n", "x\naè\n", Position(2, byte=3), ["é", "è"]),
        (f"{LONG}x{LONG}", f"{LONG}y{LONG}", Position(1, token=1), ["x", "y"]),
        ("1  2 39\r\n", "1 2 38\n", None, ["39", "38"]),
        ("1\n", "2\n", Position(99, token=1), ["", ""]),
    ],
    ids=["token", "spacing", "float", "short", "long", "byte", "word", "no place", "bad place"],
)
def test_the_fault_and_its_counterpart_are_marked(output, answer, position, marks):
    assert [marked for _, _, marked, _ in quote(output, answer, position)] == marks


def test_lines_that_are_left_out_are_counted():
    answer = "".join(f"{number}\n" for number in range(1, 101))
    _, before, marked, after = quote(answer.replace("50", "\x1b"), answer)[0]
    assert before.split("\n") == ["(from line 44)", *map(str, range(44, 50)), ""]
    assert marked == "\\x1b"
    assert after.split("\n") == ["", *map(str, range(51, 57)), "(44 more lines)"]


def test_nothing_is_marked_where_no_token_differs():
    assert quote("1 2", "1\n2") == [("output", "1 2"), ("answer", "1\n2")]
