"""What the problem's author got wrong, or did not allow, is never silently a student's mark."""

import pytest

from support import needs
from support.project import PRODUCT, SUM

SOLUTIONS = {"sum.py": SUM, "product.py": PRODUCT, "slow.py": "while True: pass\n"}
SOLUTIONS |= {"lacks.py": f"import numpie\n{SUM}", "typo.py": "print(\n"}


@pytest.mark.parametrize(
    ("listed", "files", "words"),
    [
        ("sum.py: main", {"data/2.ans": "33\n"}, "sum.py gets WA"),
        ("typo.py: AC, sum.py: AC, product.py: AC", {"data/2.ans": "33\n"}, "sum.py gets WA"),
        ("sum.py: main", {"data/2.in": "1 z\n"}, "sum.py gets RE"),
        ("sum.py: main", {"data/1.in": "a=2\n", "data/2.in": "a=1\n"}, "sum.py gets RE"),
    ],
)
def test_a_test_that_the_right_solutions_fail_stops_the_grading(project, listed, files, words):
    project.problem(f"solutions: {{{listed}}}", SOLUTIONS, files)
    project.write({"class/Ann/sum.py": SUM})
    ran = project.judge("grade", "class", "--csv", "grades.csv", "--feedback", "f")
    assert ran.code == 3 and "data/2" in ran.err and words in ran.err
    assert "Ann" not in ran.out and not list(project.folder.glob("f/*"))
    assert not (project.folder / "grades.csv").exists()


@pytest.mark.parametrize(
    "listed",
    ["product.py: main, sum.py: AC", "product.py: WA", "lacks.py: main, sum.py: AC", "slow.py: AC"],
)
def test_one_right_solution_that_fails_proves_nothing_against_a_test(project, listed):
    project.problem(f"limits: {{time: 200ms}}\nsolutions: {{{listed}}}", SOLUTIONS)
    project.write({"class/Ann/sum.py": SUM})
    ran = project.grade()
    assert (ran.code, ran.totals) == (0, {"Ann": 100})


def test_a_packages_solution_that_cannot_run_here_stops_nothing(project):
    package = {"problem.yaml": "limits: {time_limit: 5}\n", "data/secret/1.in": "1 2\n"}
    package |= {"data/secret/1.ans": "3\n", "submissions/accepted/a.py": SOLUTIONS["lacks.py"]}
    project.write({f"p/{name}": text for name, text in package.items()} | {"class/Ann.py": SUM})
    assert project.grade("--problem", "p").totals == {"Ann": 100}


def test_a_contest_does_not_start_with_such_a_test(project):
    project.problem("solutions: {sum.py: main}", files={"data/2.ans": "33\n"})
    ran = project.run_in_shell("judge serve --port 0", timeout=60)
    assert ran.code == 3 and "passes the test data/2" in ran.err


@pytest.mark.parametrize("languages", ["[c]", "C", "[Java, C++, c]"])
def test_only_the_languages_listed_earn_marks(project, languages):
    needs.language("c")
    in_c = (
        '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
    )
    project.problem(f"languages: {languages}\nsolutions: {{sum.py: main}}")
    project.write({"class/Ann/sum.c": in_c, "class/Pat/sum.py": SUM})
    ran = project.grade("--feedback", "f")
    assert ran.totals == {"Ann": 100, "Pat": 0} and ran.by_name["sum.py"]["verdict"] == "CE"
    assert "does not take Python; it takes C" in (project.folder / "f/Pat.txt").read_text()
    assert project.run().verdicts == {"sum.py": "AC"}


def test_three_thirds_tie_with_the_whole(project):
    tests = {f"t/{n}.{end}": f"{n}\n" for n in range(3) for end in ("in", "ans")}
    for id in "abc":
        spec = "groups: {all: {points: 40, scoring: each, tests: [t/*.in]}}"
        project.problem(spec, {}, tests, id)
        project.write({f"class/Ann/{id}.py": "print(1)\n"})
    project.write({"class/Bo/a.py": "print(input())\n"})
    standings = project.grade("--csv", "grades.csv").json["standings"]
    assert [(row["rank"], row["total"]) for row in standings] == [(1, 40), (1, 40)]
    assert "Ann,13.333333,13.333333,13.333333,40" in (project.folder / "grades.csv").read_text()
