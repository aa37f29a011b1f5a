"""The jury's grader starts the program, whatever the contestant's file is called."""

import pytest

from support import needs
from support.sharing import open_judge

RIGHT = "def median(a):\n    return sorted(a)[len(a) // 2]\n"
JAVA = "static int median(int[] a) { java.util.Arrays.sort(a); return a[a.length / 2]; }"
CPP = """
int median(int n, int a[]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            if (a[i] < a[j]) { int held = a[i]; a[i] = a[j]; a[j] = held; }
    return a[n / 2];
}
"""


@pytest.fixture
def median(project):
    project.start_from("grader", "median", {"{0,1,10,49999}": "10"})
    return project.folder / "problems/median"


def test_a_python_file_may_have_any_name(project, median):
    names = ["leeann_101_9001_median-1.py", "Bob/grader.py", "Cy/json.py", "Di/my median (2).PY"]
    project.write({f"class/{name}": RIGHT for name in names})
    assert set(project.grade().totals.values()) == {100}
    with open_judge() as judge:
        assert judge.submit("median", source=RIGHT, language="python").result().verdict == "AC"


def test_a_java_class_may_have_any_name_and_package(project, median):
    needs.language("java")
    project.write(
        {
            "upload.java": f"public class Solution {{ {JAVA} public static void main(String[] x) {{}} }}",
            "Median.java": f"package hw;\n/*\npublic class Old {{}}\n*/\npublic class Median {{ Median() {{ char c = '\"'; new Median(); }} {JAVA} }}",
        }
    )
    assert set(project.run("median", "upload.java", "Median.java").verdicts.values()) == {"AC"}


def test_the_handouts_grader_may_be_sent_along_and_is_replaced(project, median):
    needs.language("cpp")
    cheat = '#include <cstdio>\n#include "median.h"\nint main() { puts("4"); }\n'
    project.write(
        {
            "class/Ann/median/grader.cpp": cheat,
            "class/Ann/median/median.h": "int median(int, int[]);\n",
            "class/Ann/median/median.cc": CPP,
            "class/Bob/median/grader.py": (median / "grader.py").read_text(),
            "class/Bob/median/solution.py": RIGHT,
            "class/Cy/median/a.py": RIGHT,
            "class/Cy/median/grader.py": (median / "grader.py").read_text(),
        }
    )
    assert project.grade("--count", "last").totals == {"Ann": 100, "Bob": 100, "Cy": 100}


@pytest.mark.parametrize("flags", [(), ("--problem", "median", "--count", "last")])
@pytest.mark.slow
def test_several_attempts_or_files_may_lie_beside_the_grader(project, median, flags):
    needs.language("cpp")
    needs.language("java")
    calls_helper = "class Solution { static int median(int[] a) { return Work.median(a); } }"
    project.write(
        {
            "class/Ann/grader.cpp": (median / "grader.cpp").read_text(),
            "class/Ann/median_v1.cpp": CPP.replace("n / 2", "0"),
            "class/Ann/median_v2.cpp": CPP,
            "class/Bob/median/Grader.java": (median / "Grader.java").read_text(),
            "class/Bob/median/Solution.java": f"public class Solution {{ {JAVA} }}",
            "class/Bob/median/Solution (1).java": f"public class Solution {{ {JAVA} }}",
            "class/Cy/median/Solution.java": calls_helper,
            "class/Cy/median/Work.java": f"class Work {{ {JAVA} }}",
            "class/Di/median/a.cpp": '#include "work.h"\n',
            "class/Di/median/work.h": CPP,
            "class/Di/median/try.cpp": "int median(int, int[]);\nint main() {}\n",
        }
    )
    assert project.grade(*flags).totals == dict.fromkeys(("Ann", "Bob", "Cy", "Di"), 100)


def test_errors_are_the_contestants_own_and_name_their_file(project, median):
    needs.language("cpp")
    project.write({"typo.py": "def median(a:\n", "mine.cpp": CPP + "int main() {}\n"})
    ran = project.run("median", "typo.py", "mine.cpp")
    assert ran.verdicts == {"typo.py": "CE", "mine.cpp": "CE"}
    assert 'File "typo.py"' in ran.err
    assert ran.by_name["mine.cpp"]["notes"] == [
        "the problem's grader has the main function: remove yours"
    ]


def test_a_language_that_is_not_allowed_erases_no_grade(project, median):
    half_right = "def median(a):\n    return 4\n"
    project.write({"class/Ann/median_1.py": RIGHT, "class/Bob/median_1.py": half_right})
    project.write({f"class/{name}/median_2.go": "package main" for name in ("Ann", "Bob", "Cy")})
    refusal = "the problem does not take Go; it takes C, C++, Python, Java"
    for rule in ("best", "last", "subtasks"):
        ran = project.grade("--count", rule, "--feedback", rule)
        assert (ran.code, ran.totals) == (0, {"Ann": 100, "Bob": 0, "Cy": 0}), rule
        assert [one["verdict"] for one in ran.json["submissions"]] == ["AC", "WA", "CE"], rule
        assert all(refusal in path.read_text() for path in (project.folder / rule).iterdir())


def test_a_broken_grader_is_not_the_contestants_fault(project, median):
    project.write(
        {"class/Ann/median.py": RIGHT, "problems/median/grader.py": "import solution\n1 / 0\n"}
    )
    spec = median / "problem.yaml"
    spec.write_text(spec.read_text().replace("  - generators.py values half=10\n", ""))
    ran = project.judge("grade", "class")
    assert ran.code == 3 and "the grader of median for python is broken" in ran.err
    spec.write_text(spec.read_text().partition("# Files in")[0])
    assert "no right solution in python" in project.judge("grade", "class").err


@pytest.mark.parametrize("answers", ["data/*.in", "plain/*.in"])
@pytest.mark.parametrize(
    "listed", ["grader.py, helper.py, main.py", "main.py, grader.py, helper.py"]
)
def test_the_first_file_that_can_start_the_program_does(project, answers, listed):
    files = {
        "grader.py": "import helper\nprint(helper.call(*map(int, input().split())))\n",
        "helper.py": "from solution import add as call\n",
        "main.py": "LIMIT = 5\n",
        "plain/1.in": "1 2\n",
    }
    right = "def add(a, b): return a + b\n"
    spec = f"tests: [{answers}]\ngrader: {{python: [{listed}]}}\nsolutions: {{ref.py: main}}"
    project.problem(spec, {"ref.py": right}, files)
    project.write({"class/Ann/sum.py": right, "class/Bo/sum.py": right.replace("+", "*")})
    assert project.grade().totals == {"Ann": 100, "Bo": 0}


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("grader: grader.py", "must be given for each language"),
        ("grader: {pyton: grader.py}", "did you mean python?"),
        ("grader: {python: gradr.py}", "did you mean grader.py?"),
        ("grader: {cpp: grader.py}", "no source in C++"),
        ("grader: {python: [grader.py, solution.py]}", "the contestant's file"),
        ("grader: {python: grader.py}\nfunction: f", "both function and grader"),
        ("grader: {c: g.c}\nlanguages: [java]", "no grader for java"),
        ("languages: [jaba]", "did you mean java?"),
        ("languages: []", "no language is listed"),
        ("grader: {c: g.c}\nsolutions: {sum.py: main}", "does not take Python; it takes C"),
    ],
)
def test_a_bad_grader_is_refused(project, spec, message):
    project.problem(spec, files={"grader.py": "", "solution.py": "", "g.c": ""})
    ran = project.judge("run")
    assert ran.code == 2 and message in ran.err and "problem.yaml:" in ran.err


@pytest.mark.parametrize(
    ("driver", "source"),
    [
        ("main.py", "from solution import add"),
        ("grader.py", "import sys, numpy_free_sums as s\nadd = s.add"),
    ],
)
def test_a_packages_driver_finds_a_canvas_upload(project, driver, source):
    project.write(
        {
            "p/problem.yaml": "limits: {time_limit: 5}\n",
            "p/data/secret/1.in": "1 2\n",
            "p/data/secret/1.ans": "3\n",
            f"p/include/python3/{driver}": f"{source}\nprint(add(*map(int, input().split())))\n",
            "class/leeann_101_9001_p.py": "def add(a, b):\n    return a + b\n",
        }
    )
    assert project.grade("--problem", "p").totals == {"leeann": 100}
