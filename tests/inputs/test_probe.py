"""Finding limits and extreme values."""

import pytest

from judge.inputs.probe.extremes import Extremes
from judge.inputs.probe.limits import DOWN, UP, USUAL_BOUNDS, find_limit


@pytest.mark.parametrize(("direction", "limit"), [(UP, 200_000), (DOWN, -50)])
def test_a_limit_is_found_in_a_few_questions(direction, limit):
    asked = []

    def accepts(value):
        asked.append(value)
        return -50 <= value <= 200_000

    assert find_limit(7, USUAL_BOUNDS, direction, accepts) == limit
    assert len(asked) <= 7


def test_each_number_of_the_first_line_has_extremes_of_its_own():
    extremes = Extremes()
    for number, text in enumerate([b"2 5.5\n-3 9\n", b"4 1\n9 9 0 1\n"]):
        extremes.scan(number, text)
    found = {
        column: [(end.value, end.input_number, bool(end.token)) for end in pair]
        for column, pair in extremes.pairs.items()
    }
    assert found == {
        0: [(2, 0, True), (4, 1, True)],
        1: [(1, 1, True), (5, 0, False)],
        None: [(-3, 0, True), (9, 0, True)],
    }
