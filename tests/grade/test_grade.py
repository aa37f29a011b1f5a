import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from judge.errors import JudgeError
from judge.reports.screen import count_columns
from judge.sandbox import levels
from support import needs
from support.project import PRODUCT, SUM, zipped

IN_C = '// Складывает два числа и печатает их сумму\n#include <stdio.h>\nint main() {\nint a, b; scanf("%d%d", &a, &b); printf("%d", a + b + (int)sizeof "да" - 5);\n}\n'


def graded(project, files, *args):
    project.write({f"class/{name}": text for name, text in files.items()})
    return project.judge("grade", "class", *args)


def rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_class_with_every_oddity_gives_the_csv_of_its_clean_twin(project):
    needs.language("cpp")
    project.problem()
    right = [
        "Иванов Пётр",
        "SIDOROV",
        'o\'brien "x"',
        "kim",
        "-dash",
        "桃太郎",
        "zipper",
        "parts",
        "again",
        "Lee (1)",
    ]
    clean = {f"{name}/sum.py": SUM for name in right} | {
        "Lee (2)/sum.py": PRODUCT,
        "paper/sum.pdf": "%PDF",
    }
    odd = {
        "Иванов Пётр_7_assignsubmission_file_/решение.cpp": IN_C.replace("\n", "\r\n").encode(
            "cp1251"
        ),
        "SIDOROV_8_assignsubmission_file/MAIN.CPP": IN_C.encode("utf-16"),
        "o'brien \"x\"_9_assignsubmission_file_o'brien.final.v2.c": IN_C.replace(
            "\n", "\r"
        ).encode(),
        "kim/kim.py.txt": SUM.encode("utf-8-sig"),
        "-dash/-o.py.py": SUM,
        "桃太郎/.idea/x.py": PRODUCT,
        "桃太郎/和.py": SUM,
        "zipper.zip": zipped({"hw/inner.zip": zipped({"a.py": SUM}), "__MACOSX/._a.py": "\0"}),
        "parts/src/main.cpp": '#include "add.cpp"\n#include "io.h"\nint main() { int a = get(); put(add(a, get())); }',
        "parts/src/add.cpp": "int add(int a, int b) { return a + b; }",
        "parts/include/io.h": "int get(); void put(int);",
        "parts/src/io.cpp": '#include <cstdio>\nint get() { int a; scanf("%d", &a); return a; }\nvoid put(int a) { printf("%d", a); }',
        "again_111_222_sum.py": PRODUCT,
        "again_LATE_111_223_sum-1.py": SUM,
        "Lee_1_assignsubmission_file_/sum.py": SUM,
        "Lee_2_assignsubmission_file_/sum.py": PRODUCT,
        "paper_3_assignsubmission_file_/sum.pdf": "%PDF",
        ".DS_Store": "",
    }
    project.write({"odd.zip": zipped({f"Class 9b/{name}": data for name, data in odd.items()})})
    assert graded(project, clean, "--csv", "clean.csv").code == 0
    assert project.judge("grade", "odd.zip", "--csv", "odd.csv").code == 0
    text = Path("odd.csv").read_bytes().decode()
    assert text == Path("clean.csv").read_bytes().decode()
    assert text.startswith("\ufeffcontestant,sum,total\r\n")
    assert [row[1:] for row in rows(text)[1:]] == [["100", "100"]] * 10 + [["0", "0"]] * 2


def test_ties_share_a_rank_and_wide_names_line_up(project):
    project.problem()
    ran = graded(project, {"桃太郎.py": SUM, "ann.py": SUM, "bo\x1b[2J.py": PRODUCT})
    table = ran.out.splitlines()[:4]
    assert [line.split()[:2] for line in table[1:]] == [
        ["1", "ann"],
        ["1", "桃太郎"],
        ["3", r"bo\x1b[2J"],
    ]
    assert len(set(map(count_columns, table))) == 1


@pytest.mark.parametrize(("rule", "counted"), [("best", "v2.py"), ("last", "v10.py")])
def test_the_report_says_which_attempt_counted(project, rule, counted):
    project.problem()
    files = {"ann/v1.py": SUM, "ann/v2.py": SUM, "ann/v10.py": PRODUCT, "bo/a.py": SUM}
    ran = graded(project, files, "--count", rule, "--json", "-")
    assert [each["name"] for each in ran.json["submissions"] if each["contestant"] == "ann"] == [
        counted
    ]
    assert len(ran.json["other_attempts"]) == 2
    assert f"ann, sum: ann/{counted}" in ran.err


def test_a_late_submission_costs_only_its_own_tests_and_a_copy_nothing(project):
    project.problem()
    graded(project, {"ann.py": SUM})
    ran = graded(project, {"copy.py": SUM.replace("\n", "\r\n"), "late.py": PRODUCT}, "--json", "-")
    assert ran.rerun == {"late.py"}


def test_a_judge_error_is_no_zero_and_stops_nobody(project):
    checker = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n return 1 // (out.int() - 2) is not None"
    project.problem("checker: checker.py", files={"checker.py": checker})
    ran = graded(project, {"ann.py": SUM, "bo.py": PRODUCT}, "--csv", "-")
    assert (ran.code, rows(ran.out)[1:]) == (3, [["ann", "100", "100"], ["bo", "JE", "JE"]])
    assert "ZeroDivisionError" in ran.err


def test_names_stay_text_in_every_file(project):
    project.problem()
    names = [
        "=1+1",
        "@SUM(A1)",
        "a;=2",
        "<b>&\x01",
        "CON",
        "nul.a",
        "NUL.a",
        "Kim",
        "kim",
        "x" * 240,
    ]
    files = {f"{name}/sum.py": "print('\\x1b[2J')" for name in names}
    ran = graded(project, files, "--csv", "-", "--junit", "r.xml", "--feedback", "notes")
    assert {"'=1+1", "'@SUM(A1)", "a;'=2"} <= {row[0] for row in rows(ran.out)}
    assert len(ElementTree.parse("r.xml").findall(".//failure")) == len(names)
    written = {path.name.casefold() for path in Path("notes").iterdir()}
    assert len(written) == len(names)
    assert not any(name.startswith(("con.", "nul.")) for name in written)


def test_feedback_shows_samples_only_unless_asked(project):
    samples = {
        "samples/1.in": "2 2\n",
        "samples/1.ans": "4\n",
        "data/2.in": "7001 1\n",
        "data/2.ans": "7002\n",
    }
    project.problem("tests: [samples/*.in, data/2.in]", files=samples)
    echoes = "import sys\ntext = input(); print(text, file=sys.stderr); print(4)"
    files = {"ann.py": echoes, "bo.py": "print(987)", "cy.py": "def", "di.pdf": ""}
    graded(project, files, "--feedback", "notes")
    notes = {path.stem: path.read_text() for path in Path("notes").iterdir()}
    assert "2 of 2, a secret one" in notes["ann"]
    assert not any("700" in text for text in notes.values())
    assert [name for name, text in notes.items() if "987" in text] == ["bo"]
    assert "SyntaxError" in notes["cy"]
    assert "di.pdf: not a source" in notes["di"]
    graded(project, {}, "--feedback", "notes", "--show-tests")
    assert "7001 1" in Path("notes/ann.txt").read_text()


def test_a_dry_run_judges_nothing(project):
    project.problem(files={"data/2.ans": b"\0"})
    ran = graded(project, {"ann/sum.py": SUM, "bo/essay.pdf": ""}, "--dry-run")
    assert [line.split() for line in ran.out.splitlines()[:2]] == [
        ["ann", "sum", "Python", "ann/sum.py"],
        ["bo", "nothing", "to", "grade"],
    ]
    assert "bo/essay.pdf: not a source" in ran.out


def test_without_isolation_grading_needs_consent(project, monkeypatch):
    def trial(sandbox, real=levels._run_trial):
        if sandbox.level != "none":
            raise JudgeError("not on this machine")
        real(sandbox)

    monkeypatch.setattr(levels, "_run_trial", trial)
    monkeypatch.setattr("support.project.choose_sandboxes", lambda: None)
    project.problem()
    refused = graded(project, {"ann.py": SUM})
    assert (refused.code, "--isolation none" in refused.err) == (2, True)
    assert graded(project, {}, "--isolation", "none").code == 0


def test_nearly_full_marks_are_never_shown_as_full(project):
    checker = "from checkers import checker\n@checker\ndef check(i, o, a): return o.float()"
    spec = "checker: check.py\ngroups: {g: {points: 100, tests: [data/1.in]}}"
    project.problem(spec, files={"check.py": checker})
    shares = {"ann": 0.58, "bob": 0.99999, "cy": 1, "di": 0.999999999999}
    files = {f"{name}/sum.py": f"print({share})" for name, share in shares.items()}
    ran = graded(project, files, "--csv", "-")
    assert rows(ran.out)[1:] == [
        ["cy", "100", "100"],
        ["di", "99.999999", "99.999999"],
        ["bob", "99.999", "99.999"],
        ["ann", "58", "58"],
    ]
    totals = [line.split()[-1] for line in ran.err.splitlines()[1:5]]
    assert totals == ["100", "99.99", "99.99", "58"]
