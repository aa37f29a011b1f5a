"""In random classes, every mark that a gradebook gets is that of the row's own person."""

import csv
import io
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

from judge.grade.roster.enrolment import ClassEnrolment
from judge.grade.roster.sheet import Roster
from support.classes import SYSTEMS, Student, Upload, take_in_names

pytestmark = pytest.mark.quick

FIRST_NAMES = ("Ann", "Anna", "Ann Marie", "Zoë", "Bo")
LAST_NAMES = ("Example", "O'Sample", "Müster-Mann")
IDS = range(1, 13)
"""There are so few that a group's or another assignment's is often someone's."""
PAIRS = (
    *((one, one) for one in ("Moodle", "Canvas", "Blackboard", "Brightspace")),
    *((one, "plain") for one in ("Moodle", "Canvas", "Blackboard", "Gradescope")),
    *(("groups", one) for one in ("Moodle", "Moodle with groups", "German with groups")),
    ("Moodle", "Moodle with groups"),
    ("Moodle", "Canvas"),
)


class Trial(NamedTuple):
    files: dict[str, str]
    senders: dict[str, list[int]]
    """By the path of each source, the people who sent it, as their places in the class."""
    rows: list[dict[str, str]]
    certain: set[int]
    """Those whose marks must not be withheld."""


def make_class(rng):
    numbers = rng.sample(IDS, rng.randint(4, 9))
    return [
        Student(one, rng.choice(FIRST_NAMES), rng.choice(LAST_NAMES), f"u{one}") for one in numbers
    ]


def make_row(sheet, student, group):
    number, first, last, login = student
    if sheet == "Canvas":
        return {"Student": f"{last}, {first}", "ID": number, "Sum (5)": ""}
    if sheet == "Blackboard":
        return {
            "Last Name": last,
            "First Name": first,
            "Username": login,
            "Sum [Total Pts: 100] |5": "",
        }
    if sheet == "Brightspace":
        return {
            "OrgDefinedId": f"#{number}",
            "Last Name": last,
            "First Name": first,
            "Sum Points Grade <MaxPoints:100>": "",
            "End": "#",
        }
    if sheet == "plain":
        return {"name": student.name, "student id": number, "login": login}
    if sheet == "German with groups":
        return {
            "ID": f"Teilnehmer/in{number}",
            "Vollständiger Name": student.name,
            "Gruppe": group,
            "Bewertung": "",
            "Bestwertung": "100",
        }
    row = {
        "Identifier": f"Participant {number}",
        "Full name": student.name,
        "Grade": "",
        "Maximum Grade": "100",
    }
    return row | {"Group": group} if sheet == "Moodle with groups" else row


def renumber(rng, students):
    """Gives each the ids of someone with another name, where there is one, or else new ones."""
    free, renumbered = list(students), []
    for place, student in enumerate(students):
        others = [one for one in free if one.name != student.name]
        number = 100 + place
        if others:
            free.remove(other := rng.choice(others))
            number = other.number
        renumbered.append(student._replace(number=number, login=f"u{number}"))
    return renumbered


def make_trial(rng, download, sheet):
    students = make_class(rng)
    names = ["Team Red", "Team Blue", "Default group"]
    if sheet == "Moodle with groups":
        names.append(students[0].name)
    groups = [rng.choice(names) for _ in students]
    files, senders = {}, {}
    if download == "groups":
        for group, id in zip(dict.fromkeys(groups), rng.sample(IDS, 4), strict=False):
            folder = group if group == "Default group" else f"{group}_{id}"
            path = f"{folder}_assignsubmission_file/sum.py"
            files[path] = ""
            senders[path] = [place for place, own in enumerate(groups) if own == group]
    else:
        places = [place for place in range(len(students)) if place < 3 or rng.random() < 0.7]
        files = SYSTEMS[download]([Upload(students[one], "sum.py", "") for one in places])
        sources = [path for path in files if path.endswith("sum.py")]
        senders = {path: [place] for path, place in zip(sources, places, strict=True)}
    is_another_assignments = rng.random() < 0.4
    listed = renumber(rng, students) if is_another_assignments else students
    rows = [make_row(sheet, *pair) for pair in zip(listed, groups, strict=True)]
    certain = {place for own in senders.values() for place in own}
    if download == "groups":
        certain = certain if "groups" in sheet else set()
    elif is_another_assignments:
        certain = set()
    elif download == "Brightspace" or (download, sheet) == ("Moodle", "Canvas"):
        uses = Counter(student.name for student in students)
        certain = {place for place in certain if uses[students[place].name] == 1}
    return Trial(files, senders, rows, certain)


def save_sheet(rng, rows):
    """A last column, which judge has no use for, tells the test whose each row is."""
    headings = list(rows[0])
    if "Gruppe" not in headings and rng.random() < 0.5:
        rng.shuffle(headings)
    lines = [[*(row[one] for one in headings), f"@{place}"] for place, row in enumerate(rows)]
    rng.shuffle(lines)
    if "Sum (5)" in headings:
        lines.insert(
            0, [{"Student": "Points Possible", "Sum (5)": "100"}.get(one, "") for one in headings]
        )
    titles = [["Marks, week 1"], ["Name", "Lab 1"], []][: rng.randint(0, 3)]
    totals = [["Total", *["300"] * (len(headings) - 1)]] * rng.randint(0, 1)
    separator, text = rng.choice(",;\t"), io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*titles, [*headings, "Seat"], *lines, *totals])
    Path("roster.csv").write_text(text.getvalue(), newline="")
    return separator, headings


def fill_gradebook(rng, trial):
    """Returns the marks that were written, by person. A source's mark is its number from 1."""
    separator, headings = save_sheet(rng, trial.rows)
    roster, intake = Roster(Path("roster.csv")), take_in_names(trial.files)
    numbers = {path: number for number, path in enumerate(trial.senders, 1)}
    marks = {one.solution.contestant: numbers[one.solution.path] for one in intake.attempts}
    enrolment = ClassEnrolment(intake.people, roster)
    told = "\n".join(enrolment.check_roster().unmatched)
    assert all(f"{name}: " in told for name in marks.keys() - enrolment.owners.values())
    by_row = {row: marks[name] for row, name in enrolment.owners.items()}
    filled = roster.fill(roster.choose_column(None, []), by_row, 100).decode()
    blank = [number for number, one in enumerate(headings) if trial.rows[0][one] == ""]
    column, seat = blank[0] if blank else len(headings) + 1, len(headings)
    lines = [line + [""] * 9 for line in csv.reader(io.StringIO(filled), delimiter=separator)]
    return {
        int(line[seat][1:]): int(line[column])
        for line in lines
        if line[seat][:1] == "@" and line[column]
    }


@pytest.mark.parametrize(("download", "sheet"), PAIRS)
def test_no_mark_lands_on_the_row_of_someone_who_did_not_send_the_work(project, download, sheet):
    for seed in range(25):
        rng = random.Random(f"{download} {sheet} {seed}")
        trial = make_trial(rng, download, sheet)
        earned = {
            place: mark for mark, own in enumerate(trial.senders.values(), 1) for place in own
        }
        written = fill_gradebook(rng, trial)
        assert written.items() <= earned.items(), (seed, trial)
        assert written.keys() >= trial.certain, (seed, trial)
