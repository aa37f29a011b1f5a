import pytest

from judge.stress import cuts


@pytest.mark.parametrize(
    ("text", "smaller"),
    [
        ("3\n5 6 7\n", "2\n5 7\n"),
        ("3\n5 6 7\n1 2 3\n", "2\n6 7\n2 3\n"),
        ("3\nabc\n", "2\nac\n"),
        ("3\nabc\ndef\nghi\n", "2\nbc\nef\n"),
        ("2 3\nabc\ndef\n", "2 2\nab\nde\n"),
        ("9 2\n1 2\n3 4\n", "9 1\n3 4\n"),
        ("4\n1 2\n2 3\n3 4\n", "3\n1 2\n2 3\n"),
        ("abcd\n", "ab\n"),
        ("70 70 5\n", "1 1 5\n"),
        ("-80\n", "-40\n"),
    ],
)
def test_common_formats_can_be_cut_down(text, smaller):
    assert smaller.encode() in {each for edits in cuts.OF_TEXT for each in edits(text.encode())}


@pytest.mark.parametrize("text", [b"", b"\n", b"0\n", b"\xff 1\n\n", b"5\n", b"1\n\n\n", b"0 0\n"])
def test_no_edit_grows_a_text(text):
    edited = [each for edits in (*cuts.OF_TEXT, *cuts.OF_DRAWS) for each in edits(text)]
    assert all(len(each) <= len(text) and each != text for each in edited)
