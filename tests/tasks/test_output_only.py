"""Output-only tasks, and scores relative to the best."""

import subprocess
import sys

import pytest
from formats.reading import read_refusal

from judge import Judge
from support.project import zipped

# The jury's loads are 1000, 7 and 2456. BEST has 1000, 6 and 2456.
JURY = {"01.out": "1\n", "02.out": "1 2 1 2 1\n", "03.out": None}
BEST = JURY | {"02.out": "1 1 2 2 2\n"}
VALUE = """
    from checkers import checker
    @checker
    def check(inp, out, ans):
        return out.int(0, 1000)
"""


@pytest.fixture
def trucks(project):
    project.start_from("output-only", "trucks")
    with open("problems/trucks/tests/03.in") as input:
        main = [sys.executable, "solutions/trucks/heaviest_first.py"]
        third = subprocess.check_output(main, stdin=input, text=True)
    return JURY | {"03.out": third}, BEST | {"03.out": third}


def test_outputs_come_in_any_layout(project, trucks):
    jury, _ = trucks
    project.start_from("batch", "terms")
    layouts = [
        "Ann/trucks/%s",
        "Bob/trucks/tests/%s",
        "Cy/%s",
        "di_101_9001_%s",
        "Ed Lee_5_assignsubmission_file_/%s",
    ]
    for layout in layouts:
        project.write({f"class/{layout % name}": text for name, text in jury.items()})
    as_saved = {
        f"out/{name.upper()}.txt": text.replace("\n", "\r\n").encode("utf-16")
        for name, text in jury.items()
    }
    project.write(
        {"class/Flo/trucks.zip": zipped(as_saved), "class/gus_102_9002_trucks.zip": zipped(jury)}
    )
    project.write(
        {
            "class/Ann/trucks/solve.py": "print(1)",
            "class/Ann/terms/1.out": "",
            "class/Ann/a.out": "",
        }
    )
    ran = project.grade("--count", "last")
    assert ran.totals == dict.fromkeys(["Ann", "Bob", "Cy", "di", "Ed Lee", "Flo", "gus"], 100)
    assert {item["path"] for item in ran.json["not_graded"]} == {"Ann/terms/1.out", "Ann/a.out"}
    assert "takes outputs" in ran.json["other_attempts"][0]["message"]


def test_a_missing_or_invalid_output_costs_only_its_test(project, trucks):
    project.write({"mine.zip": zipped({"01.out": "2\n", "02.out": "3\n", "4.out": "1\n"})})
    result = project.run("trucks", "mine.zip").only
    assert [test["verdict"] for test in result["tests"]] == ["AC", "AC", "WA", "WA"]
    assert result["score"] == pytest.approx(100 / 3)
    assert result["notes"] == [
        "these outputs are missing: 03.out",
        "these files are named after no test: 4.out",
    ]


@pytest.mark.parametrize("names", [("Ann", "Zoe"), ("Zoe", "Ann")])
def test_the_best_is_over_everyone_in_any_order(project, trucks, names):
    for name, outputs in zip(names, trucks, strict=True):
        project.write({f"class/{name}/{file}": text for file, text in outputs.items()})
    as_jury, best = names
    for jobs in (1, 2):
        ran = project.grade("-j", jobs)
        assert (ran.code, ran.totals) == (
            0,
            {best: 100, as_jury: pytest.approx(100 * (2 + 6 / 7) / 3)},
        )
    assert "its value is 7, and the best known is 6" in ran.json["submissions"][1]["message"]
    assert project.run("trucks", f"class/{as_jury}").only["score"] == 100
    with Judge() as judge:
        result = judge.submit("trucks", f"class/{best}").result()
    assert (result.verdict, result.tests[2].value) == ("AC", 6)


def test_the_best_output_for_each_test_counts_and_feedback_names_its_file(project, trucks):
    jury, best = trucks
    project.write({"class/Ann/v1/1.out": jury["01.out"], "class/Ann/v1/02.out": "9\n"})
    project.write(
        {"class/Ann/v2/trucks_03.out": jury["03.out"], "class/Ann/v2/02.out": jury["02.out"]}
    )
    project.write(
        {
            "class/Ann/v2/02 (1).out": best["02.out"],
            "class/Bob/02.out": "9\n",
            "class/Bob/01.txt": "1",
        }
    )
    assert project.grade().totals == {"Ann": pytest.approx(200 / 3), "Bob": 0}
    assert project.grade("--count", "subtasks", "--feedback", "f").totals == {"Ann": 100, "Bob": 0}
    feedback = (project.folder / "f/Bob.txt").read_text()
    assert "02.out: WA  output line 1, token 1: the truck is 9" in feedback
    assert "name it 01.out" in feedback


def test_a_contestant_who_beats_the_jury_upsets_no_expectation(project, trucks):
    project.write({f"solutions/trucks/ann/{name}": text for name, text in trucks[1].items()})
    ran = project.run("trucks")
    assert (ran.code, ran.verdicts["heaviest_first.py"], ran.verdicts["ann"]) == (0, "PA", "AC")


@pytest.mark.parametrize(
    ("objective", "scores"),
    [("maximize", {"Ann": 25, "Bob": 0, "Cy": 25}), ("Minimise", {"Ann": 0, "Bob": 100, "Cy": 0})],
)
def test_programs_are_scored_against_all_of_the_jurys_solutions(project, objective, scores):
    spec = f"objective: {objective}\nchecker: c.py\nsolutions: {{a.py: main, b.py: AC, bad.py: WA}}"
    project.problem(
        spec, {"a.py": "print(5)", "b.py": "print(40)", "bad.py": "print(-1)"}, {"c.py": VALUE}
    )
    project.write(
        {
            "class/Ann/sum.py": "print(10)",
            "class/Bob/sum.py": "print(0)",
            "class/Cy/sum.py": "print(20 if input() == '2 2' else 'x')",
        }
    )
    ran = project.grade()
    assert ran.totals == scores
    assert {one["contestant"]: one["verdict"] for one in ran.json["submissions"]}["Cy"] == "WA"


def test_falling_short_of_the_best_meets_a_groups_need(project):
    groups = (
        "groups: {a: {points: 40, tests: data/1.in}, b: {points: 60, needs: a, tests: data/2.in}}"
    )
    project.problem(
        f"objective: maximize\nchecker: c.py\n{groups}", {"a.py": "print(2)"}, {"c.py": VALUE}
    )
    assert project.run("sum").only["score"] == 40 * 2 / 4 + 60 * 2 / 3


@pytest.mark.parametrize("returned", ["None", "-1", "True", "float('nan')"])
def test_a_checker_that_gives_no_value_is_a_judge_error(project, returned):
    project.problem(
        "objective: maximize\nchecker: c.py",
        files={"c.py": VALUE.replace("out.int(0, 1000)", returned)},
    )
    ran = project.judge("run")
    assert ran.code == 3 and "must return the output's value" in ran.err


def test_an_icpc_checker_gives_its_value_in_score_txt(project):
    checker = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n"
    project.problem(
        "objective: minimize\nchecker: {icpc: c.py}", {"a.py": "print(12)"}, {"c.py": checker}
    )
    assert project.run("sum").only["score"] == pytest.approx(100 * (4 / 12 + 3 / 12) / 2)


def test_without_an_objective_the_checker_decides_and_main_may_be_outputs(project):
    spec = "output_only: true\ntests: [in/*.in]\nsolutions: {jury: main}"
    outputs = {"jury/1.out": "a\n", "jury/2.out": "b\n", "ann/1.out": "a\n", "ann/2.out": "a\n"}
    project.problem(spec, outputs, {"in/1.in": "1\n", "in/2.in": "2\n"})
    assert {name: one["score"] for name, one in project.run("sum").by_name.items()} == {
        "jury": 100,
        "ann": 50,
    }


def test_an_objective_needs_a_checker_that_gives_a_value(project):
    project.problem("objective: minimize")
    assert "problem.yaml:2: an objective needs an output's value" in read_refusal("sum")
