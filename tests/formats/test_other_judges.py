"""A folder with another judge's settings is never judged as if it had none."""

from pathlib import Path

import pytest
from formats.reading import read_problem, read_refusal, read_tests

from judge.problems.formats import find_format
from judge.problems.workspace import Workspace
from support.project import SUM, zipped

TESTS = {"1.in": "1 2", "1.out": "3"}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"problem.conf": "n_tests 1"}, "UOJ"),
        ({"problem.json": "{}", "subtasks.json": "{}"}, "TPS"),
        ({"info.toml": "timelimit = 5.0"}, "Library Checker"),
        ({"config.yml": "1.in:\n  timeLimit: 1000\n  score: 100"}, "Luogu"),
        ({"config.yml": "title: Suma\nscores: {1: 100}"}, "SIO2"),
        ({"data.yml": "subtasks: []"}, "SYZOJ"),
        ({"info": '{"spj": true, "test_cases": {}}'}, "QDUOJ"),
        ({"Config.ini": "1\n1.in|1.out|1|100"}, "Vijos"),
        ({"Settings.cfg": b"\x78\x9c"}, "Themis"),
        ({"task.yaml": "name: sum", "managers/checker.py": ""}, "Terry"),
        ({"domjudge-problem.ini": "timelimit=1"}, "DOMjudge"),
    ],
)
def test_a_system_that_is_not_read_is_refused_by_name(project, files, name):
    project.write({f"p/{path}": text for path, text in (TESTS | files).items()})
    project.write({"p.zip": zipped(TESTS | files), "p/a.py": SUM})
    for problem in ("p", "p.zip", Workspace(Path()).find_problem_of(Path("p/a.py"))):
        assert f"a problem for {name}" in read_refusal(problem)
    project.write({"p/problem.yaml": "tests: [1.in]"})  # as the hint says
    assert read_tests("p") == {"1": (b"1 2\n", b"3\n")}


def test_the_refusal_ends_a_command_as_a_usage_error(project):
    project.write({"p/problem.conf": "n_tests 1", "p/a.py": SUM})
    ran = project.judge("run", "p/a.py")
    assert (ran.code, "a problem for UOJ" in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"Problem.YML": "groups: {}", "problem.xml": "", "data/secret/1.in": ""}, "judge"),
        ({"problem.yaml": "name: sum"}, "judge"),
        ({"problem.yaml": "constants: {tests: 5}", "submissions/a/a.py": ""}, "ICPC"),
        ({"problem.yaml": "problem_format_version: legacy"}, "ICPC"),
        ({"data/sample/1.in": "", ".timelimit": "1", "problem.xml": ""}, "ICPC"),
        ({"problem.yaml": "name: sum", "Problem.xml": ""}, "Polygon"),
        ({"config.yaml": "time: 1s".encode("utf-16"), "problem.conf": ""}, "Hydro"),
        ({"testdata/config.yml": "1.in: {timeLimit: 1000, score: 100}"}, "Luogu"),
        ({"config.yaml": "theme: dark", "info/notes.txt": "", "data/secret/1.in": ""}, None),
    ],
)
def test_the_first_format_that_fits_is_taken(project, files, name):
    project.write(files)
    found = find_format(Path(), "")
    assert (found and found[0].name) == name


@pytest.mark.parametrize("config", ["init.yml", "problem.yaml", "problem.conf"])
def test_a_folder_above_a_problem_is_not_judged_as_bare_tests(project, config):
    files = TESTS | {config: "time: 1s"}
    project.write({f"all/one/{path}": text for path, text in files.items()})
    assert "name that one, all/one" in read_refusal("all")


@pytest.mark.parametrize(
    "others",
    [
        {"notes/problem.yml": "title: Sum"},
        {"Submissions/a.py": ""},
        {"info/readme": ""},
    ],
)
def test_names_that_only_resemble_a_format_leave_a_folder_bare(project, others):
    files = {"data/sample/1.in": "1 2", "data/sample/1.ans": "3"} | others
    project.write({f"t/{name}": text for name, text in files.items()})
    problem = read_problem("t")
    assert (problem.format, [test.name for test in problem.tests]) == ("", ["data/sample/1"])


def test_a_spec_beside_submissions_may_repeat_a_key(project):
    spec = "name: A\nname: B\ntests: [1.in]"
    project.write({"t/problem.yaml": spec, "t/1.in": "", "t/1.ans": "", "t/submissions/a.py": ""})
    assert read_problem("t").name == "B"
