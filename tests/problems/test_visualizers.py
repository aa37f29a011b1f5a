"""The shipped visualizers name the right fault, stay small, and survive any output."""

from xml.etree import ElementTree

import pytest

from support.shipped import ROOT, load

SAMPLES = {"knight": "2", "bcs": "1", "cards": "2"}


def caption(problem, output, test=None, answer=b""):
    """Draws on a sample unless given a test, and checks what holds for every picture."""
    if test is None:
        sample = ROOT / "problems" / problem / "samples" / SAMPLES[problem]
        test, answer = (sample.with_suffix(suffix).read_bytes() for suffix in (".in", ".ans"))
    picture = load(f"problems/{problem}/visualizer.py").draw(test, output, answer)
    svg = picture.svg().encode()
    ElementTree.fromstring(svg)
    assert len(svg) < 60_000
    assert picture.caption.endswith(".") and len(picture.caption) < 200
    return picture.caption


@pytest.mark.parametrize(
    ("problem", "output", "words"),
    [
        ("knight", b"6 0 0 2 1 4 0 3 2 2 4 0 3", "6 cells is legal."),
        ("knight", b"6 0 0 2 1 4 0 3 2 2 4 0 3 x", "extra output"),
        ("knight", b"3 0 0 2 1 2 2", "Step 3 goes from (2, 1) to (2, 2), which is not a knight's"),
        ("knight", b"4 0 0 1 2 junk", "Step 2 lands on the forbidden cell (1, 2)"),
        ("knight", b"2 0 0 -1 2", "Step 2 is off the board"),
        ("knight", b"2 0 0 1 " + b"9" * 3000, "Step 2 is far off the board"),
        ("knight", b"1 2 2", "Step 1 is at (2, 2), which is not an end"),
        ("knight", b"3 0 0 2 1 0 0", "not the other end"),
        ("knight", b"8 0 0 2 1 0 0 2 1 4 0 3 2 2 4 0 3", "8 cells, and the shortest has 6"),
        ("knight", b"0", "there is one of 6 cells"),
        ("knight", b"6 0 0 2 1 4", "after 2 of its 6 cells"),
        ("bcs", b"1 3", "rebuild the figure."),
        ("bcs", b"3 1", "smaller number"),
        ("bcs", b"1 2", "covered twice"),
        ("bcs", b"2 2", "used twice"),
        ("bcs", b"1 4", "no possible piece"),
        ("cards", b"0", "everyone is ready."),
        ("cards", b"2 1 2 3 1 3 3", "In step 2, player 2 has no 3 to pass"),
        ("cards", b"1 1 1 3", "In step 1, player 2 has no 1"),
        ("cards", b"1 1 2 3", "players 1, 2 and 3 are not ready"),
        ("cards", b"2 1 2 3 1", "step 2 of 2"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_caption_names_the_first_fault(problem, output, words):
    assert words in caption(problem, output)


@pytest.mark.parametrize("problem", SAMPLES)
@pytest.mark.parametrize(
    "junk",
    [b"", b"\xff\x00<svg>", b"-1", b"9" * 3000, b"9" * 9000, b"2 \xfe", b"2 1e9 nan"],
    ids=lambda junk: repr(junk[:9]),
)
def test_junk_is_drawn_and_named(problem, junk):
    assert caption(problem, junk).startswith("The output")


def test_a_long_path_on_a_big_board_gets_a_window():
    rows = ["*" + "+" * 999, "++." + "+" * 997, *["+" * 1000] * 997, "+" * 999 + "*"]
    test = "\n".join(["1000", *rows]).encode()
    text = caption("knight", b"400001\n" + b"0 0\n1 2\n" * 200_000 + b"900 900", test, b"0")
    assert "Step 400001" in text and "window" in text


def test_a_long_game_at_a_big_table_gets_a_few_seats():
    hand = " ".join(map(str, range(1, 101))).encode() + b"\n"
    text = caption("cards", b"9900\n" + (b"1 " * 100 + b"\n") * 9900, b"100\n" + hand * 100)
    assert "100 players are not ready" in text and "7 of the 100" in text


def test_the_busiest_figure_stays_small():
    grid = b"#.#.#.#.\n.#.#.#.#\n" * 4
    for figure in (grid, b"########\n" * 8):
        caption("bcs", b"", b"8 10\n" + figure + grid * 10, b"1 2")
