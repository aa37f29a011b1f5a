"""Rules, who needs a look, feedback, regrades and similar programs."""

import zipfile
from pathlib import Path

import pytest

from judge import Judge
from judge.errors import UsageError
from judge.grade.feature import plan_grading
from judge.grade.request import GradeRequest
from judge.grade.review.similarity import find_similar
from judge.grade.roster.enrolment import ClassEnrolment
from judge.grade.rules import read_rules
from support.classes import ANN, BO, CY, DI, ECHO, Upload, add_problems, take_in_names, write_class
from support.project import PRODUCT, SUM

SIEVE = """
def count(limit):
    \"\"\"Counts.\"\"\"
    marks = [True] * (limit + 1)
    for number in range(2, limit + 1):
        if marks[number]:
            for multiple in range(number * number, limit + 1, number):
                marks[multiple] = False
    return sum(marks[2:])
print(count(int(input().split()[0])), 'primes')
"""
DISGUISED = """
# All my own work.
def f( n ):
  m=[True]*(n+1)   # flags

  for i in range(2,n+1):
    if m[i]:
      for j in range(i*i,n+1,i): m[j]=False
  return sum(m[2:])
print(f(int(input().split()[0])), "primes")
"""


def grade(project, rules, *flags):
    project.write({"rules.yaml": rules})
    return project.grade("--rules", "rules.yaml", *flags)


def write(project, files):
    add_problems(project)
    project.write({f"class/{name}": text for name, text in files.items()})


def test_who_needs_a_look(project):
    write(
        project,
        {
            "all right/sum.py": SUM,
            "all right/echo.py": ECHO,
            "all right/scratch.py": "",
            "all right/report.pdf": "",
            "skipped one/sum.py": SUM,
            **{f"skipped one/{name}": "" for name in ("a.sln", "Main.class", "x.exe", "README.md")},
            "unnamed/sum.py": PRODUCT,
            "unnamed/echo.py": ECHO,
            "unnamed/second try.py": SUM,
            "built/sum.py": SUM,
            "built/echo.exe": "",
            "packed/work.rar": "",
        },
    )
    ran = project.grade("--csv", "marks.csv")
    looks = {row["contestant"]: row["needs_a_look"] for row in ran.json["standings"]}
    assert {name: paths for name, paths in looks.items() if paths} == {
        "unnamed": ["unnamed/second try.py"],
        "built": ["built/echo.exe"],
        "packed": ["packed/work.rar"],
    }
    assert ran.err.startswith("Needs a look")
    assert "3 contestants need a look" in ran.err
    assert "Main.class" not in ran.err
    assert Path("marks.csv").read_text("utf-8-sig").startswith("contestant,echo,sum,total\n")


def test_work_in_odd_places_is_graded_or_needs_a_look(project):
    write(
        project,
        {
            "ann/sum/ex1.py": SUM,
            "ann/sum/ex2.py": "print('for another problem')",
            "bo/sum/first.py": PRODUCT,
            "bo/sum/second.py": SUM,
            "cy/venv/sum.py": SUM,
            "cy/.venv/Scripts/echo.py": ECHO,
            "cy/.venv/Scripts/activate_this.py": "",
            "cy/.venv/Scripts/rst2html.py": "#!python",
            "cy/.venv/Lib/site-packages/sum.py": PRODUCT,
            "di/sum.py": "# to do",
            "di/sum_fixed.txt": SUM,
            "ed/sum.py": "{\\rtf1 print(4)}",
        },
    )
    ran = project.grade()
    assert {row["contestant"]: row["needs_a_look"] for row in ran.json["standings"]} == {
        "ann": ["ann/sum/ex2.py"],
        "bo": [],
        "cy": [],
        "di": ["di/sum_fixed.txt"],
        "ed": ["ed/sum.py"],
    }
    assert ran.totals["cy"] == 200
    assert "rst2html" not in str(ran.json)


def test_a_file_for_a_problem_that_nobody_has_attempted_needs_a_look(project):
    write(project, {"ann/sum.py": SUM, "ann/echo.rar": "", "bo/sum.py": SUM})
    assert [row["needs_a_look"] for row in project.grade().json["standings"]] == [
        ["ann/echo.rar"],
        [],
    ]


def test_a_senders_own_name_picks_no_problem(project):
    folder = "Echo Sample_7_assignsubmission_file"
    write(project, {f"{folder}/Sample, Echo - sum.py": SUM, f"{folder}/Echo Sample/ex2.py": ECHO})
    (row,) = project.grade().json["standings"]
    assert (row["total"], len(row["marks"])) == (100, 1)


def test_a_file_that_has_only_the_systems_name_is_graded(project):
    write(project, {"10001-500001 - Ann Example - Oct 10, 2025 1022 AM.py": SUM})
    assert project.grade("--problem", "sum").totals == {"Ann Example": 100}


def test_an_override_above_the_problems_worth_is_a_warning(project):
    write(project, {"ann/sum.py": SUM})
    ran = grade(project, "weights: {sum: 3}\noverrides: {ann: {sum: 100}}")
    assert "gives ann 100 for sum, which is worth only 3" in ran.err


@pytest.mark.parametrize(("system", "total"), [("Blackboard", 90), ("Canvas", 100)])
def test_an_extension_moves_one_persons_deadline(project, system, total):
    project.problem()
    write_class(project, system, [Upload(BO, "sum.py", SUM, 3)])
    who = BO.number if system == "Canvas" else BO.login
    rules = "late: {after: 2025-10-01, penalty: 10%}\n"
    rules += f"overrides: {{{who}: {{extension: 2025-10-02}}}}"
    assert list(grade(project, rules).totals.values()) == [total]


def test_names_of_files_weights_and_overrides(project):
    write(
        project, {"ann/EX1.py": SUM, "ann/repeat_it.py": ECHO, "bo_ex1.py": PRODUCT, "cy/a.pdf": ""}
    )
    rules = """
        files: {sum: [ex1.py], echo: [repeat*]}
        weights: {sum: 6, Echo: 4}
        overrides:
          Bo: {sum: 5, note: =shown in the lab}
          cy: {sum: 0, echo: 1.5}
    """
    ran = grade(project, rules, "--csv", "marks.csv", "--feedback", "notes")
    assert ran.totals == {"ann": 10, "bo": 5, "cy": 1.5}
    assert not any(row["needs_a_look"] for row in ran.json["standings"])
    assert "bo,0,5,5\n" in Path("marks.csv").read_text("utf-8-sig")
    assert (
        "bo: 5 of 10 points\nFrom your teacher: =shown in the lab"
        in Path("notes/bo.txt").read_text()
    )


def test_an_override_finds_an_id_and_someone_who_sent_nothing(project):
    add_problems(project)
    write_class(project, "Canvas")
    project.write({"roster.txt": "Ed Nobody\nAnn Example\n"})
    rules = "overrides: {102: {sum: 50}, Ann Example: {echo: 0}, Ed Nobody: {sum: 7}}"
    totals = grade(project, rules, "--roster", "roster.txt").totals
    assert (totals["sumbo"], totals["exampleann"], totals["Ed Nobody"]) == (150, 100, 7)


@pytest.mark.parametrize(
    ("weights", "flags", "marks"),
    [
        ("{}", [], {"Ann": ",200", "Echo": ",30"}),
        ("{}", ["--problem", "sum"], {"Ann": ",100", "Echo": ""}),
        ("{echo: 0}", [], {"Ann": ",100", "Echo": ""}),
    ],
)
def test_someone_who_sent_nothing_gets_a_mark_only_from_points_that_count(
    project, weights, flags, marks
):
    write(project, {"Ann/sum.py": SUM, "Ann/echo.py": ECHO})
    marks = marks | {"Later": "", "Noted": "", "Part": ",40", "Zero": ",0"}
    project.write({"roster.txt": "".join(f"{name}\n" for name in marks)})
    rules = f"""
        weights: {weights}
        overrides:
          Echo: {{echo: 30}}
          Later: {{extension: 2026-03-06}}
          Noted: {{note: ill}}
          Part: {{sum: 40}}
          Zero: {{sum: 0}}
    """
    ran = grade(project, rules, "--roster", "roster.txt", "--gradebook", "out.csv", *flags)
    assert Path("out.csv").read_text().split() == [name + mark for name, mark in marks.items()]
    assert ran.json["roster"]["absent"] == [name for name, mark in marks.items() if not mark]
    assert ran.totals.keys() == {name for name, mark in marks.items() if mark}


@pytest.mark.parametrize(
    ("system", "after", "totals"),
    [
        ("Blackboard", "2025-10-01 10:00", [100, 80, 50]),
        ("Brightspace", "2025-10-01 9:59", [90, 70, 45]),
        ("Gradescope", "2025-10-03 11:00 +02:00", [100, 90, 50]),
        ("Canvas", "2025-10-01", [100, 90, 90]),
    ],
)
def test_lateness_costs_each_day_begun_and_an_earlier_attempt_may_be_better(
    project, system, after, totals
):
    project.problem(
        "groups: {a: {points: 50, tests: [data/1.in]}, b: {points: 50, tests: [data/2.in]}}"
    )
    uploads = [
        Upload(ANN, "sum.py", SUM),
        Upload(BO, "sum.py", SUM, 3),
        Upload(CY, "sum.py", PRODUCT),
    ]
    if system != "Gradescope":  # it exports only the last attempt
        uploads.append(Upload(CY, "sum.py", SUM, 9))
    write_class(project, system, uploads)
    ran = grade(project, f"late: {{after: {after}, penalty: 10%}}")
    assert list(ran.totals.values()) == totals


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("wieghts: {sum: 1}", "did you mean weights?"),
        ("weights: {summ: 1}", "did you mean sum?"),
        ("weights: {sum: 4,5}", "write 4.5"),
        ("late: {penalty: 10}", "such as 10%"),
        ("late: {after: 01/02/2026, penalty: 5%}", "2026-03-01 23:59"),
        ("late: {after: 2026-02-30, penalty: 5%}", "day is out of range"),
        ("overrides: {Anne: {sum: 1}}", "nobody has the name or id Anne did you mean Ann?"),
        ("overrides: {Zygmunt: {sum: 1}}", "give a --roster"),
        ("overrides: {Lee: {sum: 1}}", "Lee (1), Lee (2)"),
    ],
)
def test_faults_in_the_rules(project, rules, message):
    people = take_in_names(
        {f"{name}_assignsubmission_file/sum.py": SUM for name in ("Ann_9", "Lee_1", "Lee_2")}
    ).people
    project.write({"rules.yaml": rules})
    with pytest.raises(UsageError) as raised:
        overrides = read_rules(Path("rules.yaml"), ["sum", "echo"], "").overrides
        ClassEnrolment(people, None).assign_overrides(overrides, ["sum"])
    error = raised.value
    assert (str(error.place), message in f"{error.message} {error.hint}") == ("rules.yaml:1", True)


def test_a_regrade_says_whose_marks_changed(project):
    write(project, {"ann/sum.py": SUM, "bo/sum.py": PRODUCT})
    assert project.grade().json["changes"] == []
    Path("class").rename("download 2")
    project.write({"download 2/bo/sum.py": SUM})
    assert "bo: sum from 0 to 100\n" in project.judge("grade", "download 2").out
    assert "Changed" not in project.judge("grade", "download 2").out
    Path("download 2/ann/sum.py").rename("download 2/ann/sum.rar")
    project.write({"download 2/cy/sum.py": SUM})
    out = project.judge("grade", "download 2").out
    assert ("cy: sum from no mark to 100\n" in out, "ann: sum from" in out) == (True, False)


@pytest.mark.parametrize(
    ("system", "names"),
    [
        (
            "Moodle",
            [f"{one.name}_{one.number}_assignsubmission_file/feedback.txt" for one in (ANN, DI)],
        ),
        ("Canvas", ["exampleann_101_1000_feedback.txt", "osampledi_104_1001_feedback.txt"]),
        ("Blackboard", [f"{ANN.name}.txt", f"{DI.name}.txt"]),
    ],
)
def test_feedback_is_named_as_the_system_takes_it(project, system, names):
    add_problems(project)
    write_class(project, system, [Upload(ANN, "sum.py", SUM), Upload(DI, "mine.py", SUM)])
    project.grade("--feedback", "back.zip")
    with zipfile.ZipFile("back.zip") as archive:
        assert archive.namelist() == names
        letter = archive.read(names[1]).decode()
    assert "Your teacher will look at it" in letter
    assert "--" not in letter


def test_feedback_leaves_no_stale_file_and_spares_the_teachers_own(project):
    write(project, {"ann/sum.py": SUM, "bo/sum.py": SUM})
    project.write({"notes/todo.txt": "bo: 1 of 2 points\n"})
    project.grade("--feedback", "notes")
    Path("class/bo").rename("class/bob")
    project.grade("--feedback", "notes")
    assert sorted(path.name for path in Path("notes").iterdir()) == [
        "ann.txt",
        "bob.txt",
        "todo.txt",
    ]


def test_similar_programs_are_listed_and_keep_their_marks(project):
    files = {"ann": SIEVE, "bo": DISGUISED, "cy": SIEVE.replace("number * number", "2 * number")}
    write(
        project, {f"{name}/sum.py": text for name, text in (files | {"di": SUM, "ed": SUM}).items()}
    )
    ran = project.grade()
    assert [one["contestants"] for one in ran.json["similar"]] == [["ann", "bo"]]
    assert (ran.totals["di"], ran.totals["ed"]) == (100, 100)


def test_comments_imports_and_layout_hide_no_likeness_in_cpp(project):
    body = "int main() { vector<vector<int>> v(9); for (int i = 0; i < 9; i++) v[i] = {i, i + 1, 2 * i}; "
    body += 'if (v[1][2] > 3) puts("// no comment"); return v[0][0]; }'
    files = {
        "ann/sum.cpp": f"#include <vector>\nusing namespace std;\n{body}",
        "bo/sum.cpp": "/*\nfrom Ann */\n" + body.replace(">>", "> >").replace("v[", "w /**/ ["),
        "cy/sum.cpp": body.replace("no comment", "other words"),
    }
    write(project, files)
    with Judge() as judge:
        plan = judge.perform(plan_grading, GradeRequest(submissions="class"))
        (similar,) = find_similar(judge.workspace.store, plan.attempts)
    assert similar.contestants == ("ann", "bo")
