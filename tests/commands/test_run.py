import os
import pty
import shlex
from xml.etree import ElementTree

import pytest

from support import needs
from support.project import PRODUCT, SUM

BOTH = {"sum.py": SUM, "product.py": PRODUCT}


def test_the_json_is_as_documented(project):
    project.problem("solutions: {sum.py: main, product.py: WA}", BOTH)
    ran = project.run()
    assert (ran.code, ran.json["schema"]) == (0, 1)
    wrong = ran.by_name["product.py"]
    message = "output line 1, token 1: expected '3', found '2'"
    summary = {
        "problem": "sum",
        "contestant": None,
        "language": "python",
        "verdict": "WA",
        "score": 0,
        "message": f"data/2: {message}",
        "as_expected": True,
    }
    assert wrong.items() >= summary.items()
    test = wrong["tests"][1]
    assert (
        test.items()
        >= {"name": "data/2", "verdict": "WA", "message": message, "cached": False}.items()
    )
    assert min(test["cpu_ms"], test["wall_ms"], test["memory_kib"]) > 0
    assert ran.by_name["sum.py"]["score"] == 100


@pytest.mark.parametrize(("expected", "code"), [("WA", 0), ("[AC, WA]", 0), ("AC", 1), ("TLE", 1)])
def test_the_exit_status_says_whether_all_was_as_expected(project, expected, code):
    project.problem(f"solutions: {{product.py: {expected}}}", BOTH)
    assert project.judge("run").code == code


def test_a_dropped_file_is_judged_and_does_not_affect_the_status(project):
    project.problem(
        "solutions: {sum.py: main}",
        {**BOTH, "broken.py": "(", "essay.pdf": "%PDF", ".DS_Store": ""},
    )
    ran = project.run()
    assert ran.code == 0
    assert ran.verdicts == {
        "sum.py": "AC",
        "broken.py": "CE",
        "essay.pdf": "SKIP",
        "product.py": "WA",
    }
    assert ran.by_name["product.py"]["as_expected"] is None


def test_a_named_solution_should_be_ac_unless_the_spec_says_otherwise(project):
    project.problem("solutions: {product.py: WA}", BOTH)
    project.write({"mine.py": PRODUCT})
    assert project.judge("run", "sum", "mine.py").code == 1
    assert project.judge("run", "sum", "solutions/sum/product.py").code == 0
    assert project.judge("run", "problems/sum/", "product.py").code == 0


def test_an_unexpected_failure_is_explained_and_can_be_repeated(project):
    noisy = f"import sys\nprint('thinking', file=sys.stderr)\n{PRODUCT}"
    project.problem(
        "tests: [data/1.in, gen.py 5]\nsolutions: {sum.py: main, my product.py: AC}",
        {"sum.py": SUM, "my product.py": noisy},
        {"gen.py": "print(5, 6)"},
    )
    lines = [" ".join(line.split()) for line in project.judge("run").out.splitlines()]
    start = lines.index("✗ sum / my product.py: expected AC, got WA")
    assert lines[start + 1 : start + 8] == [
        "test gen-5",
        "WA output line 1, token 1: expected '11', found '30'",
        "made by gen.py 5",
        "input 5 6",
        "output 30",
        "answer 11",
        "stderr thinking",
    ]
    command = shlex.split(lines[start + 8])
    again = project.judge(*command[command.index("run") :], "--json", "-")
    assert (again.code, [test["name"] for test in again.only["tests"]]) == (1, ["gen-5"])


@pytest.mark.parametrize("jobs", [1, 4])
def test_the_first_failure_in_spec_order_decides_at_any_j(project, jobs):
    slow_then_crash = "import time\nassert input() == '2 2'\ntime.sleep(0.3)"
    project.problem(solutions={"a.py": slow_then_crash})
    assert [test["verdict"] for test in project.run("-j", jobs).only["tests"]] == ["WA", "SKIP"]
    everything = project.run("-j", jobs, "--all-tests").only
    assert (everything["verdict"], [test["verdict"] for test in everything["tests"]]) == (
        "WA",
        ["WA", "RE"],
    )


GROUPS = """
    groups:
      samples: {tests: [data/1.in]}
      small: {points: 30, tests: [data/1.in, data/2.in]}
      each: {points: 50, scoring: each, tests: [data/2.in, data/1.in]}
      large: {points: 15, needs: [small], tests: [data/3.in]}
      huge: {points: 5, needs: large, tests: [data/1.in]}
    solutions:
      sum.py: main
      product.py: {samples: AC, small: WA}
"""


@pytest.mark.parametrize("flags", [["-j1"], ["-j4"], ["--all-tests"]])
def test_groups_points_and_needs(project, flags):
    project.problem(GROUPS, BOTH, {"data/3.in": "0 0"})
    ran = project.run(*flags)
    assert (ran.code, ran.by_name["sum.py"]["score"], ran.by_name["product.py"]["score"]) == (
        0,
        100,
        25,
    )
    last = ran.by_name["product.py"]["tests"][2:]
    due = ("AC", "") if "--all-tests" in flags else ("SKIP", "not run: its group needs small")
    assert [(test["verdict"], test["message"]) for test in last] == [due]


def test_a_group_that_misses_its_verdict_is_named(project):
    project.problem(
        GROUPS.replace("small: WA", "small: WA, large: TLE"), BOTH, {"data/3.in": "0 0"}
    )
    ran = project.judge("run")
    assert ran.code == 1
    assert "expected TLE on large, got AC on large" in ran.out


def test_limits_by_language_and_by_flag(project):
    slow = (
        f"import time\nwhile time.process_time() < 0.15: pass\nballast = b'x' * (60 << 20)\n{SUM}"
    )
    project.problem(
        "tests: [data/1.in]\nlimits: {time: 50ms, languages: {python: 5s}}", {"a.py": slow}
    )
    assert project.run().only["verdict"] == "AC"
    assert project.run("--time", "0.05s").only["verdict"] == "TLE"
    assert project.run("--memory", "48MiB").only["verdict"] == "MLE"


def test_a_missing_compiler_skips_with_a_hint(project, monkeypatch):
    project.problem("solutions: {sum.py: main, sum.cpp: AC}", {"sum.py": SUM, "sum.cpp": ""})
    monkeypatch.setenv("PATH", str(project.folder))
    ran = project.run()
    skipped = ran.by_name["sum.cpp"]
    assert (ran.code, skipped["verdict"], skipped["as_expected"]) == (0, "SKIP", None)
    assert "there is no g++ on PATH; install it: apt install g++" in skipped["message"]
    assert project.run("sum", "sum.cpp").code == 3


def test_a_folder_is_one_program(project):
    needs.language("cpp")
    project.problem(
        solutions={
            "py/main.py": "from lib.adding import add\nprint(add(*map(int, input().split())))",
            "py/lib/adding.py": "from operator import add",
            "cc/Start.CPP": '#include <cstdio>\n#include "add.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }',
            "cc/-add.cpp": "int add(int a, int b) { return a + b; }",
            "cc/add.h": "int add(int, int);",
            "random.py": f"import random\nrandom.random()\n{SUM}",
        }
    )
    assert project.run().verdicts == {"cc": "AC", "py": "AC", "random.py": "AC"}


def test_junit_holds_strangers_text_as_text(project):
    project.problem(
        "solutions: {sum.py: main, '<b>&.py': AC}",
        {"sum.py": SUM, "<b>&.py": "print('\\x1b[2J\\0]]>')"},
    )
    ran = project.judge("run", "--junit", "reports/junit.xml")
    assert "\x1b" not in ran.out
    root = ElementTree.parse("reports/junit.xml").getroot()
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("2", "1", "0")
    assert root.find(".//testcase[@name='<b>&.py']/failure").get("type") == "WA"


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_not_to(project, no_color):
    project.problem()
    ours, theirs = pty.openpty()
    process = project.start(
        "run", stdout=theirs, env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    )
    process.communicate()
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"sum.py" in shown
    assert (b"\x1b[32m" in shown) == (not no_color)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["rnu"], "did you mean run?"),
        (["run", "summ"], "did you mean sum?"),
        (["run", "sum", "sun.py"], "did you mean sum.py?"),
        (["run", "solutions/sum/sum.py", "sum"], "name the problem first"),
        (["run", "sum", "--time", "2"], "2 has no unit"),
        (["run", "sum", "-j0"], "not a whole number"),
        (["run", "sum", "--test", "data/3"], "has no test data/3"),
        (["run", "--json", "problems"], "this is a folder"),
        (["run", "--json", "-", "--junit", "-"], "one place"),
    ],
)
def test_bad_usage_is_one_message(project, args, message):
    project.problem()
    ran = project.judge(*args)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_a_python_source_that_declares_its_encoding_is_decoded_once(project):
    source = "# -*- coding: cp1251 -*-\n# Печатает ответ на вопрос\nprint('да')\n".encode("cp1251")
    project.write({"p/1.in": "\n", "p/1.ans": "да\n", "yes.py": source})
    assert project.run("p", "yes.py").only["verdict"] == "AC"
    project.write({"p/1.ans": "да\n".encode("cp1251")})
    judged = project.run("p", "yes.py").only
    assert (judged["verdict"], "save the tests as UTF-8" in judged["message"]) == ("JE", True)


def test_a_report_does_not_overwrite_a_solution(project):
    project.problem()
    assert project.judge("run", "--json", "solutions/sum/sum.py").code == 2
    assert project.run("sum", "solutions/sum").verdicts == {"sum.py": "AC"}


def test_a_crash_on_empty_standard_input_names_the_input_file(project):
    project.problem("io: {input: sum.in, output: sum.out}")
    assert "gives its input in the file sum.in" in project.run().only["message"]


def test_a_capital_c_may_be_cpp(project):
    needs.language("cpp")
    source = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }"
    project.problem(solutions={"SUM.C": source})
    assert project.run().only["verdict"] == "AC"
