"""Tests as people name them: each is paired, or else named."""

import random
from pathlib import Path

import pytest
from formats.reading import read_problem, read_refusal, read_remarks, read_tests

from judge.problems.pairing import pair_tests
from support.project import SUM, zipped

LAYOUTS = [
    *(("#.in", f"#.{ending}", "1") for ending in ("ans", "out", "sol", "ok")),
    ("0#", "0#.a", "01"),
    ("input#.txt", "output#.txt", "1"),
    ("Input_#.TXT", "OUTPUT_#.txt", "1"),
    ("in#.txt", "out#.txt", "1"),
    ("I.#", "O.#", "1"),
    ("sum.in.#a", "sum.out.#a", "sum.1a"),
    ("sum.in#", "sum.ou#", "sum1"),
    ("SUM.I#", "SUM.O#", "SUM1"),
    ("0#/X.INP", "0#/X.OUT", "01/X"),
    ("0#/input.txt", "0#/output.txt", "01"),
    ("input/input#.txt", "output/output#.txt", "1"),
    ("input/#.txt", "output/#.txt", "1"),
    ("in/#", "out/#", "1"),
    ("in/sum#.in", "out/sum#.out", "in/sum1"),
    ("in/#.txt", "out/#.out", "1"),
    ("input#.in", "output#.out", "input1"),
    ("#.dat", "#.ans", "1"),
    ("#.txt", "#.out", "1"),
    ("case#_in.txt", "case#_expected.txt", "case1"),
]
OTHER_FILES = ["README.md", "sol.cpp", "input.py", "gen_input.py", "a.out", "main.o", "notes.txt"]
OTHER_FILES += ["a", "main"]


def list_tests(input, answer, numbers="123"):
    return {input.replace("#", number): answer.replace("#", number) for number in numbers}


@pytest.mark.parametrize(("input", "answer", "first_name"), LAYOUTS)
def test_each_layout_in_a_folder_and_a_zip(project, input, answer, first_name):
    files = dict.fromkeys(OTHER_FILES, "")
    for number, (one, its_answer) in enumerate(list_tests(input, answer).items(), 1):
        files |= {one: f"{number} 2\n", its_answer: f"{number + 2}\n"}
    project.write({f"t/{name}": text for name, text in files.items()})
    project.write({"t.zip": zipped(files)})
    for problem in ("t", "t.zip"):
        tests = read_tests(problem)
        assert [*tests.values()] == [(b"1 2\n", b"3\n"), (b"2 2\n", b"4\n"), (b"3 2\n", b"5\n")]
        assert next(iter(tests)) == first_name
        assert read_remarks(problem) == ""


def test_in_any_mix_of_layouts_no_file_is_lost_or_given_to_another_test():
    rng = random.Random(1)
    for _ in range(500):
        pairs = {}
        for (input, answer, _), number in zip(rng.sample(LAYOUTS, 4), "1234", strict=True):
            pairs |= list_tests(input, answer, [number, number * 2])
        files = [path for pair in pairs.items() for path in pair]
        missing = rng.choice(files)
        pairing = pair_tests([path for path in files if path != missing] + OTHER_FILES)
        whole = {input: answer for input, answer in pairs.items() if missing not in (input, answer)}
        assert pairing.answers == whole
        (broken,) = pairs.items() - whole.items()
        assert pairing.lone_inputs + pairing.lone_answers == [*{*broken} - {missing}]


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("inputA.txt", "outputA.txt"),
        ("inputbig.txt", "outputbig.txt"),
        ("sampleinput3.txt", "sampleoutput3.txt"),
        ("TestInput4.txt", "TestOutput4.txt"),
        ("testIn5.txt", "testOut5.txt"),
        ("testin5.txt", "testout5.txt"),
        ("input1.json", "output1.json"),
        ("input_max.n.txt", "output_max.n.txt"),
        ("input/no_answer.txt", "output/no_answer.txt"),
        ("in/out_of_range.txt", "out/out_of_range.txt"),
    ],
)
def test_words_that_run_together_or_mislead(input, answer):
    assert pair_tests([input, answer, *OTHER_FILES]) == ({input: answer}, [], [])


@pytest.mark.parametrize("files", [("sol1", "sol1.o"), ("notes.txt", "notes_answers.txt")])
def test_ordinary_files_make_no_test(files):
    assert pair_tests(files).answers == {}


def test_a_linked_folder_of_tests_is_named(project):
    project.write({"t/1.in": "1 2", "t/1.ans": "3", "more/2.in": ""})
    Path("t/more").symlink_to("../more")
    assert "more is a link to a folder" in read_remarks("t")


def test_tests_beside_pasted_samples_are_named(project):
    files = {"1.in": "1 2", "1.ans": "3", "2.txt": "2 2", "2.ans": "4", "a.py": SUM}
    project.write(files | {"tests/01": "3 3", "tests/01.a": "6"})
    ran = project.run("a.py")
    assert "are not used: 2.txt, 2.ans, tests/01, tests/01.a" in ran.err


def test_answers_that_match_the_inputs_pattern_are_no_inputs(project):
    files = {"t/1.txt": "1 2", "t/1.ans.txt": "3"}
    project.problem("tests: [{input: t/*.txt, answer: t/*.ans.txt}]", {"sum.py": SUM}, files)
    assert read_tests("sum") == {"t/1.txt": (b"1 2\n", b"3\n")}


def test_layouts_that_share_their_numbers_are_all_run(project):
    files = {
        "sample.in": "1 2",
        "sample.out": "3",
        "input1.txt": "3 3",
        "output1.txt": "6",
        "in1.txt": "4 4",
        "out1.txt": "8",
        "sum.in.1": "2 2",
        "sum.out.1": "4",
        "1.in": "0 0",
        "1.ans": "0",
    }
    project.write({f"t/{name}": text for name, text in files.items()})
    answers = {name: int(answer) for name, (_, answer) in read_tests("t").items()}
    assert answers == {"1": 0, "in1.txt": 8, "input1.txt": 6, "sample": 3, "sum.1": 4}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["input2.txt"], "input2.txt looks like part of a test"),
        (["02"], "02 looks like part of a test"),
        (["1.out"], "1.out looks like part of a test"),
        (["input.txt", "output.txt"], "are not used: input.txt, output.txt"),
        (["checker.cpp"], "checker.cpp is not used"),
        (["limits.yaml"], "limits.yaml is in no format that we know"),
    ],
)
def test_what_a_bare_folder_does_not_use_is_named(project, files, message):
    project.write({"t/1.in": "1 2", "t/1.ans": "3"})
    project.write({f"t/{name}": "9" for name in files})
    assert read_tests("t") == {"1": (b"1 2\n", b"3\n")}
    assert message in read_remarks("t")


@pytest.mark.parametrize("stray", ["input2.txt", "output2.txt"])
def test_half_of_a_test_that_is_named_like_the_rest_is_an_error(project, stray):
    project.write({"t/input1.txt": "1 2", "t/output1.txt": "3", f"t/{stray}": "1"})
    assert f"t/{stray}: this" in read_refusal("t")


@pytest.mark.parametrize(
    ("input", "answer"), [("t/input#.txt", "t/output#.txt"), ("in/#.in", "out/#.out")]
)
def test_a_spec_keeps_its_pairing_and_the_warnings_line_works(project, input, answer):
    files = {}
    for one, its_answer in list_tests(input, answer).items():
        files |= {one: "1 2", its_answer: "3"}
    spec = "tests: [%s]\nsolutions: {four.py: main}"
    project.problem(spec % input.replace("#", "*"), {"four.py": "print(4)"}, files)
    problem = read_problem("sum")
    assert [test.answer for test in problem.tests] == [None] * 3
    (warning,) = problem.warnings
    assert f"{answer.replace('#', '1')} (and 2 more) looks like an answer" in warning
    project.write({"problems/sum/problem.yaml": spec % warning.partition("list the test as ")[2]})
    assert [*read_tests("sum").values()] == [(b"1 2\n", b"3\n")] * 3
    assert read_remarks("sum") == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{input: data/*.in}", "name both files"),
        ("{input: data/*.in, answer: data/1.ans}", "the same stars"),
        ("{input: data/*.in, answer: data/*.sol}", "there is no answer problems/sum/data/1.sol"),
        ("{input: data/*.in, answer: data/*.in}", "its own answer"),
        ("data/1.in, {input: data/1.in, answer: data/2.ans}", "with another answer"),
    ],
)
def test_answers_that_are_named_wrongly(project, line, message):
    project.problem(f"tests: [{line}]")
    assert message in read_refusal("sum")
