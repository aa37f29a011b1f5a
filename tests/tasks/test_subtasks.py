"""A group's bounds and validators, its score in each report, and `--count subtasks`."""

import pytest
from formats.reading import read_refusal, read_remarks

from support import needs
from support.project import SUM

VALIDATOR = """
    from checkers import validator
    @validator
    def validate(inp):
        line = inp.line()
        a, b = line.int(1, 10**18, "a"), line.ints(1, 1, 10**18, "b")[0]
        inp.within(a + b, 2, 2 * 10**18, "the sum")
"""
GROUPS = """
    validator: validator.py
    groups:
      small: {points: 30, tests: [data/1.in], %s}
      large: {points: 70, tests: [data/2.in, data/3.in]}
"""
LARGE = {"data/3.in": "1000 1000\n", "data/3.ans": "2000\n"}
ONLY_SMALL = "print(4)\n"
ONLY_LARGE = "a, b = map(int, input().split())\nprint(0 if a == 2 else a + b)\n"


def make(project, rules="", more="", files=None, solutions=None):
    own = {"validator.py": VALIDATOR, **LARGE, **(files or {})}
    project.problem(GROUPS % rules + more, solutions, own)


@pytest.mark.parametrize(
    ("bounds", "input", "fault"),
    [
        ("{a: 100}", "1000 1", "a is 1000, above the maximum 100"),
        ("{b: [2, 3]}", "2 1", "b is 1, below the minimum 2"),
        ("{the sum: 2*10^5}", "100000 100001", "the sum is 200001, above the maximum 200000"),
        ("{a: 1e17}", "100000000000000001 1", "above the maximum 100000000000000000"),
        ("{a: 10^19}", "1000000000000000001 1", "above the maximum 1000000000000000000"),
    ],
)
def test_a_test_past_its_groups_bound_is_an_error(project, bounds, input, fault):
    make(project, f"bounds: {bounds}", files={"data/1.in": input})
    ran = project.judge("run", "sum")
    assert ran.code == 3
    assert "problem.yaml:3: test data/1: the input is not valid in the group small" in ran.err
    assert fault in ran.err


def test_a_groups_bounds_hold_when_only_one_test_is_run(project):
    make(project, "bounds: {a: 1}")
    ran = project.judge("run", "sum", "--test", "data/1")
    assert (ran.code, "not valid in the group small: " in ran.err) == (3, True)


def test_bounds_hold_only_in_their_group_and_in_each_group_of_a_test(project):
    make(project, "bounds: {a: 2, b: [2, 2]}")
    assert project.run("sum").only["score"] == 100
    make(project, more="      tiny: {tests: [data/3.in], bounds: {b: 999}}")
    assert "test data/3: the input is not valid in the group tiny" in project.judge("run").err


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("bounds: {a: lots}", "cannot read 'lots'"),
        ("bounds: {a: [5, 1]}", "above its maximum"),
        ("bounds: {a: [1, 2, 3]}", "has 3 values"),
        ("bounds: [a]", "must be key: value pairs"),
    ],
)
def test_a_bad_bound_is_refused_at_its_line(project, rules, message):
    make(project, rules)
    refusal = read_refusal("sum")
    assert "problem.yaml:3:" in refusal and message in refusal


def test_a_bound_that_the_validator_never_names_is_refused_at_its_line(project):
    make(project, "bounds: {A: 5}")
    ran = project.judge("run")
    assert (ran.code, "problem.yaml:3:" in ran.err) == (2, True)
    assert "bounds A, which the validator never names" in ran.err


def test_bounds_without_a_validator_are_refused(project):
    project.problem("groups: {small: {tests: [data/*.in], bounds: {a: 5}}}")
    assert "there is none" in read_refusal("sum")


def test_a_groups_own_validator_runs_beside_the_problems(project):
    equal = "from checkers import validator\n@validator\ndef v(inp):\n    inp.within(inp.int() - inp.int(), 0, 0, 'the gap')\n"
    for input, fault in (("3 2", "the gap is 1"), ("0 0", "a is 0"), ("2 2", None)):
        make(project, "validator: equal.py", files={"equal.py": equal, "data/1.in": input})
        ran = project.judge("run")
        assert fault in ran.err if fault else ran.code == 0


def test_a_testlib_validator_is_told_the_group(project):
    validator = """
        import sys
        most = {"small": 10, "large": 1000}[sys.argv[sys.argv.index("--group") + 1]]
        sys.exit("too large" if int(input().split()[0]) > most else 0)
    """
    spec = (GROUPS % "").replace("validator.py", "{testlib: v.py}")
    project.problem(spec, files={"v.py": validator, **LARGE})
    assert project.judge("run").code == 0
    project.write({"problems/sum/data/1.in": "11 1\n"})
    assert "not valid in the group small: too large" in project.judge("run").err


def test_a_missed_expectation_shows_no_test_of_another_group(project):
    make(project, more="    solutions: {part.py: {large: WA}}", solutions={"part.py": ONLY_LARGE})
    ran = project.judge("run")
    assert "expected WA on large, got AC on large" in ran.out
    assert "data/1" not in ran.out and "No test catches it" in ran.out


def test_rows_feedback_and_the_page_show_each_groups_score(project):
    make(project, solutions={"part.py": ONLY_SMALL})
    out = project.judge("run").out
    assert "small 30 + large 70" in out and "30 (30+0)" in out
    project.write({"class/Ann/sum.py": ONLY_SMALL})
    assert "(30+0)" in project.judge("grade", "class", "--feedback", "f", "--html", "r.html").out
    feedback = (project.folder / "f/Ann.txt").read_text()
    assert "small: AC, 30 of 30 points" in feedback and "large: WA, 0 of 70 points" in feedback
    assert "large: WA, 0 of 70 points" in (project.folder / "r.html").read_text()


def test_the_best_of_each_subtask_counts(project):
    make(project)
    project.write(
        {
            "class/Ann/sum_v1.py": ONLY_SMALL,
            "class/Ann/sum_v2.py": ONLY_LARGE,
            "class/Ann/sum_v3.py": "print(",
            "class/Bob/sum_v1.py": SUM,
            "class/Bob/sum_v2.py": ONLY_SMALL,
            "class/Cy/sum.py": "print(",
        }
    )
    assert project.grade().totals == {"Ann": 70, "Bob": 100, "Cy": 0}
    ran = project.grade(
        "--count", "subtasks", "--feedback", "f", "--html", "r.html", "--csv", "g.csv"
    )
    assert ran.totals == {"Ann": 100, "Bob": 100, "Cy": 0}
    assert ran.verdicts == {"sum_v1.py + sum_v2.py": "AC", "sum_v1.py": "AC", "sum.py": "CE"}
    assert "small from Ann/sum_v1.py, large from Ann/sum_v2.py" in ran.err
    assert "Ann,100,100" in (project.folder / "g.csv").read_text()
    assert (
        "large: AC, 70 of 70 points, from sum_v2.py" in (project.folder / "f/Ann.txt").read_text()
    )


def test_a_group_that_no_single_attempt_reaches_leaves_a_partial_score(project):
    make(
        project,
        more="      all: {points: 50, needs: [small, large], tests: [4.in]}",
        files={"4.in": "5 5", "4.ans": "10"},
    )
    project.write({"class/Ann/sum_v1.py": ONLY_SMALL, "class/Ann/sum_v2.py": ONLY_LARGE})
    project.write({"class/Bob/sum.py": SUM})
    combined = project.grade("--count", "subtasks").by_name["sum_v1.py + sum_v2.py"]
    assert (combined["verdict"], combined["score"]) == ("PA", 100)


def test_a_group_whose_points_are_forgotten_gets_a_note(project):
    make(project, more="      other: {tests: [data/3.in]}")
    assert "the group other has secret tests and no points" in read_remarks("sum")


def test_a_subtask_that_we_failed_to_judge_is_never_a_zero(project):
    checker = """
        from checkers import checker
        @checker
        def check(inp, out, ans):
            value = out.int()
            assert value != 13
            return value == ans.int()
    """
    make(project, more="    checker: checker.py", files={"checker.py": checker})
    crashes_on_large = "print(4 if input() == '2 2' else 13)"
    project.write({f"class/{name}/sum_v1.py": crashes_on_large for name in ("Ann", "Bob")})
    project.write({"class/Ann/sum_v2.py": ONLY_SMALL, "class/Bob/sum_v2.py": ONLY_LARGE})
    assert project.grade("--count", "subtasks").totals == {"Ann": None, "Bob": 100}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["subtasks", "interactive", "grader", "function", "output-only"])
def test_each_template_works(project, kind):
    for language in {"grader": ("c", "cpp", "java"), "function": ("javascript",)}.get(kind, ()):
        needs.language(language)
    assert project.judge("new", "p", "--kind", kind).code == 0
    ran = project.run("p")
    assert ran.code == 0 and "warning" not in ran.err
    assert {solution["as_expected"] for solution in ran.json["submissions"]} == {True}
