"""Hydro's problems get the verdicts and scores that Hydro gives."""

from pathlib import Path

import pytest
from formats.reading import list_groups, read_problem, read_refusal, read_remarks, read_tests

from judge.model import MIB
from judge.problems.workspace import Workspace
from support import needs
from support.project import SUM, zipped

SMALL_ONLY = "a, b = map(int, input().split())\nprint(a + b if a < 3 else 0)"


def write(project, config, files=None, names=("1", "2", "3")):
    own = {"config.yaml": config}
    for number, name in enumerate(names, 1):
        own |= {f"{name}.in": f"{number} 1\n", f"{name}.out": f"{number + 1}\n"}
    project.write({f"p/{name}": text for name, text in (own | (files or {})).items()})
    project.write({"sum.py": SUM, "small.py": SMALL_ONLY})


def cases(*numbers):
    return f"cases: [{', '.join(f'{{input: {n}.in, output: {n}.out}}' for n in numbers)}]"


def score(project, solution, *flags):
    judged = project.run("p", solution, *flags).only
    return judged["verdict"], judged["score"]


@pytest.mark.parametrize(
    ("config", "groups"),
    [
        ("time: 1s", [("", "1 2 3", 100, "each")]),
        (cases(3, 1, 2), [("", "3 1 2", 100, "each")]),
        (f"subtasks: [{{score: 30, {cases(1)}}}, {{{cases(2, 3)}}}]", [("1", "1", 30, "all"), ("2", "2 3", 70, "all")]),
        (f"subtasks: [{{score: 30, {cases(1)}}}, {{type: sum, {cases(2, 3)}}}]", [("1", "1", 30, "all"), ("2", "2 3", 70, "each")]),
        (f"subtasks: [{{id: 7, if: [9], {cases(1, 2)}}}, {{id: 9, {cases(3)}}}]", [("9", "3", 50, "all"), ("7", "1 2", 50, "all", "9")]),
        (f"subtasks: [{{{cases(1, 2)}}}, {{if: [1], {cases(1, 2, 3)}}}]", [("1", "1 2", 50, "all"), ("2", "1-2 2-2 3", 50, "all", "1")]),
    ],
)  # fmt: skip
def test_groups(project, config, groups):
    write(project, config)
    assert list_groups(read_problem("p")) == groups


def test_the_last_test_gets_the_odd_point(project):
    write(project, cases(3, 1, 2))
    assert read_problem("p").groups[0].weights == {"3": 33, "1": 33, "2": 34}
    assert score(project, "small.py") == ("WA", 67)


def test_subtasks_come_from_the_tests_names(project):
    write(project, "subtasks: [{id: 1, score: 20}]", names=("a1-1", "a2-1", "a2-2", "extra"))
    assert list_groups(read_problem("p")) == [
        ("1", "a1-1", 20, "all"),
        ("2", "a2-1 a2-2", 80, "all"),
    ]
    assert "are not used: extra.in, extra.out" in read_remarks("p")


def test_tests_are_found_under_hydros_names_for_answers(project):
    files = {"1.ans": "0", "4.in": "1 1", "4.sol": "0", "input5.txt": "2 2", "output5.txt": "4"}
    write(project, "time: 1s", files)
    answers = {name: answer for name, (_, answer) in read_tests("p").items()}
    assert answers == {"1": b"2\n", "2": b"3\n", "3": b"4\n", "5": b"4\n"}
    remarks = read_remarks("p")
    assert "4.in" in remarks and "1.ans" in remarks


def test_an_empty_config_in_testdata_is_hydros(project):
    files = {"config.yaml": "", "1.in": "1 1", "1.out": "2", "2.in": "5 5", "2.out": "10"}
    project.write({f"p/testdata/{name}": text for name, text in files.items()})
    assert list_groups(read_problem("p")) == [("", "1 2", 100, "each")]
    ran = project.judge("handout", "p", "--out", "h.zip")
    assert (ran.code, "no statement, sample or attachment" in ran.err) == (2, True)
    project.write({"p/additional_file/tool.py": "print()"})
    assert "tool.py" in project.judge("handout", "p", "--out", "h.zip").out


def test_a_subtask_worth_nothing_is_not_run(project):
    write(project, f"subtasks: [{{score: 0, {cases(3)}}}, {{score: 100, if: [1], {cases(1, 2)}}}]")
    assert list_groups(read_problem("p")) == [("", "1 2", 100, "all")]
    assert "subtask 1 is worth nothing" in read_remarks("p")


def test_limits_for_the_problem_a_subtask_and_a_language(project):
    config = f"time: 300\nmemory: 64MB\nsubtasks: [{{{cases(1)}}}, {{time: 2s, memory: 256m, {cases(2)}}}]"
    write(project, config)
    slow = f"import time\nwhile time.process_time() < 0.5: pass\n{SUM}"
    project.write({"slow.py": slow, "big.py": f"x = b'x' * (100 << 20)\n{SUM}"})
    assert score(project, "slow.py") == ("TLE", 50)
    assert score(project, "big.py") == ("MLE", 50)

    def list_times_ms(problem):
        python = Workspace(Path()).programs.languages["python"]
        return [problem.for_test(test).limits_for(python).time_ms for test in problem.tests]

    assert list_times_ms(read_problem("p").with_limits(3000, None)) == [3000, 3000]
    write(project, f"{config}\ntime_limit_rate: {{py.py3: 4}}")
    assert list_times_ms(read_problem("p")) == [1200, 8000]


@pytest.mark.parametrize(
    ("kind", "body", "result"),
    [
        ("testlib", "say('ok fine', 0) if read(2) == 'mine' else 1 / 0", ("AC", 100)),
        ("testlib", "say('wrong answer no', 0)", ("WA", 0)),
        ("testlib", "say('looks good', 0)", ("JE", None)),
        ("testlib", "say('points 0.5', 7)", ("PA", 49)),  # 16, 16 and 17
        ("testlib", "say('points 50', 7)", ("PA", 49)),
        ("testlib", "say('points 1', 7)", ("AC", 100)),
        ("testlib", "say('FAIL', 3)", ("JE", None)),
        ("hustoj", "sys.exit(0 if read(3) == 'mine' else 9)", ("AC", 100)),
        ("hustoj", "sys.exit(9)", ("WA", 0)),
        ("hustoj", "1 / 0", ("JE", None)),
        ("qduoj", "sys.exit(len(sys.argv) != 3 or read(2) != 'mine')", ("AC", 100)),
        ("lemon", "open(sys.argv[5], 'w').write(str(int(sys.argv[4]) - 1))", ("PA", 97)),
        ("syzoj", "print(100 * (open('user_out').read() == 'mine\\n'))", ("AC", 100)),
        ("kattis", "sys.exit(42 if input() == 'mine' else 43)", ("AC", 100)),
    ],
)
def test_each_type_of_checker(project, kind, body, result):
    prelude = "import sys\nread = lambda n: open(sys.argv[n]).read().strip()\ndef say(text, status): print(text, file=sys.stderr); sys.exit(status)\n"
    names = "123" if result[0] == "PA" else "1"  # points are rounded for each test
    write(project, f"checker_type: {kind}\nchecker: c.py", {"c.py": prelude + body}, names)
    project.write({"mine.py": "print('mine')"})
    assert score(project, "mine.py") == result


def test_a_missing_testlib_says_where_to_put_one(project):
    needs.language("cpp")
    checker = '#include "testlib.h"\nint main() { fputs(VERDICT, stderr); }'
    write(project, "checker_type: testlib\nchecker: checker.cc", {"checker.cc": checker})
    assert "put it beside checker.cc" in read_refusal("p")
    project.write({"testlib.h": '#include <stdio.h>\n#define VERDICT "ok fine"'})
    assert score(project, "small.py") == ("AC", 100)


def test_named_files_and_an_interactor(project):
    write(project, "filename: add")
    files = "print(sum(map(int, open('add.in').read().split())), file=open('add.out', 'w'))"
    project.write({"files.py": files})
    assert (score(project, "files.py"), score(project, "sum.py")[1]) == (("AC", 100), 0)
    talk = "import sys\nis_right = input(open(sys.argv[1]).read()) == open(sys.argv[3]).read().strip()\nprint('ok ' if is_right else 'wrong answer ', file=sys.stderr)"
    write(project, "type: interactive\ninteractor: talk.py", {"talk.py": talk})
    assert score(project, "small.py") == ("WA", 66)


def test_an_export_with_no_config_as_a_zip(project):
    files = {"problem.yaml": "title: 加法\ntag: []", "std/sum.py": SUM, "problem.md": ""}
    files |= {"testdata/1.in": "1 2", "testdata/1.out": "3"}
    project.write({"p.zip": zipped({f"P1000/{name}": text for name, text in files.items()})})
    problem = read_problem("p.zip")
    assert (problem.format, problem.name, problem.limits.time_ms) == ("Hydro", "加法", 1000)
    assert read_tests("p.zip") == {"1": (b"1 2\n", b"3\n")}
    assert [(one.name, bool(one.program)) for one in problem.solutions] == [("sum.py", True)]


def test_a_source_in_the_folder_is_judged_by_its_config(project, monkeypatch):
    write(project, "time: 1s", {"small.py": SMALL_ONLY})
    monkeypatch.chdir("p")
    assert project.run("small.py").only["score"] == 66


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("type: communication", "problem type communication"),
        (f"subtasks: [{{type: max, {cases(1, 2)}}}]", "its best test"),
        ("subtasks: [{n_cases: 3}]", "the key n_cases"),
        ("time: 1s\nstack_limit: 8", "the key stack_limit"),
        ("user_extra_files: [compile.sh]", "building a solution with compile.sh"),
        ("checker_type: testlib\nchecker: wcmp", "checkers/wcmp.cpp"),
        ("checker_type: testlib\nchecker: c.py", "HYDRO_TIME_USAGE"),
        ("checker_type: kattis\nchecker: k.py", "writes score.txt"),
        ("checker_type: testlib", "no checker is named"),
        ("memory_limit_rate: {java: -2}", "java: "),
        ("time: soon", "cannot read 'soon'"),
        (cases(4), "config.yaml:1: there is no file p/4.in"),
    ],
)
def test_refusals(project, config, message):
    checkers = {"c.py": "import os\nos.environ['HYDRO_TIME_USAGE']", "k.py": "open('score.txt')"}
    write(project, config, {"compile.sh": "", **checkers})
    assert message in read_refusal("p")


@pytest.mark.parametrize("setting", ["time_limit_rate", "memory_limit_rate"])
@pytest.mark.parametrize(
    ("rates", "langs", "doubled"),
    [
        ("py.py2: 2, cc.cc98: 3", "", {"python2"}),
        ("py: 2, py.pypy2: 2, cc.cc14: 2, hs: 2", "", set()),
        ("py.py3: 2, py.py2: 1, java: 2, kt.jvm: 2, c: 0", "", {"python", "java", "kotlin"}),
        ("py.pypy3: 2, cc.cc17o2: 2", "", {"pypy", "cpp17"}),
        ("cc.cc20: 2, cc.cc11: 5", "", {"cpp", "cpp20"}),
        ("cc.cc14o2: 2, cc.cc20: 5, py: 2", "cc.cc14o2, py", {"cpp", "python"}),
    ],
)
def test_a_rate_holds_for_exactly_its_language(project, setting, rates, langs, doubled):
    write(project, f"time: 1s\nmemory: 100m\n{setting}: {{{rates}}}\nlangs: [{langs}]")
    workspace = Workspace(Path())
    problem = read_problem("p")
    overridden = problem.with_limits(1000, 100 * MIB)
    for language in workspace.programs.languages:
        if langs and language.id not in doubled:
            continue
        wanted = {"time_limit_rate": 1000, "memory_limit_rate": 100 * MIB}
        assert overridden.limits_for(language) == problem.limits
        wanted[setting] *= 2 if language.id in doubled else 1
        limits = problem.for_test(problem.tests[0]).limits_for(language)
        assert [limits.time_ms, limits.memory_bytes] == list(wanted.values()), language.id


def test_python_3_does_not_get_the_time_of_python_2(project):
    write(project, "time: 200ms\ntime_limit_rate: {py.py2: 5, cc.cc98: 3}", names=["1"])
    problem, python = read_problem("p"), Workspace(Path()).programs.languages["python"]
    assert problem.for_test(problem.tests[0]).limits_for(python).time_ms == 200
