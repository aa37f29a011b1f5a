"""`judge time --save` changes only the time limits, however the spec is written or encoded."""

import pytest

from judge.errors import UsageError
from judge.model.timings import TimeLimits
from judge.problems.native.saving_limits import save_limits

NAME = "name: Сумма двух чисел, которые даны  # a note\n"
TESTS = "tests:\n  - a.in\n"
ONE = TimeLimits(500)
TWO = TimeLimits(500, {"python": 3000})
EDITS = [
    (
        "limits: {time: 2s, memory: 1GiB}  # why\n",
        ONE,
        "limits: {time: 0.5s, memory: 1GiB}  # why\n",
    ),
    ("limits: {memory: 1GiB}\n", ONE, "limits: {memory: 1GiB, time: 0.5s}\n"),
    ("limits:\n    time: '2s'   # why\n", ONE, "limits:\n    time: '0.5s'   # why\n"),
    ("limits:\n  memory: 1GiB  # why\n", ONE, "limits:\n  memory: 1GiB  # why\n  time: 0.5s\n"),
    ("limits: {}\n", ONE, "limits: {time: 0.5s}\n"),
    ("limits:  # later\n", ONE, "limits: {time: 0.5s}  # later\n"),
    ("", ONE, "limits: {time: 0.5s}\n"),
    ("", TWO, "limits: {time: 0.5s, languages: {python: 3s}}\n"),
    ("limits:\n  time: 2s\n", TWO, "limits:\n  time: 0.5s\n  languages: {python: 3s}\n"),
    (
        "limits:\n  languages:\n    java: 4s\n",
        TWO,
        "limits:\n  time: 0.5s\n  languages:\n    java: 4s\n    python: 3s\n",
    ),
    (
        "limits: {\n  languages: {python: 9s},\n  time: 2s,\n}\n",
        TWO,
        "limits: {\n  languages: {python: 3s},\n  time: 0.5s,\n}\n",
    ),
]


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1251", "\r\n")],
)
@pytest.mark.parametrize(("before", "limits", "after"), EDITS)
def test_only_the_limits_change(tmp_path, before, limits, after, encoding, newline):
    def encode(text):
        return (NAME + text + TESTS).replace("\n", newline).encode(encoding)

    spec = tmp_path / "problem.yaml"
    spec.write_bytes(encode(before))
    save_limits(spec, TimeLimits(2000), limits)
    assert spec.read_bytes() == encode(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tests: [a.in]", "limits: {time: 0.5s}\ntests: [a.in]"),
        ("tests: a.in", "tests: a.in\nlimits: {time: 0.5s}"),
        ("{tests: [a.in]}\n", "{tests: [a.in], limits: {time: 0.5s}}\n"),
        ("# top\n---\n" + TESTS, "# top\n---\nlimits: {time: 0.5s}\n" + TESTS),
    ],
)
def test_limits_are_added_to_a_spec_of_any_shape(tmp_path, before, after):
    spec = tmp_path / "problem.yaml"
    spec.write_text(before)
    save_limits(spec, TimeLimits(2000), ONE)
    assert spec.read_text() == after


def test_an_edit_that_an_alias_would_spread_is_refused(tmp_path):
    spec, text = tmp_path / "problem.yaml", "limits: {time: &t 2s, checking: *t}\n" + TESTS
    spec.write_text(text)
    with pytest.raises(UsageError, match="cannot edit the limits"):
        save_limits(spec, TimeLimits(2000), ONE)
    assert spec.read_text() == text
