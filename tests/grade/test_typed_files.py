"""Rosters, lists of people, rules and contests are read as people save and type them."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from judge.contest.people import Person, read_people
from judge.contest.spec import Plan, read_contest
from judge.errors import UsageError
from judge.files.dates import parse_date
from judge.grade.roster.sheet import Roster
from judge.grade.rules import read_rules
from judge.model import Solution
from support.project import PRODUCT, SUM

WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments
Participant 701,Ann Lee,Submitted,{},12.50,"Sunday, 1 March 2026, 11:59 PM",
Participant 702,Bo Ek,Submitted,{},12.50,"Tuesday, 3 March 2026, 10:00 AM",
Participant 703,Cy Dunn,Submitted,{},12.50,"Sunday, 1 March 2026, 9:00 AM",
Total,,,,37.50,,
"""


@pytest.fixture
def in_new_york():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


def write(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    return path


def test_a_worksheet_with_a_total_keeps_its_column_and_its_times(project):
    project.problem()
    sent = {"Ann Lee_701": SUM, "Bo Ek_702": SUM, "Cy Dunn_703": PRODUCT}
    project.write({f"class/{who}_assignsubmission_file/sum.py": text for who, text in sent.items()})
    rules = "weights:\n  sum: 7,5\nlate: {after: 2026/03/01, penalty: 10%}\noverrides: {Cy Dunn: {sum: 2.5}}"
    project.write({"roster.csv": WORKSHEET.format("", "", ""), "rules.yaml": rules})
    flags = ("--roster", "roster.csv", "--rules", "rules.yaml", "--gradebook", "out.csv")
    project.grade(*flags)
    assert Path("out.csv").read_text() == WORKSHEET.format(12.5, 10, 4.17)
    project.write({"roster.csv": WORKSHEET.replace("Sunday, 1 March 2026,", "01/03/2026")})
    ran = project.grade(*flags)
    assert (ran.code, "the day or the month may come first" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "sheet",
    [
        "Maximum grade,Full name,Notes,Grade,Identifier\n10,Ann Lee,,%s,Participant 7\n10,,,,Total 1\n",
        "Bestwertung;Vollständiger Name;ID;Bewertung\n1.0E+01;Ann Lee;Teilnehmer/in7;%s\n",
        "Lab 1, spring\n"
        + "Room 2\n" * 8
        + "Identifier;Full name;Grade;Maximum Grade\n;;;-\nParticipant 7;Ann Lee;%s;10\n",
        "Sum (5),ID,Section,Student\n%s,7,A,Ann Lee\n99,,,Summe\n10,,,Points Possible\n",
        "End,Sum Points Grade <MaxPoints:10>,First Name,Last Name\n#,%s,Ann,Lee\n,8,Total,\n",
    ],
)
def test_moved_columns_titles_and_totals(tmp_path, sheet):
    roster = Roster(write(tmp_path, sheet % ""))
    (entry,) = roster.entries
    assert entry.identity.name == "Ann Lee"
    assert roster.fill(roster.choose_column(None, []), {entry.row: 1}, 2).decode() == sheet % "5"


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (
            "Identifier,Name,Grade,Maximum Grade\nParticipant 1,A,,10\nParticipant 2,B,,20",
            "10 or 20",
        ),
        ("Student,ID,Sum (5)\nPoints Possible,,#REF!\nAnn,7,", "#REF!, which is not one number"),
        ("Bestwertung,ID,Kommentar,Bewertung\n10,Teilnehmer/in7,,", "several columns"),
        ("Identifier,Full name,Grade,Maximum Grade\n", "lists nobody"),
    ],
)
def test_a_column_or_a_maximum_is_never_guessed(tmp_path, sheet, words):
    with pytest.raises(UsageError, match=words):
        Roster(write(tmp_path, sheet)).choose_column(None, [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Autumn Cup\n\nName,User name\nAnn Lee,al\nName,User name\nTotal,1\n",
        "Class 9b, autumn\nFirst name;Last name;Username:\n---;---;---\nAnn;Lee;al\n",
    ],
)
def test_a_list_of_people_under_a_title(tmp_path, text):
    assert read_people(write(tmp_path, text), "", pytest.fail) == [Person("Ann Lee", "al")]


def test_a_plain_lists_own_column_mark_is_filled(tmp_path):
    (path := tmp_path / "list.csv").write_text("Name,Mark,Partner\nBo Ek,9,Cy\n")
    roster = Roster(path)
    filled = roster.fill(roster.choose_column(None, []), {1: 5}, 10)
    assert filled == b"Name,Mark,Partner\nBo Ek,5,Cy\n"


def test_a_contests_times(tmp_path):
    spec = "id:\N{NO-BREAK SPACE}a\nproblems: [b]\nstart: 1 Mar 2026 11am UTC+1\nduration: 5:00:00.000\nfreeze: 1 hour and 30 minutes"
    start = datetime(2026, 3, 1, 10, tzinfo=UTC)
    plan = read_contest(write(tmp_path, spec)).plan
    assert plan == Plan(start, timedelta(hours=5), timedelta(minutes=90))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        *((text, "2026-03-01 00:00:00") for text in ("1 Mar 2026", "2026/03/01", "01.03.2026", "2026-3-1", "01-MAR-2026", "March 1st, 2026")),
        *((text, "2026-03-13 17:00:00") for text in ("13/03/2026 17:00", "3/13/2026 5:00 PM", "Fri, 13 March 2026 at 5 p.m.")),
        ("2026-03-01T10:00:00.000-05:30", "2026-03-01 10:00:00-05:30"),
        ("2026-03-01 24:00 GMT", "2026-03-02 00:00:00+00:00"),
    ],
)  # fmt: skip
def test_dates(text, start):
    assert str(parse_date(text).start) == start


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("01/02/2026", "the day or the month may come first"),
        ("2026-03-28-11:00", "a time or a zone"),
        ("1 Mar 26", "no year of four digits"),
        ("1 mei 2026", "no month in English"),
        ("2026-03-01 25:00", "no such time"),
        ("2026-03-01 10:00 CET", r"a zone like \+01:00"),
        ("0001-01-01", "no such day"),
    ],
)
def test_a_date_is_never_guessed(text, words):
    with pytest.raises(ValueError, match=words):
        parse_date(text)


@pytest.mark.parametrize(
    ("after", "extension", "sent", "days"),
    [
        ("2025-11-01", "", "2025-11-02 03:58Z", 0),
        ("2025-11-01", "", "2025-11-03 04:30Z", 1),  # 23:30, after a day of 25 hours
        ("2025-11-01", "", "2025-11-02 23:30", 1),
        ("2025-11-01", "", "2025-11-03 05:00Z", 2),
        ("2026-03-07", "", "2026-03-09 03:59Z", 1),
        ("2026-03-07", "", "2026-03-09 04:30Z", 2),  # 00:30, after a day of 23 hours
        ("2025-10-20", "2025-11-01", "2025-11-03 04:30Z", 1),
        ("2025-11-01 23:59 +01:00", "", "2025-11-02 22:59Z", 1),
        ("2025-11-01 23:59 +01:00", "", "2025-11-02 23:00Z", 2),
    ],
)
def test_days_late_across_a_change_of_the_clocks(
    tmp_path, in_new_york, after, extension, sent, days
):
    text = f"late: {{after: {after}, penalty: 10%}}\noverrides: {{ann: {{extension: {extension or after}}}}}"
    rules = read_rules(write(tmp_path, text), ["sum"], "")
    late = rules.late._replace(extensions={"ann": rules.overrides[0].extension})
    solution = Solution(
        "sum.py", "sum.py", None, contestant="ann", sent_at=datetime.fromisoformat(sent)
    )
    assert late.count_days(solution) == days
