"""Which part of a wrong output the page marks, and which part of the answer."""

import pytest

from judge.model import TestResult, Verdict
from judge.reports.page.excerpts import quote_failure

LONG = "a" * 5000


def quote(output, answer, message=""):
    files = {"out": output.encode(), "ans": answer.encode()}
    test = TestResult("1", Verdict.WA, message, output="out", answer="ans")
    return quote_failure(test, files.__getitem__)


@pytest.mark.parametrize(
    ("output", "answer", "message", "marks"),
    [
        ("1 2 9\n", "1 2 3\n", "output line 1, token 3: no", ["9", "3"]),
        ("1\n2\n9\n", "1 2 3\n", "output line 3, token 1: no", ["9", "3"]),
        ("1.0001 9\n", "1.0 3\n", "output line 1, token 2: no", ["9", "3"]),
        ("1 2\n", "1 2 3\n", "output line 1, token 3: it ends", ["", "3"]),
        ("1 2 3\n", "1 2\n", "output line 1, token 3: extra", ["3", ""]),
        ("x\naé\n", "x\naè\n", "output line 2, byte 3: no", ["é", "è"]),
        (f"{LONG}x{LONG}", f"{LONG}y{LONG}", "output line 1, token 1: no", ["x", "y"]),
        ("1  2 39\r\n", "1 2 38\n", "a checker that names no place", ["39", "38"]),
        ("1\n", "2\n", "output line 99, token 0: a place that is not there", ["", ""]),
    ],
    ids=["token", "spacing", "float", "short", "long", "byte", "word", "no place", "bad place"],
)
def test_the_fault_and_its_counterpart_are_marked(output, answer, message, marks):
    assert [marked for _, _, marked, _ in quote(output, answer, message)] == marks


def test_lines_that_are_left_out_are_counted():
    answer = "".join(f"{number}\n" for number in range(1, 101))
    _, before, marked, after = quote(answer.replace("50", "\x1b"), answer)[0]
    assert before.split("\n") == ["(from line 44)", *map(str, range(44, 50)), ""]
    assert marked == "\\x1b"
    assert after.split("\n") == ["", *map(str, range(51, 57)), "(44 more lines)"]


def test_nothing_is_marked_where_no_token_differs():
    assert quote("1 2", "1\n2") == [("output", "1 2"), ("answer", "1\n2")]
