"""The samples.yaml beside pasted samples, and `judge run --checker`."""

import shlex

import pytest

from support.project import PRODUCT, SUM

SAMPLE = {"1.in": "1 2", "1.ans": "3"}
NEARLY = "print(sum(map(int, input().split())) + 1e-9)"
IN_FILES = """
    import sys
    sys.stdin, sys.stdout = open("sum" + ".in"), open("sum" + ".out", "w")
    """
IO = "io: {input: sum.in, output: sum.out}\n"
FLOAT = "{float: 1e-6}"
VALIDATOR = """
    from checkers import validator

    @validator
    def validate(inp):
        inp.line().ints(2, 1, 9, "term")
    """


def test_the_habits_of_home_work_beside_settings(project):
    project.write(SAMPLE | {"samples.yaml": "limits: {time: 3s}", "2.in": "2 3", "2.out": "5"})
    project.write({"3.in": "4 4", "a.py": SUM, "brute.py": SUM, "my try.py": PRODUCT})
    project.write({"statement.txt": "Add.", "statement.md": "Add.", "validator.py": VALIDATOR})
    ran = project.run("a.py", "brute.py", "my try.py")
    assert ran.verdicts == {"a.py": "AC", "brute.py": "AC", "my try.py": "WA"}
    assert [test["verdict"] for test in ran.by_name["a.py"]["tests"]] == ["AC", "AC", "SKIP"]
    assert "3 s, 256 MiB" in ran.err
    assert "5 s, 256 MiB" in project.run("a.py", "--time", "5s").err


def test_named_files_are_required(project):
    project.write(SAMPLE | {"samples.yaml": IO, "a.py": IN_FILES + SUM, "streams.py": SUM})
    project.write({"sum.in": "5 5", "sum.out": "left by an own run"})
    ran = project.run("a.py", "streams.py")
    assert ran.verdicts == {"a.py": "AC", "streams.py": "RE"}
    assert "this problem gives its input in the file sum.in" in ran.err


def test_where_no_file_is_named_a_source_may_open_its_own(project):
    source = f"import sys\nsys.stdin = open('input.txt')\n{SUM}"
    project.write(SAMPLE | {"samples.yaml": "name: Sum", "a.py": source})
    assert project.run("a.py").verdicts == {"a.py": "AC"}


def test_a_source_may_lie_beside_the_folder_of_its_name(project):
    project.write({"sum/1.in": "1 2", "sum/1.ans": "3", "Sum.py": NEARLY})
    project.write({"sum/samples.yaml": f"checker: {FLOAT}"})
    assert project.run("Sum.py").verdicts == {"Sum.py": "AC"}


def test_a_problem_yaml_takes_the_place_of_the_settings(project):
    project.write(SAMPLE | {"samples.yaml": "limits: {time: 3s}", "a.py": SUM})
    project.write({"problem.yaml": "tests: [1.in]\nlimits: {time: 4s}"})
    assert "4 s, 256 MiB" in project.run("a.py").err


def test_a_slip_in_the_settings_is_shown_with_its_line(project):
    project.write(SAMPLE | {"samples.yaml": "name: Sum\nlimit: {time: 3s}", "a.py": SUM})
    ran = project.run("a.py")
    assert ran.code == 2
    assert "samples.yaml:2: unknown key limit" in ran.err


def test_stress_uses_the_settings(project):
    project.write(SAMPLE | {"samples.yaml": f"{IO}checker: {FLOAT}\nlimits: {{memory: 32MiB}}"})
    project.write({"statement.txt": "Add.", "statement.md": "Add.", "validator.py": VALIDATOR})
    project.write({"a.py": IN_FILES + NEARLY, "big.py": f"x = b'x' * 10**8\n{SUM}"})
    project.write({"brute.py": SUM})
    flags = ["--against", "brute.py", "--validator", "validator.py", "--runs", 3, "--shrink", 0]
    report = project.judge("stress", "a.py", "big.py", *flags, "--json", "-").json
    assert report["skipped"] == []
    assert [(one["solution"], one["verdict"]) for one in report["failures"]] == [("big.py", "MLE")]


@pytest.mark.parametrize("problem", [[], ["sum"]])
def test_each_checker_gives_its_own_verdict(project, problem):
    project.problem()
    project.write(SAMPLE | {"a.py": NEARLY})
    choices = [[], ["--checker", FLOAT], ["--checker", "{float: 1e-12}"], []]
    verdicts = [project.run(*problem, "a.py", *flags).only["verdict"] for flags in choices]
    assert verdicts == ["WA", "AC", "WA", "WA"]


def test_the_checker_flag_overrides_the_settings_and_is_repeated(project):
    project.write(SAMPLE | {"samples.yaml": f"checker: {FLOAT}", "a.py": NEARLY})
    assert project.run("a.py").code == 0
    shown = project.run("a.py", "--checker", "{float: 1e-12}").err
    words = shlex.split(shown.partition("repeat")[2].splitlines()[0])
    assert words[-2:] == ["--checker", "{float: 1e-12}"]
    assert project.judge(*words[words.index("run") :]).code == 1


def test_an_edited_checker_judges_again(project):
    checker = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n    out.int(0, %d, 'sum')"
    project.write(SAMPLE | {"a.py": "print(7)", "check.py": checker % 9})
    assert project.run("a.py", "--checker", "check.py").only["verdict"] == "AC"
    project.write({"check.py": checker % 5})
    assert project.run("a.py", "--checker", "check.py").only["verdict"] == "WA"


@pytest.mark.parametrize("kind", ["interactive", "function"])
def test_a_checker_that_would_not_decide_is_refused(project, kind):
    project.start_from(kind, "own")
    ran = project.run("own", "--checker", "tokens")
    assert ran.code == 2
    assert "--checker cannot be used for own" in ran.err
