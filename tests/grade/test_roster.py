"""A roster comes back byte for byte, but for the marks."""

import zipfile
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.grade.people import Contestant, Identity
from judge.grade.roster.enrolment import ClassEnrolment
from judge.grade.roster.sheet import Roster
from support.classes import ANN, BO, CY, STUDENTS, Upload, add_problems, write_class
from support.project import SUM

SHEETS = {  # the headings, and a student's row with a place for the mark
    "Moodle": (
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)","Feedback comments"',
        '"Participant {number}","{first} {last}",{login}@example.com,Submitted,{mark},15.00,Yes,"Friday, 3 October 2025, 10:00 AM","two\nlines"',
    ),
    "Canvas": (
        "Student,ID,SIS Login ID,Section,Week 1 (77),Current Score\r\n,,,,Manual Posting,\r\n    Points Possible,,,,15.00,(read only)",
        '"{last}, {first}",{number},{login},A,{mark},0.00',
    ),
    "Blackboard": (
        '"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 15 Score] |1","Week 1 [Total Pts: 15 Score] |664617"',
        '"{last}","{first}","{login}","00{number}","","{mark}"',
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Week 1 Points Grade <Numeric MaxPoints:15 Weight:10>,End-of-Line Indicator",
        "#9{number},#{login},{last},{first},{mark},#",
    ),
}
MARKS = {ANN: "15", BO: "7.5", CY: "7.5"}


def make_sheet(system, marks, students=STUDENTS):
    headings, row = SHEETS[system]
    rows = (row.format(**one._asdict(), mark=marks.get(one, "")) for one in students)
    return "".join(f"{line}\r\n" for line in (headings, *rows))


def read(project, content):
    project.write({"roster.csv": content if isinstance(content, bytes) else content.encode()})
    return Roster(Path("roster.csv"))


@pytest.mark.parametrize(
    ("download", "sheet"),
    [*((one, one) for one in SHEETS), ("Gradescope", "Canvas"), ("GitHub Classroom", "Blackboard")],
)
def test_the_round_trip(project, download, sheet):
    add_problems(project)
    write_class(project, download)
    project.write({"roster.csv": make_sheet(sheet, {}).encode()})
    ran = project.grade("--roster", "roster.csv", "--gradebook", "out.csv")
    assert Path("out.csv").read_bytes() == make_sheet(sheet, MARKS).encode()
    (absent,) = ran.json["roster"]["absent"]
    assert ("Nobody" in absent, ran.json["roster"]["unmatched"], ran.code) == (True, [], 0)
    assert "3 marks in the column" in ran.err


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\r\n", "\n").rstrip().encode(),
        lambda text: text.replace("\r\n", "\r").encode(),
        lambda text: text.encode("cp1252"),
        lambda text: (
            text.replace(", ", "\0").replace(",", "\t").replace("\0", ", ").encode("utf-16")
        ),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: (
            text.replace("#\r\n", "#,seen\r\n").replace("MaxPoints", "MAX POINTS").encode()
        ),
        lambda text: f"sep=;\r\n{text.replace(',', ';')}".encode(),
        lambda text: f"Marks for week 1\r\n\r\n{text},,,\r\n".encode(),
    ],
)
def test_after_a_spreadsheet_has_saved_it(project, system, save):
    roster = read(project, save(make_sheet(system, {})))
    marks = {roster.entries[0].row: 200, roster.entries[1].row: 100, roster.entries[2].row: 100}
    assert (roster.system, len(roster.entries)) == (system, len(STUDENTS))
    assert roster.fill(roster.choose_column(None, []), marks, 200) == save(
        make_sheet(system, MARKS)
    )


@pytest.mark.parametrize(
    "sheet",
    [
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert\nTeilnehmer/in101;Ann Example;Abgegeben;%s;15,00;Ja;-\n",
        'Идентификатор,Статус,Оценка,Максимальная оценка,Отзыв\nУчастник 101,Сдано,"%s","15,00",\n',
        "Estudiante;ID;Sección;Tarea (77)\nPuntos posibles;;;15,00\nExample, Ann;101;A;%s\n",
        "Apellidos;Nombre;Usuario;Tarea [Puntos totales: 15,00 Puntuación] |7\nExample;Ann;101;%s\n",
    ],
)
def test_translated_headings_and_decimal_commas(project, sheet):
    roster = read(project, sheet % "")
    (entry,) = roster.entries
    assert entry.identity.id == "101"
    assert roster.fill(roster.choose_column(None, []), {entry.row: 1}, 2).decode() == sheet % "7,5"


@pytest.mark.parametrize(
    ("sheet", "filled"),
    [
        ("Ann Example\n\nBo Sum\n", "Ann Example,99.99\n\nBo Sum\n"),
        ("Name;Class\nAnn Example\n", "Name;Class;mark\nAnn Example;;99.99\n"),
    ],
)
def test_a_plain_list_gets_a_column_and_never_rounds_up_to_full_marks(project, sheet, filled):
    roster = read(project, sheet)
    marks = {roster.entries[0].row: 99.999}
    assert roster.fill(roster.choose_column(None, []), marks, 100).decode() == filled


def test_the_column_is_named_where_there_are_several(project):
    roster = read(project, "Student,ID,Sum (1),Quiz (2)\nPoints Possible,,5,9\nAnn,101,,\n")
    with pytest.raises(UsageError, match="several columns"):
        roster.choose_column(None, [])
    with pytest.raises(UsageError, match="no column Quizz"):
        roster.choose_column("Quizz", [])
    assert roster.choose_column("quiz", []).maximum == 9
    assert roster.choose_column(None, ["sum"]).maximum == 5


@pytest.mark.parametrize(
    ("sheet", "people", "owners"),
    [
        ("Example, Ann\nZoë Sum", [("ann example",), ("SUM Zoe",)], ["ann example", "SUM Zoe"]),
        ("Ann Example\nAnn Example", [("Ann Example",)], [None, None]),
        ("Ann Example", [("Ann Example",), ("ann_example",)], [None]),
        ("Ann Example\nBo Sum", [("Ann",), ("exampleann", "Canvas", "7")], ["exampleann", None]),
        (
            "Student,ID,A (1)\nAnn X,1,\nAnn X,2,\nBo Y,3,",
            [("xann", "Canvas", "2"), ("ybo", "Canvas", "4")],
            [None, "xann", None],
        ),
        (
            "Id,Name,Grade,Max\nParticipant 1,Ann X,,9\nParticipant 2,Bo Y,,9",
            [("Married Name", "Moodle", "1"), ("Bo Y", "Moodle", "3")],
            [None, None],
        ),
        (
            "OrgDefinedId,Last Name,First Name,A Points Grade,End\n#7,X,Ann,,#\n#8,Y,Bo,,#",
            [("Bo Y", "Brightspace", "7")],
            [None, "Bo Y"],
        ),
    ],
)
def test_a_name_matches_only_where_that_is_certain(project, sheet, people, owners):
    roster = read(project, sheet)
    contestants = {own[0]: Contestant(own[0], (Identity(*own),)) for own in people}
    enrolment = ClassEnrolment(contestants, roster)
    assert [enrolment.owners.get(entry.row) for entry in roster.entries] == owners
    assert len(enrolment.check_roster().unmatched) == len(people) - len({*owners} - {None})


def test_each_of_a_team_gets_its_mark(project):
    project.problem()
    metadata = "submission_1:\n  :submitters:\n  - :name: Ann Example\n  - :name: Bo Sum"
    files = {"class/submission_1/sum.py": SUM, "class/submission_metadata.yml": metadata}
    project.write(files | {"roster.txt": "Bo Sum\nEd Nobody\nAnn Example\n"})
    project.grade("--roster", "roster.txt", "--gradebook", "out.csv")
    assert Path("out.csv").read_text() == "Bo Sum,100\nEd Nobody\nAnn Example,100\n"


def test_a_judge_error_leaves_the_cell_as_it_was(project):
    checker = "from checkers import checker\n@checker\ndef check(inp, out, ans): return 1 / 0"
    project.problem("checker: c.py", files={"c.py": checker})
    write_class(project, "Moodle", [Upload(ANN, "sum.py", SUM)])
    project.write({"roster.csv": (sheet := make_sheet("Moodle", {ANN: "3.00"}).encode())})
    ran = project.grade("--roster", "roster.csv", "--gradebook", "out.csv")
    assert (ran.code, Path("out.csv").read_bytes()) == (3, sheet)


def test_moodles_worksheet_tells_how_late_the_work_is(project):
    project.problem()
    write_class(project, "Moodle", [Upload(ANN, "sum.py", SUM)])
    rules = "late: {after: 2025-10-01, penalty: 10%}"
    project.write({"roster.csv": make_sheet("Moodle", {}).encode(), "rules.yaml": rules})
    assert project.grade("--roster", "roster.csv", "--rules", "rules.yaml").totals == {ANN.name: 80}
    assert "no late penalty can be applied" in project.grade("--rules", "rules.yaml").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--gradebook", "out.csv"], "add --roster"),
        (["--roster", "r.csv", "--gradebook", "./r.csv"], "read or written already"),
        (["--roster", "r.csv", "--csv", "r.csv"], "read or written already"),
        (["--roster", "r.xlsx"], "save it as CSV"),
        (["--roster", "empty.csv"], "lists nobody"),
    ],
)
def test_refusals_come_before_any_file_is_touched(project, flags, message):
    project.problem()
    project.write(
        {"class/ann.py": SUM, "r.csv": "ann", "r.xlsx": zipfile.stringFileHeader, "empty.csv": ""}
    )
    ran = project.judge("grade", "class", *flags)
    assert (ran.code, message in ran.err, Path("r.csv").read_text()) == (2, True, "ann")


def test_moodles_extensions_and_overrides_cost_nothing(project):
    project.problem()
    write_class(project, "Moodle", [Upload(one, "sum.py", SUM) for one in (ANN, BO, CY)])
    due, later = (f"Friday, {day} October 2025, 9:00 AM" for day in (1, 5))
    rows = [
        (ANN, f"Submitted for grading - Extension granted until: {later} -  - ", due),
        (BO, "Submitted for grading", later),
        (CY, "Draft (not submitted)", due),
    ]
    sheet = "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)\n"
    for one, status, own_due in rows:
        sheet += f'Participant {one.number},{one.name},"{status}","{own_due}",,10,2025-10-03 8:00\n'
    rules = "late: {after: 2025-10-01 9:00, penalty: 10%}"
    project.write({"roster.csv": sheet, "rules.yaml": rules})
    ran = project.grade("--roster", "roster.csv", "--rules", "rules.yaml")
    assert ran.totals == {ANN.name: 100, BO.name: 100, CY.name: 80}
    assert f"the work is a draft: {CY.name}" in ran.err


def test_an_excuse_stays_and_a_replaced_mark_is_named(project):
    add_problems(project)
    write_class(project, "Canvas")
    sheet = make_sheet("Canvas", {ANN: "15.00", BO: "EX", CY: "14"})
    project.write({"roster.csv": sheet.encode("utf-16")})
    ran = project.grade("--roster", "roster.csv", "--gradebook", "out.csv")
    assert Path("out.csv").read_bytes() == make_sheet("Canvas", MARKS | {BO: "EX"}).encode("utf-16")
    assert ("from 14 to 7.5" in ran.err, "from 15" in ran.err) == (True, False)
    assert "Canvas takes only UTF-8" in ran.err
