"""What the search learns, and what it says of its findings."""

from pathlib import Path

import pytest

CASES = """
    from checkers import validator
    @validator
    def validate(inp):
        for _ in range(inp.line().int(1, 50, "t")):
            n = inp.line().int(1, 3000, "n")
            inp.line().ints(n, 1, 9, "a")
"""
NUMBER = """
    from checkers import validator
    @validator
    def validate(inp):
        inp.line().int(1, 10**9, "x")
"""
EACH_CASE = (
    "best = 0\nfor _ in range(int(input())):\n    input()\n"
    "    a = list(map(int, input().split()))\n    %s\n"
)
RIGHT = EACH_CASE % "print(max(a))"
KEEPS_THE_BEST = EACH_CASE % "print(best := max(best, *a))"


def stress(project, *args):
    return project.judge(
        "stress", "a.py", "--validator", "v.py", "--seed", 1, "--seconds", 100, *args
    )


def find_failure(project, *args):
    (failure,) = stress(project, "--against", "b.py", "--json", "-", *args).json["failures"]
    return failure


@pytest.mark.slow
def test_a_constant_in_the_source_is_tried(project):
    suspect = "x = int(input())\nprint(x if x != 73_501_227 else 0)\n"
    project.write({"v.py": NUMBER, "a.py": suspect, "b.py": "print(input())\n"})
    assert Path(find_failure(project, "--runs", 3000)["input"]).read_text() == "73501227\n"


def test_a_finding_names_its_case_and_its_line_repeats_it(project):
    project.write(
        {"v.py": CASES, "a.py": KEEPS_THE_BEST, "b.py": RIGHT, "in": "3\n1\n1\n1\n5\n1\n2\n"}
    )
    given = stress(project, "--against", "b.py", "--input", "in", "--shrink", 0)
    assert "3 of 3, which begins on line 6" in given.out
    found = stress(project, "--against", "b.py", "--shrink", 0)
    (line,) = (row.split(None, 1)[1] for row in found.out.splitlines() if "from  " in row)
    first = find_failure(project, "--shrink", 0)
    assert (
        find_failure(project, "--shrink", 0, "--gen", line, "--seed", 9)["input"] == first["input"]
    )


def test_an_auto_line_with_a_slip_is_refused(project):
    project.write({"v.py": CASES, "a.py": RIGHT})
    ran = stress(project, "--gen", "auto shape=round")
    assert ran.code == 2 and "shape=round" in ran.err


def test_shapes_that_were_never_timed_get_no_tick(project):
    project.write({"v.py": CASES.replace("1, 50", "1, 1"), "a.py": RIGHT})
    ran = stress(project, "--slowest", "--runs", 2)
    assert "✓" not in ran.out and "All in time" not in ran.out
    assert (
        "sorted" in stress(project, "--slowest", "--runs", 2, "--json", "-").json["untried_shapes"]
    )


@pytest.mark.slow
def test_a_validator_that_is_slow_on_large_inputs_is_not_blamed_and_the_seconds_are_kept(project):
    slow = CASES + "            while n > 1000: pass\n"
    project.write({"v.py": slow, "a.py": RIGHT})
    ran = stress(project, "--seconds", 4, "--json", "-")
    assert (ran.code, ran.json["failures"]) == (0, []) and ran.json["runs"] > 0
    assert "validator failed" not in ran.err


def test_a_right_solution_that_sides_with_the_accused_is_named(project):
    project.write(
        {
            "problems/max/problem.yaml": "validator: v.py\ntests: [1.in]\nsolutions: {right.py: main, other.py: AC}\n",
            "problems/max/v.py": CASES,
            "problems/max/1.in": "1\n1\n4\n",
            "solutions/max/right.py": RIGHT,
            "solutions/max/other.py": KEEPS_THE_BEST,
            "a.py": KEEPS_THE_BEST + "\n",
        }
    )
    ran = project.judge("stress", "max", "a.py", "--seed", 1, "--shrink", 0, "--json", "-")
    assert ran.json["failures"][0]["disputed_by"] == ["other.py"]
