"""A mark goes to the row of the person who sent the work, or to none."""

import zipfile
from pathlib import Path

import pytest

from judge.errors import Place, UsageError
from judge.grade.roster.enrolment import ClassEnrolment
from judge.grade.roster.sheet import Roster
from judge.grade.rules import Override
from judge.grade.spelling import names_agree
from support.classes import take_in_names
from support.project import PRODUCT, SUM

GROUPS = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (submission)
Participant 11,Ann Lee,ann@example.org,Submitted,Team Red,{},100.00,"Tuesday, 3 March 2026, 9:00 AM"
Participant 12,Bob Ray,bob@example.org,Submitted,Team Blue,{},100.00,"Sunday, 1 March 2026, 9:00 AM"
Participant 13,Cy Fox,cy@example.org,Submitted,Team Red,{},100.00,"Tuesday, 3 March 2026, 9:00 AM"
Participant 14,Di Orr,di@example.org,Submitted,Team Blue,{},100.00,"Sunday, 1 March 2026, 9:00 AM"
"""
BLANK_GROUPS = GROUPS.format("", "", "", "")
MOODLE = "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Ann Lee,,9\nParticipant 12,Bob Ray,,9\n"
CANVAS = 'Student,ID,Sum (5)\nPoints Possible,,10\n"Lee, Ann",7,\n"Ray, Bob",12,\n"Fox, Cy",103,\n'
BLACKBOARD = "Last Name,First Name,Username,Sum [Total Pts: 9] |1\nLee,Ann,alee,\nRay,Bob,bray,\n"
PLAIN = "name,student id,login\nAnn Lee,1001,bob.ray\nBob Ray,1002,bray\n"


def moodle(*folders):
    return {f"{folder}_assignsubmission_file/sum.py": "" for folder in folders}


def canvas(*people):
    return {f"{who}_{45 + number}_sum.py": "" for number, who in enumerate(people)}


def blackboard(name, login):
    start = f"Lab_{login}_attempt_2026-03-01-10-00-00"
    return {f"{start}.txt": f"Name: {name} ({login})\n", f"{start}_sum.py": ""}


def gradescope(*people):
    files = {f"submission_{number}/sum.py": "" for number in range(len(people))}
    entries = (
        f"submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '{id}'\n"
        for number, (name, id) in enumerate(people)
    )
    return files | {"submission_metadata.yml": "".join(entries)}


def enrol(project, files, sheet):
    project.write({"roster.csv": sheet})
    roster = Roster(Path("roster.csv"))
    enrolment = ClassEnrolment(take_in_names(files).people, roster)
    return enrolment, [enrolment.owners.get(entry.row) for entry in roster.entries]


def write_groups(project):
    project.problem()
    files = {
        "class/Team Red_12_assignsubmission_file/sum.py": SUM,
        "class/Team Blue_13_assignsubmission_file/sum.py": PRODUCT,
    }
    project.write(files | {"roster.csv": BLANK_GROUPS})


def test_each_member_gets_their_own_groups_mark(project):
    write_groups(project)
    ran = project.grade("--roster", "roster.csv", "--gradebook", "out.csv", "--feedback", "fb.zip")
    assert Path("out.csv").read_text() == GROUPS.format(100, 0, 100, 0)
    assert ran.json["roster"] == {"absent": [], "unmatched": []}
    assert "Upload out.csv first, and fb.zip after it" in ran.err
    with zipfile.ZipFile("fb.zip") as archive:
        letter = archive.read("Team Red_12_assignsubmission_file/feedback.txt")
    assert letter.startswith(b"Team Red: 100 of 100")


def test_a_members_override_or_extension_is_theirs_alone(project):
    write_groups(project)
    granted = "Submitted - Extension granted until: 2026-03-02 23:59,Team Red"
    rules = """
        late: {after: 1 Mar 2026, penalty: 10%}
        overrides:
          Team Blue: {sum: 30}
          bob@example.org: {note: well argued}
          Di Orr: {sum: 5}
    """
    sheet = GROUPS.replace("Submitted,Team Red", granted, 1)
    project.write({"rules.yaml": rules, "roster.csv": sheet.format("", "", "", "")})
    flags = ["--gradebook", "out.csv", "--html", "report.html", "--feedback", "notes"]
    assert project.grade("--roster", "roster.csv", "--rules", "rules.yaml", *flags).code == 0
    assert Path("out.csv").read_text() == sheet.format(90, 30, 80, 5)
    assert "well argued" not in Path("notes/Team Blue.txt").read_text()
    project.write({"rules.yaml": f"{rules}      Team Red: {{extension: 2026-03-01}}"})
    assert project.grade("--roster", "roster.csv", "--rules", "rules.yaml", *flags).code == 0
    assert Path("out.csv").read_text() == sheet.format(90, 30, 80, 5)


@pytest.mark.parametrize(
    ("files", "sheet", "owners"),
    [
        (
            {"Team Red_12_assignsubmission_file_sum.py": "", "Default group_assignsubmission_file_sum.py": ""},
            BLANK_GROUPS.replace("Team Blue", "Default group", 1),
            ["Team Red", "Default group", "Team Red", None],
        ),
        (moodle("Ann Lee_11"), BLANK_GROUPS.replace("Team Blue", "Ann Lee"), [None, "Ann Lee", None, "Ann Lee"]),
        (moodle("Ramp;D 1_14"), BLANK_GROUPS.replace("Team Red", "R&D:_1"), ["Ramp;D 1", None, "Ramp;D 1", None]),
        (moodle("Team Red-Cy Fox_13", "Team Blue-Participant_12"), BLANK_GROUPS, [None, "Team Blue-Participant", "Team Red-Cy Fox", None]),
        (moodle("Ann Lee_11", "Cy Fox_13"), BLANK_GROUPS.replace("Team Blue", "Ann Lee"), ["Ann Lee", None, "Cy Fox", None]),
        (moodle("Rot_2"), "ID,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ok,Rot,,9\nTeilnehmer/in2,Ok,Blau,,9\nTeilnehmer/in3,Ok,Blau,,9\nTeilnehmer/in4,Ok,Rot,,9", ["Rot", None, None, "Rot"]),
        (moodle("Teilnehmerin_2"), "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in1,Ok,,9\nTeilnehmer/in2,Ok,,9", [None, "Teilnehmerin"]),
        (moodle("Red_1"), "name,group\nAnn Lee,Blue\nBob Ray,Red", [None, "Red"]),
        (moodle("Participant_12"), MOODLE, [None, "Participant"]),
        (moodle("LEE Ánn Marie_11"), MOODLE, ["LEE Ánn Marie", None]),
        (moodle("Ann Lee_2"), "login,name,year,mark\nuser1,Ann Lee,2026,\nuser2,Bob Ray,2026,", ["Ann Lee", None]),
        (moodle("Ann Lee_1002"), PLAIN, ["Ann Lee", None]),
        ({"a/Ann Lee_11_assignsubmission_file/sum.py": "", "b/Bob Ray_22_assignsubmission_file/echo.py": ""}, MOODLE, ["Ann Lee", "Bob Ray"]),
        (canvas("leeann_7", "raybob_12", "foxcy_103"), CANVAS, ["leeann", "raybob", "foxcy"]),
        (canvas("leeann_7"), CANVAS.replace("Ann", "Ann Marie").replace(",7,", ",7.0,"), ["leeann", None, None]),
        (blackboard("Bob J. Ray", "bray"), BLACKBOARD, [None, "Bob J. Ray"]),
        ({"Lab_bray_attempt_2026-03-01-10-00-00_sum.py": ""}, BLACKBOARD, [None, "bray"]),
        (gradescope(("Ann Marie Lee", "01001")), PLAIN, ["Ann Marie Lee", None]),
    ],
)  # fmt: skip
def test_whose_rows_the_work_is_for(project, files, sheet, owners):
    enrolment, found = enrol(project, files, sheet)
    assert (found, enrolment.check_roster().unmatched) == (owners, ())


@pytest.mark.parametrize(
    ("files", "sheet", "words"),
    [
        (moodle("Team Red_12"), MOODLE, "Team Red: on the roster their id, 12, belongs to Bob Ray"),
        (moodle("Team Red_12"), MOODLE.replace("Bob Ray", "Participant 12"), "no name to confirm"),
        (moodle("Team Green_12"), BLANK_GROUPS, "belongs to Bob Ray"),
        (moodle("Default group", "Ann Lee_11"), MOODLE, "Ann Lee: it is a group"),
        (moodle("A B_1"), "name,group\nAnn Lee,A B\nBob Ray,A_B", "the group A B or A_B"),
        ({f"{id}/Team Red_{id}_assignsubmission_file/{file}": "" for id, file in ((1, "sum.py"), (2, "echo.py"))}, BLANK_GROUPS, "more than one group"),
        (moodle("Ann Lee_12", "Bob Ray_11"), MOODLE, "Ann Lee: on the roster their id, 12, belongs to Bob Ray"),
        (moodle("Ann Lee_21", "Bob Ray_22"), MOODLE, "no row has their id, 21: check that the roster"),
        (moodle("Ann Ray_11"), MOODLE, "belongs to Ann Lee"),
        (moodle("Ann Lee_12"), MOODLE.replace("Bob Ray", "Ann Bo Lee"), "belongs to Ann Bo Lee"),
        (moodle("Ann Lee_11", "Cy Fox_12"), MOODLE.replace("Bob Ray", "Ann Lee"), "others' ids are wrong"),
        ({"a/Ann Lee_11_assignsubmission_file/sum.py": "", "b/Ann Lee_22_assignsubmission_file/echo.py": ""}, MOODLE.replace("Bob Ray", "Ann Lee"), "only that joins"),
        (canvas("raybob_7", "leeanna_103"), CANVAS, "raybob: on the roster their id, 7, belongs to Lee, Ann"),
        (canvas("raybob_1001"), PLAIN, "belongs to Ann Lee"),
        (blackboard("Bob Ray", "alee"), BLACKBOARD, "belongs to Lee Ann"),
        (blackboard("Ann Lee", "bray"), PLAIN, "belongs to Bob Ray"),
        (gradescope(("Ann Lee", "1002"), ("Bob Ray", "7")), PLAIN, "Bob Ray: no row has their id, 7"),
        ({"bob.ray/sum.py": ""}, PLAIN, "belongs to Ann Lee"),
    ],
)  # fmt: skip
def test_a_doubtful_mark_is_withheld_with_the_reason(project, files, sheet, words):
    enrolment, owners = enrol(project, files, sheet)
    unmatched = enrolment.check_roster().unmatched
    assert (any(owners), len(unmatched)) == (False, len(enrolment.people))
    assert words in "\n".join(unmatched)


@pytest.mark.parametrize("who", ["Ann Lee", "12"])
def test_an_override_that_fits_a_group_and_a_person_is_refused(project, who):
    enrolment, _ = enrol(
        project, moodle("Ann Lee_12"), BLANK_GROUPS.replace("Team Blue", "Ann Lee")
    )
    with pytest.raises(UsageError, match="any of several people"):
        enrolment.assign_overrides([Override(who, {"sum": 1}, "", Place("rules.yaml"))], ["sum"])


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("Søren O’Sample", "osample, soren", True),
        ("Ann M. Lee", "Lee, Ann Marie", True),
        ("leeannmarie", "Lee, Ann", True),
        ("müstermanncy", "Cy Müster-Mann", True),
        ("Ann B. Lee", "Ann Marie Lee", False),
        ("Anna Lee", "Ann Lee", False),
        ("leeanna", "Lee, Ann", False),
        ("Lee", "Ann Lee", False),
        ("Student 1", "Student 12", False),
        ("王 明", "王 明华", False),
        ("", "Ann Lee", False),
    ],
)
def test_which_names_agree(first, second, agree):
    assert (names_agree(first, second), names_agree(second, first)) == (agree, agree)
