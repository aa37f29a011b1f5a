from io import BytesIO

import pytest

from checkers import Reader, Rejected
from checkers.comparisons import COMPARISONS


def blame(name, output, answer, *args):
    try:
        COMPARISONS[name].compare(BytesIO(output.encode()), BytesIO(answer.encode()), *args)
    except Rejected as rejected:
        return rejected.stream
    return None


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("5", "5"),
        ("Enter n: The sum is 5\r\n\n", "5"),
        ("n:5 6", "5\n6"),
        ("x=-5", "-5"),
        ("Enter a number5", "5"),
        ("Enter a number.5", "5"),
        ("Введите число5", "5"),
        ("请输入：是", "是"),
        ("Word?YES", "YES"),
        ("Time:12:30", "12:30"),
    ],
)
def test_ending_accepts(output, answer):
    assert blame("ending", output, answer) is None


@pytest.mark.parametrize(
    "output", ["", "15", "-5", "1.5", "0,5", "1e5", "n:15", "n:-5", "is-5", "5 6", "5.", "1/5"]
)
def test_ending_rejects_what_only_ends_with_the_same_digit(output):
    assert blame("ending", output, "5") == "output"


@pytest.mark.parametrize(
    ("output", "answer"),
    [("IMPOSSIBLE", "POSSIBLE"), ("1 n:2", "1 2"), ("2", "1 2"), ("12:30", "30")],
)
def test_ending_rejects(output, answer):
    assert blame("ending", output, answer) == "output"


def test_ending_may_allow_an_error():
    assert blame("ending", "mean:0.3334", "0.33333", "1e-3") is None
    assert blame("ending", "mean:0.34", "0.33333", "1e-3") == "output"


@pytest.mark.parametrize(
    ("output", "answer", "blamed"),
    [
        ('{"b": [2.0], "a": "\\u00e9"}', '{"a": "é", "b": [2]}', None),
        ("0.30000000000000004", "0.3", None),
        ("2.0000000000000004", "2", None),
        ("9" * 5000, "9" * 5000, None),
        ("1e18", "1000000000000000001", "output"),
        ("0.3001", "0.3", "output"),
        ("1", "true", "output"),
        ("false", "0", "output"),
        ('"1"', "1", "output"),
        ("[1]", "[true]", "output"),
        ("[1, 2]", "[2, 1]", "output"),
        ("[]", "{}", "output"),
        ('{"a": 1}', '{"a": 1, "b": null}', "output"),
        ("NaN", "1", "output"),
        ("1e999999999999999999999", "1", "output"),
        ("", "null", "output"),
        pytest.param("[" * 100_000, "[]", "output", id="deep"),
        ("true", "True", "answer"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_json(output, answer, blamed):
    assert blame("json", output, answer) == blamed


@pytest.mark.parametrize(
    ("token", "places", "is_right"),
    [
        ("1.50", 2, True),
        ("1.5", 2, False),
        ("1.500", 2, False),
        ("1", (0, 3), True),
        ("1.5000", (0, 3), False),
        ("1e2", 0, False),
    ],
)
def test_a_reader_can_require_decimal_places(token, places, is_right):
    reader = Reader(token.encode(), "output")
    if is_right:
        assert reader.float(places=places) == float(token)
    else:
        with pytest.raises(Rejected):
            reader.float(places=places)
