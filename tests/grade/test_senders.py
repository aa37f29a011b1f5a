"""Names that may be a person's, a problem's or a learning system's."""

import pytest

from support.classes import ECHO, add_problems, take_in_names
from support.project import SUM, zipped

PROBLEMS = ("sum", "echo", "task-1", "task-2", "task-12")


def list_sent(paths, **options):
    taken = take_in_names(dict.fromkeys(paths, ""), PROBLEMS, **options)
    return sorted(f"{one.solution.contestant}: {one.problem}" for one in taken.attempts)


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        ("task-1.py", "task-1"),
        ("Task-2.py", "task-2"),
        ("task-1-2.py", "task-1"),
        ("task-12.py", "task-12"),
        ("my task-2.py", "task-2"),
        ("task2-1.py", "task-2"),
        ("sum-1.py", "sum"),
        ("ex-1.py", "echo"),
        ("ex-1-1.py", "echo"),
    ],
)
def test_a_number_is_canvass_unless_it_tells_the_problem(project, file, problem):
    sent = list_sent([f"leeann_101_9001_{file}"], patterns={"echo": ["ex-1.py"]})
    assert sent == [f"leeann: {problem}"]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["leeann_7_45_sum.py", "raybob_LATE_12_6_sum.py"], ["leeann: sum", "raybob: sum"]),
        (["leeann_7_45_sum.py", "leeann_7_46_echo.py"], ["leeann: echo", "leeann: sum"]),
        (["ann/ex_1_2_sum.py", "bo/sum.py"], ["ann: sum", "bo: sum"]),
        (["ann/ex_1_2_sum.py", "bo/ex_1_3_sum.py"], ["ann: sum", "bo: sum"]),
        (["ann_1_1_sum.py", "bo_1_2_sum.py"], ["ann_1_1: sum", "bo_1_2: sum"]),
        (["lab_1_1001_sum.py", "lab_1_1002_sum.py"], ["lab_1_1001: sum", "lab_1_1002: sum"]),
    ],
)
def test_short_ids_are_canvass_only_in_a_download(project, paths, expected):
    assert list_sent(paths) == expected


def test_moodles_default_group_is_recognised(project):
    folders = ("Default group_assignsubmission_file", "Team Red_12_assignsubmission_file")
    taken = take_in_names({f"{folder}/sum.py": "" for folder in folders})
    assert (taken.contestants, taken.notes) == (["Default group", "Team Red"], [])


@pytest.mark.parametrize(
    ("paths", "only", "expected"),
    [
        (["sum/main.py", "echo/echo.py", "notes.pdf", "docs/a.png"], "", ["Cy: echo", "Cy: sum"]),
        (["sum.py", "sum_v2 (1).py", "report.pdf"], "sum", ["Cy: sum", "Cy: sum"]),
        (["sum.py", "echo.py", "sum_brute.py"], "", ["Cy: echo", "Cy: sum", "Cy: sum"]),
        (["sum_of_two.py", "echo.py", "scratch.py"], "", ["Cy: echo", "Cy: sum"]),
        (["sum.py", "echo.py", "ann_sum.py", "bo_sum.py"], "", ["ann: sum", "bo: sum", "echo: echo", "sum: sum"]),
        (["task-1.py", "src/task-2.py"], "", ["Cy: task-1", "Cy: task-2"]),
        (["ann/sum.py", "ann/echo.py", "ann/a.pdf", "ann/b.pdf", "ann/c.pdf"], "", ["ann: echo", "ann: sum"]),
        (["sum.py", "ann.py"], "sum", ["ann: sum", "sum: sum"]),
        (["sum/1001.py", "echo/1002.py"], "", ["1001: sum", "1002: echo"]),
        (["sum.py", "echo.py", "ann/sum.py"], "", ["ann: sum", "echo: echo", "sum: sum"]),
    ],
)  # fmt: skip
def test_a_folder_that_names_nobody_is_one_persons(project, paths, only, expected):
    assert list_sent(paths, only=only, top="Cy") == expected


def test_a_class_for_one_problem_stays_a_class_beside_a_file_with_no_name(project):
    sent = list_sent(["ann.py", "bo.py", "main.py"], top="sum homework")
    assert sent == ["ann: sum", "bo: sum", "main: sum"]


def test_one_students_zip_is_one_row(project):
    add_problems(project)
    project.write({"Ann Lee.zip": zipped({"sum.py": SUM, "echo.py": ECHO})})
    assert project.judge("grade", "Ann Lee.zip", "--json", "-").totals == {"Ann Lee": 200}
