"""A search keeps to what a brute force can answer, and finds both faults of a solution."""

from pathlib import Path

import pytest

from judge.stress.second_findings import SlownessSearch, WrongnessSearch

HEADER = "from checkers import validator\n@validator\ndef validate(inp):\n"
VALUE = HEADER + "    inp.line().int(1, 10**9, 'n')\n"
ARRAY = HEADER + "    n = inp.line().int(1, 1000, 'n'); inp.line().ints(n, -(10**9), 10**9, 'a')\n"
READS_VALUE = "n = int(input())\n"
READS_ARRAY = "n = int(input())\na = list(map(int, input().split()))\n"
COUNTS_THIRDS = READS_VALUE + "print(sum(i % 3 == 0 for i in range(1, n + 1)))"
SUMS = READS_ARRAY + "print(sum(a))"
HANGS_IF_LONG = READS_ARRAY + "while n > 500: pass\n"


@pytest.fixture(autouse=True)
def allow_for_a_busy_machine(monkeypatch):
    monkeypatch.setattr(SlownessSearch, "max_seconds", 60)
    monkeypatch.setattr(WrongnessSearch, "max_seconds", 60)


def stress(project, validator, reference, suspect, *args):
    project.write({"v.py": validator, "brute.py": reference, "a.py": suspect})
    programs = ("a.py", "--against=brute.py", "--validator=v.py")
    return project.judge("stress", *programs, "--seed=1", "--shrink=0", "--json=-", *args)


def list_findings(ran):
    return [(one["verdict"], Path(one["input"]).read_text()) for one in ran.json["failures"]]


def test_a_value_starts_small_and_its_from_line_makes_it_again(project):
    programs = VALUE, COUNTS_THIRDS, READS_VALUE + "print((n - 1) // 3)"
    ran = stress(project, *programs, "--runs=8")
    ((verdict, text),) = list_findings(ran)
    assert verdict == "WA" and int(text) <= 7
    line = ran.err.partition("  from ")[2].splitlines()[0].strip()
    assert "values=6" in line
    assert list_findings(stress(project, *programs, "--gen", line)) == [(verdict, text)]


def test_a_quick_reference_soon_gets_the_largest_values(project):
    wraps = READS_VALUE + "print(3 * n % 2**31)"
    ran = stress(project, VALUE, READS_VALUE + "print(3 * n)", wraps, "--runs=9")
    assert [verdict for verdict, _ in list_findings(ran)] == ["WA"]


def test_a_brute_force_whose_recursion_gives_out_is_not_at_fault(project):
    recurses = READS_VALUE + "f = lambda n: n and f(n - 1) + 1\nprint(f(n))"
    ran = stress(project, VALUE, recurses, "print(input())", "--runs=12")
    assert (ran.code, ran.json["runs"]) == (0, 12)
    assert "only at values of up to 100:" in " ".join(ran.err.split())


@pytest.mark.slow
def test_a_crash_beyond_the_reach_of_the_reference_is_found(project):
    crashes = READS_VALUE + "assert n < 10**8\nprint(n // 3)"
    ran = stress(project, VALUE, COUNTS_THIRDS, crashes, "--runs=200", "--shrink=60")
    assert list_findings(ran) == [("RE", "100000000\n")]


@pytest.mark.slow
def test_an_exponential_brute_force_keeps_its_large_values_at_any_number_of_jobs(project):
    gives_out = READS_ARRAY + "while n > 12: pass\nprint(sum(a))"
    wrong = READS_ARRAY + "print(sum(a) + (n > 8 and a[0] > a[1] > a[2] > 10**6))"
    one, three = (
        stress(project, ARRAY, gives_out, wrong, "--runs=1000", "-j", jobs) for jobs in (1, 3)
    )
    assert [verdict for verdict, _ in list_findings(one)] == ["WA"]
    assert list_findings(one) == list_findings(three)


def test_a_wrong_solution_is_tried_for_slowness_and_counts_once(project):
    ran = stress(project, ARRAY, SUMS, HANGS_IF_LONG + "print(sum(a) + 1)", "--time=200ms")
    assert [verdict for verdict, _ in list_findings(ran)] == ["WA", "TLE"]
    assert "1 of 1 solution failed" in ran.err


@pytest.mark.slow
def test_a_slow_solution_is_searched_for_wrong_answers(project):
    hangs_at_first = READS_ARRAY + "while n == 1: pass\nprint(sum(a) + (n > 5))"
    ran = stress(project, ARRAY, SUMS, hangs_at_first, "--time=100ms", "--runs=100")
    assert [verdict for verdict, _ in list_findings(ran)] == ["TLE", "WA"]


def test_bounds_hold_in_the_search_and_in_shrinking(project):
    bounds = ("--bound=n=3..1e1", "--bound", "a=-10^3..-500", "--bound=n=4..2*10^5")
    ran = stress(project, ARRAY, SUMS, "print(0)", *bounds, "--shrink=60")
    assert list_findings(ran) == [("WA", "4\n-500 -500 -500 -500\n")]
    assert "--bound n=3..1e1" in ran.json["failures"][0]["reproduce"]


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--bound=m=5", "no bound named m hint: its names are n, a"),
        ("--bound=n=5..1", "at least 5 and at most 1"),
        ("--bound=n=0", "the validator allows 1 to 1000"),
        ("--bound=n=many", "cannot read 'many'"),
        ("--bound=5", "needs a name and a maximum"),
        ("--validator={icpc: v.py}", "a Python @validator, and there is none"),
    ],
)
def test_a_bound_that_cannot_hold_is_an_error(project, flag, message):
    ran = stress(project, ARRAY, SUMS, SUMS, "--bound=a=9", flag)
    assert ran.code == 2 and message in " ".join(ran.err.split())
