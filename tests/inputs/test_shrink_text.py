"""Shrinking where no format is known."""

import pytest

from judge.inputs.shrink import shrink_choices, shrink_text


@pytest.mark.parametrize(
    ("text", "smaller"),
    [
        ("3\n5 6 7\n", "2\n5 7\n"),
        ("3\n5 6 7\n1 2 3\n", "2\n6 7\n2 3\n"),
        ("3\nabc\n", "2\nac\n"),
        ("3\nabc\ndef\nghi\n", "2\nab\nde\n"),
        ("2 3\nabc\ndef\n", "2 2\nab\nde\n"),
        ("9 2\n1 2\n3 4\n", "9 1\n3 4\n"),
        ("4\n1 2\n2 3\n3 4\n", "3\n1 2\n2 3\n"),
        ("1\n3\n5 6 7\n", "1\n2\n5 7\n"),
        ("4 5 6 7 8\n", "4 5 6 8\n"),
        ("abcd\n", "ab\n"),
        ("70 70 5\n", "1 1 5\n"),
        ("-80\n", "-40\n"),
    ],
)
def test_common_formats_can_be_cut_down(text, smaller):
    assert smaller.encode() in list_shrinks(text.encode())


def list_shrinks(text, shrink=shrink_text):
    return {new for _, new in shrink(text)} - {text, b""}


@pytest.mark.parametrize("text", [b"\xff 1\n\n", b"5\n", b"1\n\n\n", b"0 0\n"])
def test_no_shrink_grows_a_text(text):
    shrinks = list_shrinks(text)
    assert shrinks and all(len(new) <= len(text) for new in shrinks)


@pytest.mark.parametrize("text", [b"", b"\n", b"0\n"])
def test_a_minimal_text_has_no_shrink(text):
    assert not list_shrinks(text)


def test_a_generators_choices_are_zeroed_dropped_and_lowered():
    assert list_shrinks(b"7 80 9\n", shrink_choices) >= {b"0 0 0\n", b"7 9\n", b"7 40 9\n"}


def test_a_search_can_go_on_from_any_shrink():
    text = b"3\n5 6 7\n"
    assert list(shrink_text(text, start=4)) == list(shrink_text(text))[4:]


def shrink_fully(text, fails, shrink=shrink_text):
    """Goes on from the place of each failure, as a stress test does. Also counts the tries."""
    before, tried = None, {text, b""}
    while text != before:
        before, shrinks = text, shrink(text)
        while found := next(shrinks, None):
            number, smaller = found
            if smaller not in tried and len(smaller) <= len(text):
                tried.add(smaller)
                if fails(smaller):
                    text, shrinks = smaller, shrink(smaller, number)
    return text, len(tried)


@pytest.mark.parametrize("shrink", [shrink_text, shrink_choices])
@pytest.mark.parametrize("threshold", [101, 123_457, 999_999_937])
def test_a_number_is_lowered_to_the_least_that_fails(shrink, threshold):
    text, tries = shrink_fully(
        b"1000000000\n", lambda text: int(text.strip() or 0) >= threshold, shrink
    )
    assert (int(text), tries < 100) == (threshold, True)


def test_a_square_shrinks_to_a_cell_that_is_off_its_diagonal():
    def fails(text):
        n, *rows = text.split() or [b"0"]
        return b"*" in text and {b"%d" % len(one) for one in (rows, *rows)} == {n}

    assert shrink_fully(b"4\n....\n...*\n....\n....\n", fails)[0] == b"1\n*\n"
