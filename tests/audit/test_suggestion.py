"""The choice of time limits, from measurements that are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.audit.measurements import Measurement, NoLimit, TimeRole
from judge.audit.suggestion import suggest_limits
from judge.model import Language
from judge.model.timings import TimeLimits

RIGHT, WRONG, SLOW = TimeRole


def measure(rows, limits):
    return [
        Measurement(
            role,
            f"{role}.{id}",
            Language(id, id, (), ""),
            "",
            "1",
            ms,
            False,
            limits.language_times_ms.get(id, limits.time_ms),
        )
        for role, id, ms in rows
    ]


def suggest(*rows, **language_times_ms):
    present = TimeLimits(2000, language_times_ms)
    return suggest_limits(measure(rows, present), present)


@pytest.mark.parametrize(
    ("rows", "limits"),
    [
        ([(RIGHT, "c", 3)], TimeLimits(1000)),
        ([(RIGHT, "c", 490)], TimeLimits(2000)),
        ([(RIGHT, "c", 100), (SLOW, "c", 1000)], TimeLimits(500)),
        ([(RIGHT, "c", 3), (WRONG, "c", 1500)], TimeLimits(3000)),
        ([(RIGHT, "c", 100), (RIGHT, "python", 700), (SLOW, "c", 9000)], TimeLimits(2000)),
        (
            [(RIGHT, "c", 100), (RIGHT, "python", 1100), (SLOW, "c", 2000)],
            TimeLimits(1000, {"python": 3000}),
        ),
    ],
)
def test_the_limit_is_round(rows, limits):
    assert suggest(*rows) == limits


def test_a_language_keeps_its_own_time_only_if_that_fits():
    rows = (RIGHT, "c", 10), (RIGHT, "python", 2500), (RIGHT, "java", 100)
    assert suggest(*rows, python=4000, java=4000, go=3000) == TimeLimits(
        1000, {"python": 6000, "java": 4000, "go": 3000}
    )


@pytest.mark.parametrize(
    ("rows", "summary", "fix"),
    [
        ([(SLOW, "c", 900)], "no right solution was measured", "list one"),
        ([(RIGHT, "c", 900), (SLOW, "c", 800)], "no limit parts them", "tests larger"),
        ([(RIGHT, "c", 400), (SLOW, "c", 800)], "no limit parts them with enough margin", "tests"),
        ([(RIGHT, "python", 900), (SLOW, "c", 800)], "no limit parts them", "right solution in c"),
    ],
)
def test_no_limit_serves(rows, summary, fix):
    suggested = suggest(*rows)
    assert (suggested.summary, fix in suggested.fix) == (summary, True)


def test_a_right_solution_that_never_ends_gives_no_limit():
    present = TimeLimits(2000)
    (measurement,) = measure([(RIGHT, "c", 30_000)], present)
    suggested = suggest_limits([replace(measurement, was_stopped=True)], present)
    assert suggested.summary == "right.c takes over 30.00 s on 1"


IDS = st.sampled_from(["c", "java", "python"])


@given(
    st.lists(st.tuples(st.sampled_from(TimeRole), IDS, st.integers(5, 20_000)), max_size=5),
    st.dictionaries(IDS, st.integers(100, 9000)),
)
def test_whatever_is_suggested_satisfies_the_audit(rows, language_times_ms):
    suggested = suggest(*rows, **language_times_ms)
    if not isinstance(suggested, NoLimit):
        assert all(measurement.has_margin for measurement in measure(rows, suggested))
