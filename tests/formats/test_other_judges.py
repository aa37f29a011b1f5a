"""A folder with another judge's settings is never judged as if it had none."""

import pytest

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
    project.write({"p.zip": zipped(TESTS | files), "a.py": SUM, "p/a.py": SUM})
    for words in (("p", "a.py"), ("p.zip", "a.py"), ("p/a.py",)):
        ran = project.judge("run", *words)
        assert (ran.code, f"a problem for {name}" in ran.err) == (2, True), ran.err
    project.write({"p/problem.yaml": "tests: [1.in]"})  # as the hint says
    assert project.run("p", "a.py").only["verdict"] == "AC"


@pytest.mark.parametrize("config", ["init.yml", "problem.yaml", "problem.conf"])
def test_a_folder_above_a_problem_is_not_judged_as_bare_tests(project, config):
    files = TESTS | {config: "time: 1s"}
    project.write({f"all/one/{path}": text for path, text in files.items()} | {"a.py": SUM})
    ran = project.judge("run", "all", "a.py")
    assert (ran.code, "name that one, all/one" in ran.err) == (2, True), ran.err
