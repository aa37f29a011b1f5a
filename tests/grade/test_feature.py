"""Grading from Python: a request goes in, a gradebook comes out, and nothing is printed."""

from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.grade.feature import plan_grading
from judge.grade.request import GradeRequest
from support.classes import ANN, BO, CY, DI, add_problems, write_class
from support.project import PRODUCT, SUM, zipped
from support.sharing import open_judge


def test_a_gradebook_has_what_the_json_has(project, capfd):
    add_problems(project)
    write_class(project, "Moodle")
    with open_judge() as judge:
        book = judge.grade("class")
    assert capfd.readouterr() == ("", "")
    assert [(row.contestant, row.rank, row.total) for row in book.standings] == [
        (ANN.name, 1, 200),
        (BO.name, 2, 100),
        (CY.name, 2, 100),
        (DI.name, 4, 0),
    ]
    shown = project.grade().json
    assert all(hasattr(book, field) for field in shown.keys() - {"schema"})
    for row, fields in zip(book.standings, shown["standings"], strict=True):
        own = {field: getattr(row, field) for field in fields} | {"ids": list(row.ids)}
        assert own == fields


def test_paths_start_in_the_workspace(project, tmp_path, monkeypatch):
    add_problems(project)
    project.write(
        {
            "class.zip": zipped({"Ann Lee.py": SUM, "Bo Ek.py": PRODUCT}),
            "roster.txt": "Bo Ek\nAnn Lee\n",
            "rules.yaml": "weights: {sum: 5}\noverrides: {Bo Ek: {sum: 6}}",
        }
    )
    monkeypatch.chdir(tmp_path)
    flags = {
        "submissions": "class.zip",
        "problems": ["sum"],
        "rules": Path("rules.yaml"),
        "roster": "roster.txt",
        "gradebook": "out.csv",
    }
    with open_judge(project.folder) as judge:
        plan = judge.perform(plan_grading, GradeRequest.build(**flags))
        assert not (project.folder / "out.csv").exists()
        book = judge.grade(**flags)
    assert [(one.contestant, one.problem) for one in plan.attempts] == [
        ("Ann Lee", "sum"),
        ("Bo Ek", "sum"),
    ]
    assert (project.folder / "out.csv").read_text() == "Bo Ek,6\nAnn Lee,5\n"
    assert book.warnings == ("the override gives Bo Ek 6 for sum, which is worth only 5",)


def test_bad_values_and_destinations_are_refused_before_any_judging(project):
    project.problem("solutions: {sum.py: main}", files={"data/2.ans": "33\n"})  # a judge error
    project.write({"class/ann.py": SUM, "roster.txt": "ann\n", "mine.csv": "my own\n"})
    project.write({"empty/README.md": ""})
    refusals = [
        ({"count": "bets"}, "not valid: .*count"),
        ({"problems": "sum"}, "not valid: .*problems"),
        ({"problems": [1]}, "not valid: .*problems"),
        ({"problems": ["summ"]}, "no problem summ"),
        ({"submissions": None}, "not valid: .*submissions"),
        ({"submissions": ""}, "not valid: .*submissions"),
        ({"submissions": "empty"}, "nothing to grade"),
        ({"challenge": -1}, "not valid: .*challenge"),
        ({"challenge": "1"}, "not valid: .*challenge"),
        ({"seed": 1.5}, "not valid: .*seed"),
        ({"save": True}, "--challenge"),
        ({"gradebook": "out.csv"}, "fills in a roster"),
        ({"column": "mark"}, "--gradebook"),
        ({"roster": "roster.txt", "gradebook": "mine.csv"}, "would be replaced"),
        ({"roster": "roster.txt", "gradebook": "roster.txt"}, "would be replaced"),
    ]
    with open_judge() as judge:
        for fields, message in refusals:
            with pytest.raises(UsageError, match=message):
                judge.grade(**{"submissions": "class"} | fields)
    project.write({"notes/ann.txt": "my own\n"})
    ran = project.grade("--feedback", "notes")
    assert (ran.code, "would be replaced" in ran.err) == (2, True)
