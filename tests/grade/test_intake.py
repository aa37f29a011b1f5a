"""Who sent what for which problem, however the work arrives."""

import io
import os
import zipfile
from pathlib import Path

import pytest

from judge.grade.intake.sorting import Intake
from judge.grade.unpacking import gathering
from judge.languages.programs import Programs
from judge.store import Store
from support import needs
from support.project import zipped

MAIN = "int main() {}"
SELF_TEST = f"#ifdef TEST\n{MAIN}\n#endif"
JUNIT_TEST = "import org.junit.Test; class MoveTest {}"


def intake(project, files, only=""):
    if isinstance(files, list):
        files = dict.fromkeys(files, MAIN)
    project.write({f"class/{name}": content for name, content in files.items()})
    items = gathering.gather(Path("class"), Path("scratch"))
    programs = Programs(Store(Path(".judge")), needs.languages())
    return Intake(items, programs, ["knight", "cards", "two-sum"], only=only)


def sent(taken):
    return [f"{each.solution.contestant}: {each.problem}" for each in taken.attempts]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["ann/knight.cpp", "bo/Cards.CPP"], ["ann: knight", "bo: cards"]),
        (
            ["knight/ann.cpp", "CARDS/ANN.cpp", "cards/bo.cpp"],
            ["ann: cards", "ann: knight", "bo: cards"],
        ),
        (["knight/ann/main.cpp", "knight/bo.cpp"], ["ann: knight", "bo: knight"]),
        (
            ["2026/9b/ann/knight.cpp", "2026/9b/bo/knight.cpp", "list.pdf"],
            ["ann: knight", "bo: knight"],
        ),
        (["ann/knight.cpp"], ["ann: knight"]),
        (
            [
                "9a/Ann_1_assignsubmission_file_/knight.cpp",
                "9b/x/Bo_2_assignsubmission_file_/knight.cpp",
            ],
            ["Ann: knight", "Bo: knight"],
        ),
        (
            ["9a/ann/knight.cpp", "9a/bo/knight.cpp", "9b/ann/knight.cpp", "9b/cy/knight.cpp"],
            ["ann (9a): knight", "ann (9b): knight", "bo: knight", "cy: knight"],
        ),
        (
            ["hw1/ann/knight.cpp", "hw1/bo/knight.cpp", "hw2/ann/cards.cpp", "hw2/bo/cards.cpp"],
            ["ann: knight", "ann: cards", "bo: knight", "bo: cards"],
        ),
        (
            ["9a/knight/ann.cpp", "9a/knight/bo.cpp", "notes/readme.txt"],
            ["ann: knight", "bo: knight"],
        ),
        (
            ["ann/v1/knight.cpp", "ann/final/knight.cpp", "bo/knight.cpp"],
            ["ann: knight", "ann: knight", "bo: knight"],
        ),
        (
            ["knight/lee_101_501_a.cpp", "cards/lee_102_601_a.cpp"],
            ["lee (101): knight", "lee (102): cards"],
        ),
        (
            ["lee_late_101_501_knight.cpp", "pupil_2024_001_knight.cpp"],
            ["lee: knight", "pupil_2024_001: knight"],
        ),
        (
            ["lee_cards.cpp", "Lee_knight_v2.cpp", "Lee knight (1).cpp"],
            ["Lee: knight", "Lee: cards", "Lee: knight"],
        ),
        (["ann/knight/main.cpp"], ["ann: knight"]),
        (["ann/attempt 1/knight.cpp", "ann/attempt 2/knight.cpp"], ["ann: knight", "ann: knight"]),
        (
            ["ann/knight.cpp", "cy/knight/brute.cpp", "cy/knight/greedy.cpp"],
            ["ann: knight", "cy: knight", "cy: knight"],
        ),
        (
            ["ann/knight.cpp", "late/bo/knight.cpp", "late/cy/knight.cpp"],
            ["ann: knight", "bo: knight", "cy: knight"],
        ),
        (["ann/KNight.cpp", "bo/CarDs_v2.cpp"], ["ann: knight", "bo: cards"]),
        (["ann/work/knight_v2 (1).cpp", "bo/TwoSum.cpp"], ["ann: knight", "bo: two-sum"]),
        (["ann/my-knight.cpp", "ann/my-cards.cpp"], ["ann: cards", "ann: knight"]),
        (["Knight/cards.cpp", "Ann Knight/cards.cpp"], ["Ann Knight: cards", "Knight: cards"]),
        (["ann_knight.cpp", "two-sum - bo.cpp"], ["ann: knight", "bo: two-sum"]),
        (["Ann Lee_12_assignsubmission_file_/knight.cpp"], ["Ann Lee: knight"]),
        (["Анна Ли_12_assignsubmission_file/knight.cpp"], ["Анна Ли: knight"]),
        (
            [
                "Participant_1_assignsubmission_file_knight.cpp",
                "Participant_2_assignsubmission_file_knight.cpp",
            ],
            ["Participant (1): knight", "Participant (2): knight"],
        ),
        (
            [
                "knight/Ann_1_assignsubmission_file_/main.cpp",
                "cards/Ann_7_assignsubmission_file_/a.cpp",
            ],
            ["Ann: cards", "Ann: knight"],
        ),
        (
            ["leeann_LATE_12345_67890_knight-1.cpp", "leeann_54321_67891_knight.cpp"],
            ["leeann (12345): knight", "leeann (54321): knight"],
        ),
    ],
)
def test_layouts(project, files, expected):
    assert sent(intake(project, files)) == expected


@pytest.mark.parametrize("folder", ["", "class 9b/", "knight/"])
def test_a_flat_folder_names_people_by_their_files(project, folder):
    names = {
        "-rf.cpp": "-rf",
        "Ann Knight.cpp": "Ann Knight",
        "j.lee.cpp.cpp": "j.lee",
        "kim.cpp.txt": "kim",
        "o'brien.final.v2.cpp": "o'brien.final.v2",
        "paper.pdf": "paper",
        "SIDOROV.CPP": "SIDOROV",
        "Smith J.cpp": "Smith J",
        "Smith J.C.cpp": "Smith J.C",
        "Иванов Пе\u0308тр.cpp": "Иванов Пётр",
    }
    taken = intake(project, [folder + name for name in (*names, "README.md")], "knight")
    assert taken.contestants == list(names.values())
    assert len(taken.attempts) == len(names) - 1


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        (
            {"main.cpp": '#include "u.h"\n' + MAIN, "u.h": "int f();", "u.cpp": "int f() {}"},
            [["main.cpp", "u.cpp", "u.h"]],
        ),
        (
            {"main.cpp": "int f(); int main() { f(); }", "other.cpp": "int f() {}"},
            [["main.cpp", "other.cpp"]],
        ),
        ({"a.cpp": "int f() {}\n" + MAIN, "draft.cpp": "int f() {}"}, [["main.cpp"], ["main.cpp"]]),
        (
            {"run.py": "import util", "util.py": "", "old.py": ""},
            [["main.py"], ["run.py", "util.py"]],
        ),
        (
            {"src/Main.java": "void main() { new Board(); }", "src/Board.java": "class Board {}"},
            [["Board.java", "Main.java"]],
        ),
        (
            {"main.cpp": MAIN, "k.cpp": "int K; // for main()", "main_old.cpp": "?"},
            [["k.cpp", "main.cpp"], ["main.cpp"]],
        ),
        (
            {"Main.java": "void main() {}", "Kind.java": "enum Kind {}"},
            [["Kind.java", "Main.java"]],
        ),
        (
            {"a.py": "from pkg import (\n b)", "pkg/__init__.py": "", "pkg/b.py": ""},
            [["a.py", "pkg/__init__.py", "pkg/b.py"]],
        ),
        (
            {"first.py": "", "second.py": "import os  # from the first line"},
            [["main.py"], ["main.py"]],
        ),
        (
            {"main.py": "import util", "util.py": "if __name__ == '__main__': pass"},
            [["main.py", "util.py"]],
        ),
        (
            {"Main.java": "void main() { new Zed(); }", "Zed.java": "class Zed { void main() {} }"},
            [["Zed.java"], ["Main.java", "Zed.java"]],
        ),
        (
            {"A.java": "class A { void main() {} }", "B.java": "void main() { int[] A; }"},
            [["A.java"], ["B.java"]],
        ),
        (
            {"Main.java": "import java.util.*; void main() {}", "Util.java": "void main() {}"},
            [["Main.java"], ["Util.java"]],
        ),
        (
            {"Main.java": "void main() { MainMenu.show(); }", "MainMenu.java": "class MainMenu {}"},
            [["Main.java", "MainMenu.java"]],
        ),
        ({"Main.java": "void main() {}", "MoveTest.java": JUNIT_TEST}, [["Main.java"]]),
        (
            {"main.cpp": '#include "u.h"\n' + MAIN, "u.h": "", "u.cpp": SELF_TEST},
            [["main.cpp"], ["main.cpp", "u.cpp", "u.h"]],
        ),
        ({"a.cpp": MAIN, "b.cpp": SELF_TEST}, [["main.cpp"], ["main.cpp"]]),
        (
            {
                "App.cs": "class App { static void Main() { Board b; } }",
                "Board.cs": "class Board {}",
            },
            [["App.cs", "Board.cs"]],
        ),
        (
            {"Program.cs": "new Board();", "Board.cs": "class Board {}"},
            [["Board.cs", "Program.cs"]],
        ),
        (
            {"Program.cs": "class P { void Main() {} }", "obj/G.cs": "global using System;"},
            [["main.cs"], ["main.cs"]],
        ),
        ({"v1.go": " func main() {}", "v2.go": "func main() {}"}, [["main.go"], ["main.go"]]),
        (
            {"Main.java": "int Sum; void main() {}", "Sum.java": "class Sum { void main() {} }"},
            [["Main.java"], ["Sum.java"]],
        ),
        (
            {
                "Check.java": "void main() { Work.go(); }",
                "Work.java": "class Work { void main() {} }",
            },
            [["Check.java", "Work.java"], ["Work.java"]],
        ),
        ({"a.cpp": MAIN, "venv/lib/b.py": "", "cmake-build-debug/c.cpp": MAIN}, [["main.cpp"]]),
    ],
)
def test_files_make_programs(project, files, programs):
    taken = intake(
        project, {"bo/x.pdf": ""} | {f"ann/{name}": text for name, text in files.items()}, "knight"
    )
    assert [
        [name for name, _ in each.solution.program.files] for each in taken.attempts
    ] == programs


@pytest.mark.parametrize("people", [["ann"], ["ann", "bo"]])
@pytest.mark.parametrize(
    "files",
    [
        {"Main.java": "void main() { new Board(); }", "Board.java": "class Board { Move last; }",
         "Move.java": "class Move {}", "MoveTest.java": JUNIT_TEST},
        {"Game.java": "void main() { new Board(new Screen()); }",
         "model/Board.java": "class Board {}", "view/Screen.java": "class Screen {}"},
        {"game.py": "import board, moves", "board.py": "", "moves.py": ""},
        {"game.c": "int main() { draw(); jump(); }", "board.c": "void draw() {}",
         "moves.c": "void jump() {}"},
    ],
)  # fmt: skip
def test_a_programs_helpers_are_not_taken_for_people(project, people, files):
    paths = {f"{who}/knight/{name}": text for who in people for name, text in files.items()}
    taken = intake(project, paths)
    assert sent(taken) == [f"{who}: knight" for who in people]
    assert taken.notes == []


@pytest.mark.parametrize("name", ["Tree", "BST", "IO"])
def test_a_class_with_a_main_of_its_own_is_a_helper_in_any_letter_case(project, name):
    main = "public static void main(String[] x)"
    files = {
        "ann/knight/App.java": f"class App {{ {main} {{ new {name}(); }} }}",
        f"ann/knight/{name}.java": f"class {name} {{ {main} {{}} }}",
    }
    programs = [attempt.solution.program for attempt in intake(project, files).attempts]
    assert [len(one.files) for one in programs if one.entry == "App.java"] == [2]


def test_a_helper_may_be_the_file_that_names_the_problem(project):
    files = {"run.py": "import knight_lib", "knight_lib.py": ""}
    people = ["7a/ann", "7a/bo", "7b/cy", "7b/di"]
    paths = {f"{who}/{name}": text for who in people for name, text in files.items()}
    assert intake(project, paths).contestants == ["ann", "bo", "cy", "di"]


@pytest.mark.parametrize("source", [MAIN, "int sum(int a) {}"])
def test_a_word_in_anothers_program_makes_nobody_a_helper(project, source):
    files = {
        "9a/knight/ann.cpp": "int main() { int sum = max(1, 2); }",
        "9a/knight/max.cpp": source,
    }
    assert intake(project, files | {"9b/knight/cy.cpp": MAIN}).contestants[-2:] == ["ann", "max"]


def test_a_folder_that_may_hold_several_people_is_pointed_out(project):
    taken = intake(
        project, ["late/ann.cpp", "late/bo.cpp", "cy.cpp", "di.pdf", "statement.pdf"], "knight"
    )
    assert taken.contestants == ["cy", "di", "late"]
    assert "late is taken for one person, who sent ann, bo" in taken.notes[0]


def test_every_file_is_graded_or_listed_with_the_reason(project, tmp_path):
    (secret := tmp_path / "secret.cpp").write_text(MAIN)
    linking = io.BytesIO()
    with zipfile.ZipFile(linking, "w") as archive:
        link = zipfile.ZipInfo("knight.cpp")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(secret))
    os.makedirs("class/link")
    os.symlink(secret, "class/link/knight.cpp")
    os.mkfifo("class/link/cards.cpp")
    os.makedirs("class/absent")
    files = {
        "ann/knight.cpp": MAIN,
        "ann/.DS_Store": "",
        "ann/task3.cpp": MAIN,
        "ann/spare.h": "",
        "ann/cards.py": b"#" * (5 << 20),
        "bo/work.rar": "",
        "broken.zip": "no zip",
        "deep.zip": zipped(
            {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"knight.c": MAIN})})})}
        ),
        "huge.zip": zipped({"knight.cpp": bytes(257 << 20)}),
        "packed link.zip": linking.getvalue(),
        "escapes.zip": zipped({"../../../knight.cpp": MAIN}),
    }
    taken = intake(project, files)
    assert sent(taken) == ["ann: knight", "escapes: knight"]
    assert not Path("knight.cpp").exists()
    reasons = {
        "absent": "empty",
        "ann/.DS_Store": "left by",
        "ann/cards.py": "limit of 4 MiB",
        "ann/spare.h": "header",
        "ann/task3.cpp": "tells no problem",
        "bo/work.rar": "only zip and tar",
        "broken.zip": "cannot unpack",
        "deep.zip/a.zip/b.zip/c.zip": "limit of 3",
        "huge.zip": "limit of 256 MiB",
        "link/cards.cpp": "not a regular file",
        "link/knight.cpp": "not followed",
        "packed link.zip/knight.cpp": "not followed",
    }
    assert {
        each.path: reasons.get(each.path, "?") in each.reason for each in taken.not_graded
    } == dict.fromkeys(reasons, True)
    assert {"absent", "bo", "broken", "huge", "link"} <= set(taken.contestants)
