"""An exported package, read back, gives the verdicts and scores of the problem itself."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from judge.export import data
from judge.export.feature import ExportRequest, export_problem
from judge.files.destinations import write_zip
from support import needs
from support.project import PRODUCT, SUM
from support.sharing import open_judge

TESTLIB = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
INTERACTOR = "from checkers import interactor\n@interactor\ndef talk(inp, sol, ans):\n sol.send(inp.ints(2))\n return sol.line().int() == ans.int()"
ICPC_INTERACTOR = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsys.exit(42 if sys.stdin.readline() == open(sys.argv[2]).read() else 43)"
HALF = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n return 1 if out.int() == ans.int() else 0.5"
VALIDATOR = "from checkers import validator\n@validator\ndef check(inp):\n line = inp.line()\n line.int(1, 9, 'a')\n line.int(1, 9, 'b')"
LABELS = "\nsolutions: {sum.py: main, product.py: WA, crashes.py: RE}"
BOTH = {"sum.py": SUM, "product.py": PRODUCT}
SUBTASKS = """
groups:
  small: {points: 30, tests: [data/2.in]}
  large: {points: 70, tests: [data/1.in]}
"""


def export(project, *flags, id="sum"):
    ran = project.judge("export", id, "--out", "exported.zip", *flags)
    assert ran.code == 0, ran.err
    return ran


def judged(ran):
    assert ran.code == 0, ran.err
    return {name: (each["verdict"], each["score"]) for name, each in ran.by_name.items()}


def read_zip(path="exported.zip"):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def list_folder(folder):
    return sorted(name.removeprefix(folder) for name in read_zip() if name.startswith(folder))


def unpack(folder="unpacked"):
    with zipfile.ZipFile("exported.zip") as archive:
        archive.extractall(folder)
    return Path(folder).absolute()


def run_validator(folder, flag, text):
    path = {"PATH": f"{os.path.dirname(sys.executable)}:{os.defpath}"}
    subprocess.run(["sh", folder / "build"], check=True)
    return subprocess.run(["sh", folder / "run", flag], input=text.encode(), env=path).returncode


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "fewer_tests"),
    [
        ("batch", {"{2,3,1000000000}": "1000000000", "{1..3}": "1"}),
        ("grader", {"{0,1,10,49999}": "10"}),
        ("function", {"{0,1}": "1"}),
    ],
)
def test_a_new_problem(project, kind, fewer_tests):
    project.start_from(kind, "new", fewer_tests)
    export(project, id="new")
    assert judged(project.run("exported.zip")) == judged(project.run("new"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "format"),
    [
        ("checker: {testlib: check.py}", "domjudge"),
        ("interactor: talk.py", "domjudge"),
        ("interactor: {icpc: plain.py}", "icpc"),
    ],
)
def test_each_kind_of_checker(project, spec, format):
    files = {"check.py": TESTLIB, "talk.py": INTERACTOR, "plain.py": ICPC_INTERACTOR}
    project.problem(spec + LABELS, BOTH | {"crashes.py": "1 / 0"}, files)
    export(project, "--format", format)
    assert judged(project.run("exported.zip")) == judged(project.run("sum"))


def test_subtasks_under_the_default_checker(project):
    project.problem(SUBTASKS + "solutions: {sum.py: main, product.py: WA}", BOTH)
    assert export(project).out == "Wrote exported.zip: an ICPC package with 2 tests\n"
    assert judged(project.run("exported.zip")) == {"sum.py": ("AC", 100), "product.py": ("WA", 70)}
    assert list_folder("submissions/") == ["accepted/sum.py", "partially_accepted/product.py"]
    # We let a rejected group keep its score, so only this shows that Kattis will not give 0.
    secret = yaml.safe_load(read_zip()["data/secret/testdata.yaml"])
    assert secret["on_reject"] == "continue"
    assert "accept_if_any_accepted" in secret["grader_flags"].split()


def test_a_problem_is_exported_from_python(project):
    project.problem()
    with open_judge() as judge:
        result = judge.perform(export_problem, ExportRequest(problem="sum", out="exported.zip"))
    assert (result.path, result.test_count) == (Path("exported.zip"), 2)
    assert "there is no statement.md, and the format wants a statement" in result.notes
    assert list_folder("data/secret/") == [
        "1-1.ans",
        "1-1.in",
        "2-2.ans",
        "2-2.in",
        "test_group.yaml",
    ]


def test_a_partial_score_stays_partial_and_meets_no_need(project):
    spec = SUBTASKS.replace("70,", "70, needs: [small],") + "checker: half.py\n"
    project.problem(spec + "solutions: {product.py: PA}", BOTH, {"half.py": HALF})
    export(project)
    assert judged(project.run("exported.zip")) == {"product.py": ("PA", 15)}


def test_a_testlib_checkers_points_are_out_of_what_the_spec_says(project):
    checker = "import sys\nprint('points 25', file=sys.stderr)\nsys.exit(7)"
    spec = "checker: {testlib: check.py, points: 100}\nsolutions: {sum.py: PA}"
    project.problem(SUBTASKS + spec, files={"check.py": checker})
    export(project)
    assert judged(project.run("exported.zip")) == {"sum.py": ("PA", 25)}


def test_a_partial_score_is_no_pass_without_subtasks(project):
    project.problem("checker: half.py\nsolutions: {product.py: PA}", BOTH, {"half.py": HALF})
    assert "product.py gets WA there, not PA" in export(project).err
    assert judged(project.run("exported.zip")) == {"product.py": ("WA", 0)}


def test_a_checker_in_cpp_gets_the_standard_that_it_gets_here(project):
    needs.language("cpp")
    source = """
        #include <cstdio>
        #include "parts/read it.h"
        static_assert(__cplusplus > 201703L);
        int main(int, char** files) { printf("%d", read(files[2]) == read(files[3])); }
    """
    header = 'int read(char* file) { int value = 0; fscanf(fopen(file, "r"), "%d", &value); return value; }'
    files = {"check.cpp": source, "parts/read it.h": header}
    project.problem("checker: {cms: check.cpp}\nsolutions: {sum.py: main}", BOTH, files)
    export(project)
    ran = project.run("exported.zip", "solutions/sum/sum.py", "solutions/sum/product.py")
    assert ran.verdicts == {"sum.py": "AC", "product.py": "WA"}


@pytest.mark.parametrize("format", ["icpc", "domjudge"])
@pytest.mark.parametrize(("checker", "verdict"), [("tokens", "WA"), ("yesno", "AC")])
def test_letter_case_counts_as_it_does_here(project, format, checker, verdict):
    files = {"data/1.ans": "Yes\n"}
    project.problem(f"checker: {checker}\ntests: [data/1.in]", {"loud.py": "print('YES')"}, files)
    export(project, "--format", format)
    assert project.run("exported.zip", "solutions/sum/loud.py").only["verdict"] == verdict


def test_a_byte_order_mark_is_wrong_there_and_so_is_refused(project):
    marked = "print(end='\\ufeff')\n" + SUM
    project.problem(
        "solutions: {sum.py: main, marked.py: AC}", {"sum.py": SUM, "marked.py": marked}
    )
    ran = project.judge("export", "sum", "--out", "exported.zip")
    assert (ran.code, "begins with a byte order mark" in ran.err) == (2, True)


def test_limits_that_the_other_system_keeps_otherwise_get_a_note(project):
    project.problem("limits: {time: 1500ms, memory: 100MiB}\nsolutions: {sum.py: main}")
    notes = export(project).err
    assert ("whole seconds" in notes, "address space" in notes) == (True, True)


def test_a_failed_sample_costs_no_points(project):
    spec = "groups:\n  samples: {tests: [samples/1.in]}\n  all: {points: 100, tests: [data/1.in]}\n"
    files = {"samples/1.in": "1 2\n"}
    project.problem(spec + "solutions: {sum.py: main, product.py: WA}", BOTH, files)
    assert "product.py is left out: no folder stands for its verdict" in export(project).err
    assert "ignore_sample" in yaml.safe_load(read_zip()["data/testdata.yaml"])["grader_flags"]
    assert project.run("exported.zip", "solutions/sum/product.py").only["score"] == 100


def test_a_solution_is_filed_by_the_sample_that_will_run_first(project):
    spec = "tests: [data/2.in, samples/1.in]\nsolutions: {sum.py: main, product.py: WA}"
    project.problem(spec, BOTH, {"samples/1.in": "1 2 3\n"})
    assert "product.py gets RE there, not WA: samples are run first" in export(project).err
    assert "run_time_error/product.py" in list_folder("submissions/")


def test_a_groups_own_rules_go_with_it(project):
    spec = """
        validator: validator.py
        groups:
          a b: {points: 30, bounds: {a: 1}, tests: [data/2.in]}
          twins: {points: 70, validator: {icpc: twins.py}, tests: [data/1.in]}
        solutions: {sum.py: main}
    """
    twins = "import sys\na, b = input().split()\nsys.exit(42 if a == b else 43)"
    project.problem(
        spec, files={"validator.py": VALIDATOR, "twins.py": twins, "statement.md": "Add."}
    )
    export(project)
    assert rb"- Subtask a b. Points: 30; $a \le 1$" in read_zip()["statement/problem.en.md"]
    root = unpack()

    def takes(group, text):
        settings = yaml.safe_load((root / "data/secret" / group / "testdata.yaml").read_text())
        flag, folders = settings["input_validator_flags"], (root / "input_validators").iterdir()
        return all(run_validator(folder, flag, text) == 42 for folder in folders)

    assert [takes("1-a_b", text) for text in ("1 5\n", "5 5\n")] == [True, False]
    assert [takes("2-twins", text) for text in ("5 5\n", "1 5\n", "10 10\n")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("spec", ["function: add", "grader: {python: main.py}"])
def test_a_grader_finds_a_python_file_of_any_name(project, spec):
    source = "def add(a, b):\n    return a + b"
    grader = "import json\nfrom solution import add\nprint(add(*json.loads(input())))"
    files = {"main.py": grader, "data/1.in": "[2, 2]\n"}
    project.problem(
        f"{spec}\ntests: [data/1.in]\nsolutions: {{a.py: main}}", {"a.py": source}, files
    )
    export(project)
    # We would rename the file on reading the package back. Another system does not.
    folder = unpack() / "include/python3"
    (folder / "my try.py").write_text(source)
    done = subprocess.run(
        [sys.executable, folder / "main.py"], input=b"[3, 4]", capture_output=True
    )
    assert done.stdout.strip() == b"7"


def test_domjudge_gets_one_flat_validator_and_the_keys_that_it_knows(project):
    files = {"half.py": "import parts.more\n" + HALF, "parts/more.py": "", "statement.md": "Add."}
    project.problem("checker: half.py\nsolutions: {sum.py: main}", files=files)
    assert "a DOMjudge package" in export(project, "--format", "domjudge").out
    package = read_zip()
    assert yaml.safe_load(package["problem.yaml"]) == {
        "name": "sum",
        "validation": "custom",
        "limits": {"memory": 256, "output": 64},
    }
    assert package["problem.pdf"].startswith(b"%PDF")
    assert {os.path.dirname(name) for name in list_folder("output_validators/")} == {"checker"}


def test_solutions_whose_names_become_alike_are_all_exported(project):
    names = ["решение.py", "ответ.py", "a b.py", "a_b.py", "A_b.py3"]
    spec = f"solutions: {{sum.py: main, {', '.join(f'{name}: AC' for name in names)}}}"
    project.problem(spec, {"sum.py": SUM} | {name: f"{SUM}# {name}\n" for name in names})
    export(project)
    assert len({path.casefold() for path in list_folder("submissions/accepted/")}) == 6
    assert list(judged(project.run("exported.zip")).values()) == [("AC", 100)] * 6


@pytest.mark.slow
def test_a_java_file_gets_the_name_of_its_class(project):
    needs.language("java")
    source = "// No void main here.\nclass Main {\n public static void main(String[] a) { System.out.println(4); }\n}"
    project.problem("tests: [data/1.in]\nsolutions: {four.java: AC}", {"four.java": source})
    export(project)
    assert list_folder("submissions/") == ["accepted/four/Main.java"]


def test_a_solution_of_several_files(project):
    files = {
        "two/solve.py": "import adding\nif __name__ == '__main__':\n adding.add()",
        "two/adding.py": f"def add():\n {SUM}",
    }
    project.problem("solutions: {two: main}", files)
    export(project)
    assert judged(project.run("exported.zip")) == {"two": ("AC", 100)}
    starter = unpack() / "submissions/accepted/two/main.py"
    assert (
        subprocess.run([sys.executable, starter], input=b"3 4", capture_output=True).stdout
        == b"7\n"
    )


@pytest.mark.parametrize(
    ("spec", "format", "reason"),
    [
        ("io: {input: sum.in, output: sum.out}", "icpc", "cannot express named files"),
        ("output_only: true", "icpc", "an output-only task"),
        ("checker: half.py\nobjective: minimize", "icpc", "under an objective"),
        ("interactor: {testlib: half.py}", "icpc", "a testlib interactor"),
        ("checker: {icpc: check.js}", "icpc", "its checker is in JavaScript"),
        ("grader: {javascript: check.js}", "icpc", "no grader in C, C++, Java or Python"),
        ("grader: {cpp: grader.cpp}", "icpc", "its grader includes solution.cpp"),
        (SUBTASKS, "domjudge", "it has subtasks"),
        ("function: add", "domjudge", "with a grader"),
    ],
)
def test_what_cannot_be_expressed_is_refused_by_name(project, spec, format, reason):
    files = {"half.py": HALF, "check.js": "", "grader.cpp": '#include "solution.cpp"\n'}
    project.problem(spec, {}, files)
    ran = project.judge("export", "sum", "--out", "sum.zip", "--format", format)
    assert (ran.code, reason in ran.err, os.path.exists("sum.zip")) == (2, True, False), ran.err


def test_a_failed_check_leaves_the_older_zip_and_nothing_else(project):
    # Only here does this checker run as part of the judge.
    checker = "import sys\n" + HALF.replace("return 1 if", "return 1 if 'judge' in sys.modules and")
    project.problem("checker: odd.py\nsolutions: {sum.py: main}", files={"odd.py": checker})
    os.mkdir("out")
    write_zip(Path("out/sum.zip"), [("older", b"")])
    older = Path("out/sum.zip").read_bytes()
    ran = project.judge("export", "sum", "--out", "out/sum.zip")
    assert (ran.code, ran.out) == (2, "")
    assert "sum cannot be exported: sum.py gets AC on data/1 here, and WA there" in ran.err
    assert (os.listdir("out"), Path("out/sum.zip").read_bytes()) == (["sum.zip"], older)


@pytest.mark.parametrize("solutions", ["solutions: {sum.py: main}", ""])
def test_the_check_finds_a_wrong_score_with_or_without_solutions(project, monkeypatch, solutions):
    describe = data._describe
    monkeypatch.setattr(data, "_describe", lambda *args: describe(*args) | {"accept_score": 1})
    project.problem(SUBTASKS + solutions)
    ran = project.judge("export", "sum", "--out", "sum.zip")
    assert (ran.code, "100 here, and 2 there" in ran.err) == (2, True), ran.err
    assert not os.path.exists("sum.zip")


@pytest.mark.slow
def test_a_solution_that_needs_its_languages_own_time_is_refused(project):
    waits = f"import time\nwhile time.process_time() < 0.8: pass\n{SUM}"
    spec = "limits: {time: 400ms, languages: {python: 5s}}\nsolutions: {sum.py: main}"
    project.problem(spec, {"sum.py": waits})
    ran = project.judge("export", "sum", "--out", "sum.zip")
    assert (ran.code, "AC on data/1 here, and TLE there" in ran.err) == (2, True), ran.err


@pytest.mark.slow
def test_a_timeout_near_the_limit_is_only_noted(project):
    # Python's own limit makes it time out here, and only here.
    source = f"import time\nwhile time.process_time() < 0.7: pass\n{SUM}"
    spec = "limits: {time: 1s, languages: {python: 300ms}}\ntests: [data/1.in]\nsolutions: {slow.py: TLE}"
    project.problem(spec, {"slow.py": source})
    assert "slow.py is near the time limit" in export(project).err
    assert list_folder("submissions/") == []
