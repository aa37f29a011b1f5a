"""`judge run FILE...`, with no PROBLEM."""

import os
import signal

import pytest

from judge.problems.pasted.names import Role, parse_sample_name
from support.project import PRODUCT, SUM, Ran

BINARY = b"\x7fELF\x02\x01\x01\0\0\0"


def verdicts_by_test(submission):
    return {test["name"]: test["verdict"] for test in submission["tests"]}


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("1.in", "1.out"),
        ("1.in.txt", "1.ANS.txt"),
        ("in1.txt", "out1.txt"),
        ("in_1.txt", "ans_1.txt"),
        ("input.txt", "output.txt"),
        ("input.txt", "expected_output.txt"),
        ("in", "out"),
        ("inputf.in", "outputf.in"),
        ("inputA.txt", "outputA.txt"),
        ("a.in1", "a.ans1"),
        ("SUM.INP", "SUM.OUT"),
        ("sample_input_1.txt", "sample_output_1.txt"),
    ],
)
def test_names_in_use_are_paired(input, answer):
    input, answer = parse_sample_name(input), parse_sample_name(answer)
    assert input.role == Role.INPUT != answer.role
    assert input.test == answer.test


@pytest.mark.parametrize(
    "name", ["main", "input.cpp", "login.txt", "info.txt", "Makefile.in", "config.h.in", "int.txt"]
)
def test_other_names_are_not_samples(name):
    assert parse_sample_name(name) is None


@pytest.mark.parametrize(
    ("input", "answer", "name"),
    [
        ("1.in", "1.ans", "1"),
        ("input.txt", "output.txt", "input.txt"),
        ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
        ("in/01.txt", "out/01.txt", "01"),
    ],
)
def test_sources_are_judged_on_the_samples_beside_them(project, input, answer, name):
    project.write({input: "1 2", answer: "3", "right.py": SUM, "wrong.py": PRODUCT})
    project.write({"old/2.in": "1 1", "old/2.out": "9", "test/deeper/3.in": "1 1"})
    ran = project.run("right.py", "wrong.py")
    assert (ran.code, ran.verdicts) == (1, {"right.py": "AC", "wrong.py": "WA"})
    assert verdicts_by_test(ran.by_name["right.py"]) == {name: "AC"}
    assert ran.err.count(f"found {input} with {answer}\n") == 1
    assert f"run wrong.py --test={name}\n" in ran.err


def test_two_ways_of_naming_do_not_take_each_others_answers(project):
    project.write({"1.in": "1 2", "1.out": "3", "in1.txt": "2 3", "out1.txt": "5", "a.py": SUM})
    assert verdicts_by_test(project.run("a.py").only) == {"1.in": "AC", "in1.txt": "AC"}


def test_each_problem_of_a_contest_gets_its_own_samples(project):
    project.write({"a.py": SUM, "a1.in": "1 2", "a1.out": "3", "c.py": SUM})
    project.write({"b.py": PRODUCT, "b.in": "2 3", "b.out": "6"})
    ran = project.run("a.py", "b.py", "--html", "page.html")
    assert [verdicts_by_test(one) for one in ran.json["submissions"]] == [{"a1": "AC"}, {"b": "AC"}]
    assert "left out, as not named after a.py: b.in" in ran.err
    assert "found no samples for c.py" in project.run("c.py").err


def test_samples_are_found_beside_the_source_or_in_the_current_folder(project):
    project.write({"1.in": "1 2", "1.out": "3", "src/a.py": SUM})
    project.write({"B/b.py": PRODUCT, "B/2.in": "2 3", "B/2.out": "6"})
    ran = project.run("src/a.py", "B/b.py")
    assert [verdicts_by_test(one) for one in ran.json["submissions"]] == [{"1": "AC"}, {"2": "AC"}]


def test_an_input_with_no_answer_is_run_and_shown(project):
    project.write({"in.txt": "20 22", "a.py": SUM})
    ran = project.run("a.py", "--html", "page.html", "--junit", "junit.xml")
    assert ran.code == 0
    assert (ran.only["verdict"], ran.only["score"], ran.only["as_expected"]) == ("SKIP", None, None)
    assert [(test["verdict"], test["unanswered"]) for test in ran.only["tests"]] == [("SKIP", True)]
    assert "a.py on in.txt, which has no answer\n  output   42\n" in ran.err
    assert ran.only["tests"][0]["output"] == "42\n"
    assert " AC " not in ran.err


def test_an_input_with_no_answer_neither_hides_nor_causes_a_wrong_answer(project):
    project.write({"1.in": "5 6", "2.in": "1 2", "2.out": "3", "sum.py": SUM, "mul.py": PRODUCT})
    ran = project.run("sum.py", "mul.py")
    assert ran.verdicts == {"sum.py": "AC", "mul.py": "WA"}
    assert verdicts_by_test(ran.by_name["mul.py"]) == {"1": "SKIP", "2": "WA"}
    assert "output   11\n" in ran.err and "output   30\n" in ran.err
    assert verdicts_by_test(project.run("sum.py", "--test", "1").only) == {"1": "SKIP"}


@pytest.mark.parametrize(
    ("source", "verdict"), [("1 / 0", "RE"), ("while True: pass", "TLE"), ("print(", "CE")]
)
def test_a_failure_needs_no_answer(project, source, verdict):
    project.write({"1.in": "", "a.py": source})
    ran = project.run("a.py", "--time", "200ms")
    assert (ran.code, ran.only["verdict"], ran.only["score"]) == (1, verdict, 0)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.in": "1 2", "a.out": BINARY}, "a.out is not taken as an answer: it is not text"),
        (
            {"input.txt": "1 2", "output.txt": ""},
            "output.txt is not taken as an answer: it is empty",
        ),
    ],
)
def test_a_binary_or_an_empty_output_is_no_answer(project, files, reason):
    project.write({"a.py": SUM, **files})
    ran = project.run("a.py")
    assert (ran.code, ran.only["verdict"]) == (0, "SKIP")
    assert reason in ran.err


def test_a_program_is_not_compared_with_the_file_that_it_writes(project):
    source = "a, b = open('input.txt').read().split()\nprint(a + b, file=open('output.txt', 'w'))"
    project.write({"a.py": source, "input.txt": "1 2", "output.txt": "12"})
    ran = project.run("a.py")
    assert ran.only["verdict"] == "SKIP"
    assert "output   12\n" in ran.err
    project.write({"expected.txt": "3"})
    assert project.run("a.py").only["verdict"] == "WA"
    assert (project.folder / "output.txt").read_text() == "12"


def test_grading_still_refuses_a_test_with_no_answer(project):
    project.write({"t/1.in": "1 2", "t/1.ans": "3", "t/2.in": "1 1", "class/ann/t.py": SUM})
    ran = project.grade("--problem", "t")
    assert ran.code == 2
    assert "this test has no answer" in ran.err


@pytest.mark.parametrize(
    ("folder", "source"),
    [
        (".", "solutions/sum/mine.py"),
        (".", "sum.py"),
        (".", "problems/sum/mine.py"),
        ("solutions/sum", "mine.py"),
        ("problems/sum", "mine.py"),
        ("problems/sum", "../../mine.py"),
    ],
)
def test_a_source_finds_its_problem_in_a_workspace(project, folder, source):
    project.problem()
    project.problem(id="other")
    project.write({os.path.normpath(f"{folder}/{source}"): PRODUCT})
    os.chdir(folder)
    judged = project.run(source).only
    assert judged["problem"] == "sum"
    assert verdicts_by_test(judged) == {"data/1": "AC", "data/2": "WA"}


def test_a_workspace_asks_which_problem_only_if_it_has_several(project):
    project.problem()
    project.write({"mine.py": SUM})
    assert project.run("mine.py").only["problem"] == "sum"
    project.problem(id="other")
    ran = project.run("mine.py")
    assert ran.code == 2
    assert "cannot tell which problem mine.py is for" in ran.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["a.py"], "paste an input into 1.in"),
        (["aa.py"], "did you mean a.py?"),
        (["a.py", "."], "name the problem first"),
    ],
)
def test_bad_usage_says_what_to_do(project, args, message):
    project.write({"a.py": SUM})
    ran = project.judge("run", *args)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_watching_sees_samples_come_and_the_source_change(project):
    project.write({"a.py": PRODUCT})
    process = project.start("run", "a.py", "--watch", "--json", "report.json")

    def save_and_wait(name=None, text=""):
        if name:
            project.write({".saving": text})
            os.replace(".saving", name)
        said = ""
        while "Watching for changes" not in (line := process.stderr.readline()):
            assert line, said
            said += line
        report = project.folder / "report.json"
        return Ran(0, report.read_text() if report.exists() else "", said)

    try:
        assert "found no samples" in save_and_wait().err
        assert save_and_wait("1.in", "1 2").only["verdict"] == "SKIP"
        assert save_and_wait("1.out", "3").only["verdict"] == "WA"
        assert save_and_wait("a.py", SUM).only["verdict"] == "AC"
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
