"""Searching within a group, and saving a test only where it fits."""

from pathlib import Path

import pytest

from judge.model import GroupBound
from judge.stress.commands import CommandTemplate, Variable
from judge.stress.narrowing import narrow_templates
from support import maxima
from support.maxima import FORGETS_THE_THIRD, solution

SPEC = """
    validator: validator.py
    groups:
      samples: {tests: [samples/*.in]}
      short: {points: 50, bounds: {n: 3}, tests: [data/1.in]}
      high: {points: 50, bounds: {a: [900, 1000]}, tests: [high/*.in]}
    stress: [generators.py values]
    solutions:
      right.c: main
"""
FILES = {"samples/1.in": "1\n5\n", "high/1.in": "4\n900 900 900 1000\n"}
SOLUTIONS = {"third.c": FORGETS_THE_THIRD, "few.c": solution("if (n > 3) continue;")}
FAILS_SHORT = "3\n1 1 2\n"


def stress(project, *args):
    return project.judge("stress", "max", "--seed", 1, "--shrink", 0, "--json", "-", *args)


def read_problem():
    return {path: path.is_file() and path.read_bytes() for path in Path("problems").rglob("*")}


def test_a_bound_narrows_the_search_and_the_suspects_are_the_groups(project):
    maxima.write(project, SPEC + "      few.c: {short: AC, high: WA}\n", SOLUTIONS, FILES)
    Path("solutions/max/third.c").unlink()
    ran = stress(project, "--group", "short", "--runs", 10)
    assert (ran.code, ran.json["runs"], ran.json["passed_over"]) == (0, 10, 0)
    assert "few.c: no failure found" in ran.err


def test_shrinking_stays_within_the_group(project):
    maxima.write(project, SPEC, SOLUTIONS, FILES)
    project.write({"given.in": "3\n901 901 903\n"})
    ran = stress(project, "third.c", "--group", "high", "--input", "given.in", "--shrink", 1)
    (failure,) = ran.json["failures"]
    _, *values = map(int, Path(failure["input"]).read_text().split())
    assert (len(values), min(values) >= 900) == (3, True)
    outside = stress(project, "third.c", "--group", "short", "--input", "problems/max/high/1.in")
    assert (outside.code, "does not fit the group short" in outside.err) == (2, True)


def test_inputs_outside_the_group_are_told_from_invalid_ones(project):
    maxima.write(project, SPEC, files=FILES)
    ran = stress(project, "--group", "high", "--runs", 4, "--gen", "generators.py top=5")
    assert (ran.code, "no input fits the group high, of 4 generated" in ran.err) == (2, True)
    invalid = stress(project, "--group", "high", "--runs", 4, "--gen", "generators.py n=41")
    assert (invalid.code, "the input is not valid" in invalid.err) == (3, True)


def test_a_test_joins_the_last_group_that_it_fits(project):
    spec = SPEC.replace("high/*.in", "high/*.in, tests/*.in") + "      copy.c: {short: AC}\n"
    files = FILES | {"tests/1.in": "1\n999\n"}
    maxima.write(project, spec, SOLUTIONS | {"copy.c": FORGETS_THE_THIRD}, files)
    project.write({"given.in": FAILS_SHORT})
    ran = stress(project, "third.c", "--input", "given.in", "--save")
    (failure,) = ran.json["failures"]
    # In tests/, the pattern of `high` would have taken it in.
    assert (failure["saved_group"], Path(failure["saved"]).parent.name) == ("short", "saved-tests")
    assert "copy.c is not as expected: expected AC on short, got WA" in ran.err
    assert project.run("max", "right.c").code == 0


def test_a_test_that_fits_no_group_is_not_saved(project):
    maxima.write(project, SPEC, SOLUTIONS, FILES)
    project.write({"given.in": "4\n1 1 2 1\n"})
    before = read_problem()
    ran = stress(project, "third.c", "--input", "given.in", "--save")
    assert (ran.code, ran.json["failures"][0]["saved"]) == (2, None)
    assert "it fits no group" in ran.err
    assert read_problem() == before


@pytest.mark.parametrize(
    ("choices", "low", "high", "narrowed"),
    [
        (range(1, 10**30), "", "100", range(1, 101)),
        (range(0, 101, 10), "15", "40.5", range(20, 41, 10)),
        (["1", "500", "max"], "", "100", ["1", "max"]),
    ],
)
def test_narrowing(choices, low, high, narrowed):
    line = CommandTemplate(None, (("gen",), ("n=", 0)), (Variable(choices, True),))
    too_large = CommandTemplate(None, (("gen",), ("n=1000",)), ())
    (only,) = narrow_templates([line, too_large], [GroupBound("n", low, high)])
    assert only.variables[0].choices == narrowed


def test_the_flag_tightens_a_groups_bounds_and_never_loosens_them(project):
    maxima.write(project, SPEC, SOLUTIONS, FILES)
    flags = ("--group=short", "--bound=n=100", "--bound=a=7..8", "--gen=auto", "--runs=30")
    (failure,) = stress(project, "third.c", "few.c", *flags).json["failures"]
    assert Path(failure["input"]).read_text() == "3\n7 7 8\n"
