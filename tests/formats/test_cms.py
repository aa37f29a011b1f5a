"""Tasks of CMS and task-maker get the verdicts and scores that they get there."""

import zipfile
from pathlib import Path

import pytest
from formats.reading import list_groups, read_problem, read_refusal, read_remarks, read_tests

from judge.model import OUTPUTS
from support import needs
from support.project import SUM, zipped

STREAMS = 'name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 256\ninfile: ""\noutfile:\n'
FAILS_ON_2 = "a, b = map(int, input().split())\nprint(a + b if a != 2 else 0)"
ECHO = "import sys\nprint(*sys.argv[1:])"
BUILT = {
    f"{side}/{side}{n}.txt": text
    for n in range(4)
    for side, text in (("input", f"{n} 1"), ("output", f"{n + 1}"))
}
SOLUTIONS = {"sol/solution.py": SUM, "sol/wrong.py": FAILS_ON_2}


def write(project, files):
    project.write({f"p/{name}": text for name, text in {"task.yaml": STREAMS, **files}.items()})


def scores(ran):
    assert ran.code == 0, ran.err
    return {name: each["score"] for name, each in ran.by_name.items()}


@pytest.mark.parametrize(
    ("score_type", "groups"),
    [
        ("", [("", "000 001 002 003", 100, "each")]),
        ("Sum\nscore_type_parameters: 5", [("", "000 001 002 003", 20, "each")]),
        (
            "GroupMin\nscore_type_parameters: [[30, 2], [70, 2]]",
            [("subtask1", "000 001", 30, "all"), ("subtask2", "002 003", 70, "all")],
        ),
        (
            "GroupMin\nscore_type_parameters: [[9, '003'], [91, '.*']]",
            [("subtask1", "003", 9, "all"), ("subtask2", "000 001 002 003", 91, "all")],
        ),
    ],
)
def test_built_tests_with_each_score_type(project, score_type, groups):
    settings = f"n_input: 4\nscore_type: {score_type}" if score_type else ""
    write(project, BUILT | {"task.yaml": STREAMS + settings})
    assert list_groups(read_problem("p")) == groups
    assert read_tests("p")["002"] == (b"2 1\n", b"3\n")


def test_a_score_type_that_only_task_maker_would_follow_gets_a_warning(project):
    write(project, BUILT | {"task.yaml": f"{STREAMS}score_type: GroupMin"})
    assert list_groups(read_problem("p")) == [("", "000 001 002 003", 100, "all")]
    assert "CMS itself would" in read_remarks("p")


def test_gen_builds_the_tests_and_its_subtasks_hold_those_they_depend_on(project):
    plan = """
        # a comment
        #ST: 0
        #COPY: statement/example.txt
        #ST: 20
        #STNAME: small
        2 5 # the one that fails
        #ST: 30
        #STDEP: small
        7 7
        #ST: 50
        8 8
    """
    files = {"gen/GEN": plan, "gen/generator.py": ECHO, "statement/example.txt": "1 1"}
    write(project, files | SOLUTIONS)
    assert scores(project.run("p")) == {"solution.py": 100, "wrong.py": 50}


def test_cases_gen_and_the_checks_in_solutions(project):
    plan = """
        :GEN default gen/echo.py a b
        :GEN twos gen/twos.py
        :VAL default gen/validator.py
        :SUBTASK 40 small
        :CONSTRAINT $a <= 1
        1 "1"
        :SUBTASK 60 large
        :RUN twos 9
        :GEN twos
        8
    """
    files = {
        "gen/cases.gen": plan,
        "gen/echo.py": ECHO,
        "gen/twos.py": "import sys\nprint(2, sys.argv[1])",
        "sol/solution.py": SUM,
        "sol/honest.py": f"# @check-accepted: small\n# @check-wrong-answer: l*\n{FAILS_ON_2}",
        "sol/boastful.py": f"# @check-accepted: *\n{FAILS_ON_2}",
    }
    write(project, files)
    judged = project.run("p").by_name
    assert {name: (each["score"], each["as_expected"]) for name, each in judged.items()} == {
        "solution.py": (100, True),
        "honest.py": (40, True),
        "boastful.py": (40, False),
    }


def test_files_are_the_default_and_eval_is_defined(project):
    needs.language("c")
    source = """
        #include <stdio.h>
        int main() {
        #if defined(EVAL) && !defined(ONLINE_JUDGE)
            freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);
        #endif
            int a, b; scanf("%d%d", &a, &b); printf("%d", a + b);
        }
    """
    config = "nome_breve: sum\nnome: Somma\ntimeout: 1\nmemlimit: 64"
    write(project, BUILT | {"task.yaml": config, "sol/soluzione.c": source, "sol/sum.py": SUM})
    assert scores(project.run("p")) == {"soluzione.c": 100, "sum.py": 0}


def test_a_checker_and_a_grader(project):
    files = {
        "check/checker": b"\x7fELF",
        "check/checker.py": "import sys\nprint(1 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 0.5)",
        "sol/grader.py": "from sum import add\nprint(add(*map(int, input().split())))",
        "sol/solution.py": "def add(a, b): return a + b",
        "sol/zero.py": "def add(a, b): return 0",
    }
    write(project, BUILT | files)
    assert scores(project.run("p")) == {"solution.py": 100, "zero.py": 50}


@pytest.mark.parametrize("has_stub", [False, True])
def test_a_manager_talks_with_one_solution(project, has_stub):
    manager = """
        import sys
        a, b = int(input().split()[0]), int(open("input.txt").read().split()[1])
        to_solution, from_solution = open(sys.argv[2], "w"), open(sys.argv[1])
        print(a, b, file=to_solution, flush=True)
        print(float(from_solution.readline().strip() == str(a + b)))
    """
    files = SOLUTIONS | {"sol/crashes.py": "1 / 0"}
    if has_stub:
        files = {
            "sol/stub.py": "import sys, solution\nnumbers = map(int, open(sys.argv[1]).readline().split())\nprint(solution.add(*numbers), file=open(sys.argv[2], 'w'))",
            "sol/solution.py": "def add(a, b): return a + b",
            "sol/wrong.py": "def add(a, b): return a + b if a != 2 else 0",
            "sol/crashes.py": "def add(a, b): return 1 / 0",
        }
    write(project, BUILT | files | {"check/manager.py": manager})
    ran = project.run("p")
    assert scores(ran) == {"solution.py": 100, "wrong.py": 75, "crashes.py": 0}
    assert ran.verdicts["crashes.py"] == "RE"


def test_python_2_is_known_whatever_python_3_stumbles_on_first(project):
    write(project, BUILT | {"sol/old.py": "if 1:\n\tx = 1\n        print x"})
    assert read_problem("p").solutions[0].program.language.id == "python2"


def test_an_output_only_task(project):
    write(project, BUILT | {"task.yaml": f"{STREAMS}output_only: true"})
    project.write({"mine/000.out": "1", "mine/001.out": "2", "mine/002.out": "9"})
    assert project.run("p", "mine").only["score"] == 50


def test_outputs_that_lie_under_solutions_are_read_as_outputs(project):
    write(project, BUILT | {"task.yaml": f"{STREAMS}output_only: true"})
    project.write({"solutions/p/mine/000.out": "1"})
    assert read_problem("p").solutions[0].program.language == OUTPUTS


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"task.yaml": f"{STREAMS}score_type: GroupThreshold"}, "the score type GroupThreshold"),
        ({"task.yaml": f"{STREAMS}num_processes: 2", "check/manager.py": ""}, "num_processes"),
        ({"task.yaml": f"{STREAMS}output_only_testcases: '1'"}, "output_only_testcases"),
        ({"task.yaml": f"{STREAMS}time_limt: 3"}, "did you mean time_limit?"),
        ({"task.yaml": f"{STREAMS}n_input: 5"}, "there is no file p/input/input4.txt"),
        ({"check/checker": b"\x7fELF"}, "put its source beside it"),
        ({"check/controller.py": ""}, "a controller"),
        ({"gen/GEN": "1\n#ST: 100\n2"}, "GEN:2: the tests above this line are in no subtask"),
        ({"gen/GEN": "#ST: 100\n#STDEP: gone\n1"}, "there is no subtask gone"),
        ({"gen/GEN": "1\n2\n3\n4\n5"}, "gen/ has no generator"),
        ({"gen/cases.gen": ":SHUFFLE all"}, "the command :SHUFFLE all is unknown"),
    ],
)
def test_refusals(project, files, message):
    write(project, BUILT | SOLUTIONS | files)
    assert message in read_refusal("p")


def test_outputs_are_graded_under_the_names_that_cms_gives_them(project):
    task = BUILT | {"task.yaml": "name: oo\noutput_only: true\nn_input: 4\n"}
    project.write({f"problems/oo/{name}": text for name, text in task.items()})
    zipped_outputs = zipped({f"output/output{n}.txt": f"{n + 1}" for n in range(4)})
    project.write({"class/Ann/output_000.txt": "1", "class/Ann/output_001.txt": "0"})
    project.write({"class/Bo.zip": zipped_outputs, "class/Cy/oo/Output_3.TXT": "4"})
    project.write({"class/Di/output_002.txt": "0", "class/Di/output_002 (1).txt": "3"})
    for flags in ((), ("--problem", "problems/oo")):
        assert project.grade(*flags).totals == {"Ann": 25, "Bo": 100, "Cy": 25, "Di": 25}
    assert project.run("oo", "class/Bo.zip").only["score"] == 100


def hand_out(project, files):
    write(project, BUILT | SOLUTIONS | files)
    return project.judge("handout", "p", "--out", "out.zip")


@pytest.mark.parametrize(
    "pdfs",
    [
        ["testo/testo.pdf"],
        ["statement/statement.pdf"],
        ["statement/english.pdf", "statement/italian.pdf"],
    ],
)
def test_the_handout_has_the_attachments_and_the_statement(project, pdfs):
    folder = Path(pdfs[0]).parent
    files = dict.fromkeys([*pdfs, f"{folder}/solution.pdf", f"{folder}/testo.tex"], "%PDF made up")
    # The second example is no test, and its answer happens to be that of a secret one.
    files |= {f"{folder}/input0.txt": "0 1", "att/input0.txt": "0 1", "att/output0.txt": "1"}
    files |= {"att/input1.txt": "2 2", "att/output1.txt": "4", "att/py/sum.py": "# fill in"}
    ran = hand_out(project, files)
    assert (ran.code, ran.err) == (0, "")
    names = [Path(pdf).name for pdf in pdfs] + ["py/sum.py"]
    names += ["input0.txt", "output0.txt", "input1.txt", "output1.txt"]
    assert set(zipfile.ZipFile("out.zip").namelist()) == {f"p/{name}" for name in names}


@pytest.mark.parametrize(
    "target", ["../sol/solution.py", "../input/input2.txt", "../output", "../../mine.txt"]
)
def test_an_attachment_may_not_lead_to_a_secret(project, target):
    project.write({"p/att/readme.txt": "Good luck", "mine.txt": "private"})
    Path("p/att/link").symlink_to(target)
    assert hand_out(project, {}).code == 2
    assert not Path("out.zip").exists()


def test_attachments_may_link_to_tests_that_are_not_built(project):
    plan = "#ST: 0\n5 5\n#ST: 100\n6 6\n"
    write(project, SOLUTIONS | {"gen/GEN": plan, "gen/generator.py": ECHO, "att/notes": "Hello"})
    Path("p/att/input.txt").symlink_to("../input/input0.txt")
    Path("p/att/output.txt").symlink_to("../output/output0.txt")
    assert project.judge("handout", "p", "--out", "out.zip").code == 0
    read = zipfile.ZipFile("out.zip").read
    assert (read("p/input.txt"), read("p/output.txt")) == (b"5 5\n", b"10\n")
    Path("p/att/more.txt").symlink_to("../input/input1.txt")
    assert "the secret test 001" in project.judge("handout", "p", "--out", "out.zip").err


def test_the_main_solution_is_in_cpp_and_a_subtask_may_state_its_usual_name(project):
    files = {"task.yaml": "name: t", "gen/GEN": "#ST: 100\n#STNAME: subtask1\n1"}
    files |= dict.fromkeys(("gen/generator.py", "sol/solution.c", "sol/solution.cpp"), "")
    project.write({f"t/{name}": text for name, text in files.items()})
    problem = read_problem("t")
    assert (problem.main.name, problem.groups[0].name) == ("solution.cpp", "subtask1")
