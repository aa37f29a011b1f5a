"""Each learning system's download gives its people, their times, and all of their work."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

from judge.grade.intake.attempts import order_by_name
from judge.grade.intake.sorting import Intake
from judge.grade.systems.brightspace import Brightspace
from judge.grade.unpacking import gathering
from judge.languages.programs import Programs
from judge.store import Store
from support import needs
from support.classes import (
    ANN,
    BO,
    CY,
    DI,
    ECHO,
    STUDENTS,
    SYSTEMS,
    Upload,
    add_problems,
    as_moodle,
    notebook,
    tarred,
    write_class,
)
from support.project import PRODUCT, SUM, zipped

ODD_UPLOADS = [
    Upload(ANN, "sum.zip", zipped({"sum.py": SUM, "echo.py": ECHO, "sum.exe": "MZ"})),
    Upload(BO, "sum_old.py", SUM),
    Upload(BO, "work.tar.gz", tarred({"sum.py": PRODUCT, "sum/echo_v2.py": ECHO})),
    Upload(CY, "sum.py", PRODUCT, day=2),
    Upload(CY, "Sum (1).ipynb", notebook("%time\n!pip install nothing", SUM), day=3),
    Upload(DI, "essay.pdf", "%PDF"),
]


def take_in(top="class", only=""):
    programs = Programs(Store(Path(".judge")), needs.languages())
    items = gathering.gather(Path(top), Path("scratch"))
    return items, Intake(items, programs, ["sum", "echo", "knight", "maxsub"], only=only, top=top)


def plan(project, files, only=""):
    project.write({f"class/{name}": text for name, text in files.items()})
    taken = take_in(only=only)[1]
    return sorted(f"{one.solution.contestant}: {one.problem}" for one in taken.attempts), taken


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_class_with_oddities_gets_its_clean_twins_marks(project, system):
    add_problems(project)
    write_class(project, system, ODD_UPLOADS)
    write_class(project, system, folder="clean")
    clean = project.judge("grade", "clean", "--count", "last", "--json", "-")
    odd = project.grade("--count", "last")
    assert odd.json["systems"] == [system]
    assert f"Read as a download from {system}" in odd.err
    rows = [
        [
            (row["contestant"], row["marks"], bool(row["needs_a_look"]))
            for row in ran.json["standings"]
        ]
        for ran in (odd, clean)
    ]
    assert rows[0] == rows[1]
    assert [(sum(marks.values()), look) for _, marks, look in rows[0]] == [
        (200, False),
        (100, False),
        (100, False),
        (0, True),
    ]
    assert (odd.code, odd.json["notes"]) == (0, [])


@pytest.mark.parametrize(
    ("system", "name", "id", "time", "is_late"),
    [
        ("Moodle", CY.name, "103", None, False),
        ("Canvas", "müstermanncy", "103", None, True),
        ("Blackboard", CY.name, "cy-mm", "2025-10-03T10:00:00", False),
        ("Brightspace", CY.name, "103", "2025-10-03T10:00:00", False),
        ("Gradescope", CY.name, "103", "2025-10-03T10:00:00+00:00", False),
        ("GitHub Classroom", "cy-mm", "cy-mm", None, False),
    ],
)
def test_a_person_has_an_id_and_an_attempt_its_time(project, system, name, id, time, is_late):
    write_class(project, system)
    taken = take_in()[1]
    (sent,) = (one.solution for one in taken.attempts if one.solution.contestant == name)
    assert taken.people[name].identities[0].id == id
    assert (sent.sent_at and sent.sent_at.isoformat(), sent.is_late) == (time, is_late)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            ["anon_aB3xZ_9001_sum.py", "LATE_anon_aB3xZ_9002_echo.py", "anon_12345_9003_sum.py"],
            ["anon_12345: sum", "anon_aB3xZ: echo", "anon_aB3xZ: sum"],
        ),
        (
            [
                f"Sum and Echo_{who}_attempt_2025-10-01-10-00-00_sum.py"
                for who in ("a_x", "b_x", "c")
            ],
            ["a_x: sum", "b_x: sum", "c: sum"],
        ),
        (["Echo_ax_poging_2025-10-01-10-00-00_main.py"], ["ax: echo"]),
        (["1-2 - Ann - B - Oct 1, 2025 915 AM - sum.py"], ["Ann - B: sum"]),
        (["echo-submissions/echo-ann-x/main.py"], ["ann-x: echo"]),
        (["ann/sum/echo.py", "bo/sum/echo_v2.py"], ["ann: echo", "bo: echo"]),
        (["sum/ann/echo.py", "sum/bo/main.py"], ["ann: echo", "bo: sum"]),
        (["ann/MaxSubV2.py", "bo/max_sub.py"], ["ann: maxsub", "bo: maxsub"]),
        (["ann_knight_sum.py", "bo_sum.py"], ["ann_knight: sum", "bo: sum"]),
        (
            ["ann knight/sum.py", "ann knight/knight.py", "bo_knight/knight.py", "cy/sum.py"],
            ["ann knight: knight", "ann knight: sum", "bo_knight: knight", "cy: sum"],
        ),
        (["ann_sum/sum.py", "ann_echo/echo.py"], ["ann: echo", "ann: sum"]),
        (["Bo Knight_2_assignsubmission_file/sum.py"], ["Bo Knight: sum"]),
    ],
)
def test_whose_work_it_is_and_for_what(project, files, expected):
    assert plan(project, dict.fromkeys(files, SUM))[0] == expected


def test_a_helper_that_is_named_like_another_problem_stays_in_its_program(project):
    files = {"Main.java": "void main() { new Echo(); }", "Echo.java": "class Echo {}"}
    paths = {f"{who}/sum/{name}": text for who in ("ann", "bo") for name, text in files.items()}
    assert plan(project, paths)[0] == ["ann: sum", "bo: sum"]


def test_several_downloads_in_one_folder(project):
    first = as_moodle(
        [Upload(ANN, "main.py", SUM), Upload(ANN, "echo.py", ECHO), Upload(BO, "a.py", SUM)]
    )
    second = as_moodle([Upload(ANN._replace(number=201), "main.py", ECHO)])
    sent, taken = plan(project, {"CS-Sum-41.zip": zipped(first), "CS-Echo-42.zip": zipped(second)})
    assert sent == ["Ann Example: echo", "Ann Example: echo", "Ann Example: sum", "Bo Sum: sum"]
    assert taken.notes == ["taken for one person: Ann Example (201), Ann Example (101)"]


@pytest.mark.parametrize(
    ("files", "note"),
    [
        (["submission_1/sum.py", "submission_2/sum.py"], "unsure: these may not be people's names"),
        (["ann/sum.py", "ann_v2/sum.py"], "may be one: ann, ann_v2"),
        (["Ann_1_assignsubmission_file/sum.py", "bo/sum.py"], "unsure: not named by Moodle"),
        (
            ["9a/ann/sum.py", "9a/bo/sum.py", "9b/ann/echo.py", "9b/cy/echo.py"],
            "ann (9a), ann (9b)",
        ),
        (["1-2 - Ann - 10 mei 2025 915/sum.py"], "cannot be read"),
    ],
)
def test_a_guess_is_noted(project, files, note):
    assert note in "\n".join(plan(project, dict.fromkeys(files, SUM))[1].notes)


def test_an_attempt_is_built_from_the_helpers_that_came_with_it(project):
    uploads = [
        Upload(ANN, name, f"# {day}\n{text}", day)
        for day in (1, 2)
        for name, text in (("sum.py", "import util"), ("util.py", ""))
    ]
    write_class(project, "Brightspace", uploads)
    helpers = [part for part in SYSTEMS["Brightspace"](uploads) if part.endswith("util.py")]
    assert [part for one in take_in()[1].attempts for part in one.parts] == helpers


def test_a_students_own_metadata_renames_nobody(project):
    forged = "submission_102:\n  :submitters:\n  - :name: Forged"
    uploads = [Upload(ANN, "submission_metadata.yml", forged), Upload(BO, "sum.py", SUM)]
    write_class(project, "Gradescope", [*uploads, Upload(ANN, "submission_102/sum.py", SUM)])
    assert take_in()[1].contestants == [ANN.name, BO.name]


def test_names_put_versions_in_order():
    names = ["a_old.py", "a.py", "a (1).py", "a (10).py", "a_v2.py", "a_v10.py", "aFinal.py"]
    keys = [order_by_name(name) for name in names]
    assert keys == sorted(keys) and all(keys.count(key) == 1 for key in keys)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Oct 10, 2025 1222 AM", "2025-10-10 00:22:00"),
        ("October 9, 2025 915 PM", "2025-10-09 21:15:00"),
        ("Friday, 10 October 2025, 12:05 PM", "2025-10-10 12:05:00"),
        ("2025-10-10 2115", "2025-10-10 21:15:00"),
        ("10/11/2025 9:15", "None"),
        ("Feb 30, 2025 915 AM", "None"),
    ],
)
def test_written_times(text, time):
    system = Brightspace([], "")
    assert str(system.match(f"1-2 - Ann Lee - {text}").time) == time
    assert len(system.notes) == (time == "None")


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_a_tar_archive_opens_and_nothing_leaves_it(project, mode):
    name = "ann.tar" + mode.removeprefix("w").replace(":", ".")
    files = {name: tarred({"../../../sum.py": SUM}, mode), "bo/sum.py": SUM}
    assert plan(project, files)[0] == ["ann: sum", "bo: sum"]
    assert not list(project.folder.parent.glob("*.py")) + list(project.folder.glob("*.py"))


def test_archives_and_notebooks_that_cannot_be_opened_are_listed(project, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_INNER_BYTES", 1 << 20)
    files = {
        "ann/big.tgz": (tarred({"sum.py": bytes(2 << 20)}), "limit of 1 MiB"),
        "ann/cut.tar.gz": (tarred({"sum.py": SUM})[:40], "cannot unpack"),
        "bo/sum.ipynb": ("{", "not a notebook"),
        "bo/echo.ipynb": (notebook(), "no code"),
        "bo/big.ipynb": (notebook(" " * (2 << 20)), "limit of 1 MiB"),
    }
    taken = plan(project, {name: content for name, (content, _) in files.items()})[1]
    assert {
        one.path: files[one.path][1] in one.reason for one in taken.not_graded
    } == dict.fromkeys(files, True)


def test_every_file_is_graded_or_listed_under_one_person_or_none(project):
    contents = {
        **dict.fromkeys(("sum.py", "echo (1).py", "final.py", "main.py", "sum_old.py"), SUM),
        **dict.fromkeys(
            ("essay.pdf", "a.exe", "notes.txt", "work.rar", "util.h", "broken.zip"), "?"
        ),
        "knight.py": "import util",
        "util.py": "",
        "Sum.ipynb": notebook(SUM),
        "work.zip": zipped({"sum/main.c": "int main() {}", "sum/more.c": "", ".DS_Store": ""}),
        "echo.tgz": tarred({"a.py": ECHO, "README": ""}),
    }
    layouts = [
        *SYSTEMS.values(),
        lambda uploads: {f"{one.student.name}/{one.file}": one.content for one in uploads},
        lambda uploads: {f"{one.student.login}_{one.file}": one.content for one in uploads},
    ]
    rng = random.Random(1)
    for _ in range(80):
        files = {"list.pdf": ""}
        for number, layout in enumerate(rng.sample(layouts, rng.choice([1, 1, 2]))):
            uploads = [
                Upload(rng.choice(STUDENTS), name, contents[name], rng.randint(1, 2))
                for name in rng.choices(list(contents), k=rng.randint(1, 12))
            ]
            folder = rng.choice(["", f"download {number}/"])
            files |= {folder + name: content for name, content in layout(uploads).items()}
        project.write({f"class/{name}": content for name, content in files.items()})
        items, taken = take_in(only=rng.choice(["", "sum"]))
        graded = {
            (path, one.solution.contestant)
            for one in taken.attempts
            for path in (one.solution.path, *one.parts)
        }
        listed = [(one.path, one.contestant) for one in taken.not_graded if one.reason]
        assert Counter(path for path, _ in [*graded, *listed]) == Counter(
            item.shown for item in items
        )
        assert {who for _, who in [*graded, *listed]} - {None} == set(taken.contestants)
        for folder in ("class", "scratch"):
            shutil.rmtree(folder, ignore_errors=True)


def test_a_folders_name_in_two_downloads_has_a_time_in_each(project):
    for day in (1, 5):
        files = SYSTEMS["Gradescope"]([Upload(ANN, "sum.py", f"{SUM}# {day}", day)])
        project.write({f"class/week{day}/{name}": text for name, text in files.items()})
    assert sorted(one.solution.sent_at.day for one in take_in()[1].attempts) == [1, 5]
