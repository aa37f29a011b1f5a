"""What bears on a verdict in an ICPC package is followed, and what is unknown is never dropped."""

from xml.etree import ElementTree

import pytest
from formats.reading import read_problem, read_refusal, read_remarks

from support import needs
from support.project import PRODUCT, SUM, zipped

NEW = "problem_format_version: 2025-09\n"
ACCEPTING = "import sys\nsys.exit(42)"


@pytest.fixture(autouse=True)
def without_pypy(monkeypatch, request):
    if "pypy" not in request.node.name:
        monkeypatch.setattr("judge.languages.solutions.is_installed", lambda language: False)


def list_files(spec, files=None):
    own = {"problem.yaml": spec, ".timelimit": "0.5", "submissions/accepted/sum.py": SUM}
    for name, (a, b) in {"sample/1": (2, 2), "secret/easy": (1, 2), "secret/hard": (9, 9)}.items():
        own |= {f"data/{name}.in": f"{a} {b}\n", f"data/{name}.ans": f"{a + b}\n"}
    return {f"pkg/{name}": text for name, text in (own | (files or {})).items() if text is not None}


def write(project, spec, files=None):
    project.write(list_files(spec, files))


@pytest.mark.parametrize(
    ("rule", "timed"),
    [
        ("permitted: [AC]", ["secret/easy"]),
        ("use_for_time_limit: lower", ["secret/easy"]),
        ("permitted: [AC], use_for_time_limit: false", []),
        ("permitted: [AC, TLE]", []),
    ],
)
def test_a_rule_on_some_tests_says_whether_they_are_timed(project, rule, timed):
    files = {
        ".timelimit": None,
        "submissions/time_limit_exceeded/slow.py": PRODUCT,
        "submissions/submissions.yaml": f"time_limit_exceeded/slow.py:\n  secret/easy: {{{rule}}}",
    }
    write(project, NEW, files)
    problem = read_problem("pkg")
    slow = problem.solutions[-1].program
    assert [test.name for test in problem.tests if problem.timing.covers(slow, test.name)] == timed


def test_only_the_timed_tests_bound_the_derived_limit(project):
    slow = "import time\na, b = map(int, input().split())\nwhile time.process_time() < {1: 0.35, 2: 0, 9: 0.7}[a]: pass\nprint(a + b)"
    files = {
        ".timelimit": None,
        "submissions/other/slow.py": slow,
        "submissions/submissions.yaml": "other/slow.py:\n  secret/easy: {permitted: [AC]}",
    }
    write(project, f"{NEW}limits: {{time_resolution: 0.6}}", files)
    ran = project.run("pkg", "accepted/sum.py")
    assert (ran.code, "1.2 s (derived)" in ran.err) == (0, True), ran.err


@pytest.mark.parametrize(("on_reject", "score"), [("grade", 50), ("first_error", 25)])
def test_legacy_grading_in_problem_yaml_beats_the_groups_own(project, on_reject, score):
    files = {
        "data/secret/testdata.yaml": "accept_score: 3",
        "submissions/partially_accepted/odd.py": "print(2 * int(input().split()[0]))",
    }
    write(project, f"type: scoring\ngrading: {{accept_score: 25, on_reject: {on_reject}}}", files)
    assert [each["score"] for each in project.run("pkg").json["submissions"]] == [75, score]


@pytest.mark.parametrize("folder", ["output_validators", "output_validator"])
def test_a_stray_file_among_the_validators_is_no_program(project, folder):
    files = {f"{folder}/v/v.py": ACCEPTING, f"{folder}/notes.template": "notes"}
    write(project, "validation: custom", files)
    assert read_problem("pkg").task.checker.program.entry.endswith("v.py")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"output_validators/a.py": ACCEPTING, "output_validators/b.rb": ""}, "more than one"),
        ({"output_validator/check.rb": "exit 42"}, "no source in a known language"),
        ({"output_validator/check": b"\x7fELF"}, "needs an output validator"),
    ],
)
def test_a_validator_that_cannot_run_is_never_replaced(project, files, message):
    write(project, NEW, files)
    assert message in read_refusal("pkg")


def test_python_that_is_too_new_for_pypy_still_runs(project):
    needs.language("pypy")
    sources = {
        "union.py": f"def f(x: int | str): return x\n{SUM}",
        "library.py": f"import tomllib\n{SUM}",
        "syntax.py": f"try: pass\nexcept* ValueError: pass\n{SUM}",
        "thread.py": "import threading\ndef main():\n (1).to_bytes()\n "
        f"{SUM}threading.Thread(target=main).start()",
    }
    files = {f"submissions/accepted/{name}": text for name, text in sources.items()}
    files["submissions/run_time_error/typo.py"] = "prnt(1)"
    write(project, f"{NEW}limits: {{time_limit: 3}}", files)
    verdicts = project.run("pkg", "--test", "sample/1").verdicts
    assert verdicts == dict.fromkeys([*sources, "sum.py"], "AC") | {"typo.py": "RE"}


def test_a_capital_c_is_cpp(project):
    needs.language("cpp")
    source = '#include <stdio.h>\nstruct A { void go() { puts("4"); } };\nint main() { A().go(); return %d; }'
    files = {
        "submissions/accepted/one.C": source % 0,
        "submissions/accepted/many/main.C": source % 0,
        "submissions/accepted/many/other.cpp": "int unused;",
        "output_validators/check.C": source % 42,
    }
    write(project, "validation: custom", files)
    project.write({"mine.C": source % 0})
    assert set(project.run("pkg").verdicts.values()) == {"AC"}
    assert project.run("pkg", "mine.C").only["verdict"] == "AC"


def test_an_endless_flood_counts_as_too_slow(project):
    flood = "while True: print('x' * 1000)"
    files = {
        "submissions/time_limit_exceeded/flood.py": flood,
        "submissions/other/tagged.py": f"# @EXPECTED_RESULTS@: TIMELIMIT\n{flood}",
    }
    write(project, "name: x", files)
    assert project.judge("run", "pkg").code == 0


@pytest.mark.parametrize(
    ("tag", "is_met"),
    [("SCORE@: 1", True), ("SCORE@: 2.5", False), ("score@: wrong-answer", True)],
)
def test_domjudges_expected_score(project, tag, is_met):
    write(project, "type: scoring", {"submissions/mixed/p.py": f"# @EXPECTED_{tag}\n{PRODUCT}"})
    assert project.run("pkg").by_name["p.py"]["as_expected"] is is_met


@pytest.mark.parametrize(
    ("group", "names", "message"),
    [
        ("score_aggregation: pass-fail", ["score_multiplier"], "tests pass or fail"),
        ("max_score: unbounded", [], "must then write score.txt"),
        ("max_score: 100", ["score", "score_multiplier"], "both"),
    ],
)
def test_a_score_that_the_format_forbids_is_a_judge_error(project, group, names, message):
    validator = f"import sys\nfor name in {names}: open(f'{{sys.argv[3]}}{{name}}.txt', 'w').write('0.5')\nsys.exit(42)"
    files = {"output_validator/v.py": validator, "data/secret/test_group.yaml": group}
    write(project, f"{NEW}type: scoring", files)
    judged = project.run("pkg").only
    assert (judged["verdict"], message in judged["message"]) == ("JE", True)


@pytest.mark.parametrize(
    ("files", "read", "message"),
    [
        (
            {"problem.yaml": "mascot: owl"},
            read_remarks,
            "the key mascot in problem.yaml is unknown",
        ),
        ({"problem.yaml": "validaton: custom"}, read_refusal, "did you mean validation?"),
        ({"problem.yaml": "validation: remote"}, read_refusal, "the validation remote"),
        (
            {"problem.yaml": "limits: {wall: 1}"},
            read_refusal,
            "problem.yaml:1: the key wall is unknown",
        ),
        ({"problem.yaml": "grading: {bonus: 1}"}, read_refusal, "the key bonus"),
        (
            {"data/secret/testdata.yaml": "acept_score: 2"},
            read_refusal,
            "did you mean accept_score?",
        ),
        ({"data/secret/testdata.yaml": "on_reject: stop"}, read_refusal, "unknown on_reject stop"),
        ({"data/secret/testdata.yaml": "grader_flags: minn"}, read_refusal, "did you mean min?"),
        ({"data/secret/easy.yaml": "time_limit: 9"}, read_refusal, "the key time_limit"),
        ({"data/secret/easy.yaml": "author: nobody"}, read_remarks, "the key author in easy.yaml"),
        (
            {"submissions/submissions.yaml": "accepted: {permited: [AC]}"},
            read_refusal,
            "mean permitted?",
        ),
        (
            {"domjudge-problem.ini": "special_compare = 'float'"},
            read_refusal,
            "DOMjudge's program float",
        ),
        (
            {"data/secret/input3.txt": "1 1"},
            read_remarks,
            "data/secret/input3.txt looks like part of a test",
        ),
    ],
)
def test_what_is_unknown_is_noted_or_refused(project, files, read, message):
    write(project, "name: x", files)
    assert message in read("pkg")


def test_junit_names_are_unique(project):
    write(project, "name: x", {"submissions/wrong_answer/sum.py": PRODUCT})
    project.write({"pkg/submissions/accepted/other.py": SUM})
    project.judge("run", "pkg", "--junit", "report.xml")
    names = [case.get("name") for case in ElementTree.parse("report.xml").iter("testcase")]
    assert names == ["other.py", "accepted/sum.py", "wrong_answer/sum.py"]


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"problem.yaml": "type: odd"}, "in/p.zip/pkg/problem.yaml:1"),
        ({"input_validators/v.py": "exit(43)"}, "in/p.zip/pkg/data/s"),
        ({"submissions/accepted/sum.py": PRODUCT}, "in/p.zip/pkg/submissions/accepted/sum.py"),
        (
            {"submissions/accepted/big.py": b" " * (5 << 20)},
            "in/p.zip/pkg/submissions/accepted/big",
        ),
    ],
)
def test_messages_about_a_zip_give_the_users_path(project, files, shown):
    project.write({"in/p.zip": zipped(list_files("name: x", files))})
    ran = project.run("in/p.zip")
    assert shown in ran.out + ran.err
    assert "/judge-" not in ran.out + ran.err


def test_a_zips_submission_can_be_named_with_a_language(project):
    project.write({"p.zip": zipped(list_files("name: x"))})
    judged = project.run("p.zip", "accepted/sum.py", "--language", "python").only
    assert (judged["verdict"], judged["path"]) == ("AC", "p.zip/pkg/submissions/accepted/sum.py")
