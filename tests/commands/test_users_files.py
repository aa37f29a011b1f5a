"""Every write is whole or absent, and only what judge wrote is replaced."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.files.destinations import require_replaceable, write_text
from judge.files.writing import write_file
from support.project import PRODUCT, SUM, zipped

REFUSAL = "it is not as judge wrote it"


def read_all(folder="."):
    paths = (path for path in Path(folder).rglob("*") if ".judge" not in path.parts)
    return {str(path): path.read_bytes() for path in paths if path.is_file()}


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(project):
    def pieces():
        yield "new" * 100_000
        raise KeyboardInterrupt

    project.write({"old.json": "old"})
    for name in ("old.json", "new.json"):
        with pytest.raises(KeyboardInterrupt):
            write_text(Path(name), pieces())
    assert read_all() == {"old.json": b"old"}


def test_a_write_keeps_links_and_permissions(project):
    project.write({"far/file": "old"})
    Path("far/file").chmod(0o640)
    Path("link").symlink_to("far/file")
    write_file(Path("link"), b"new")
    assert Path("link").is_symlink()
    assert Path("far/file").read_text() == "new"
    assert stat.S_IMODE(os.stat("far/file").st_mode) == 0o640


def test_pipes_and_open_descriptors_are_written_in_place(project):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe, open("log", "a") as log:
        print("earlier", file=log, flush=True)
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        for name in ("pipe", "link", "/dev/null"):
            require_replaceable(Path(name))
        write_text(Path("pipe"), ["report"])
        write_text(Path("link"), ["report\n"])
        print("later", file=log)
        assert pipe.read() == "report"
    assert Path("log").read_text() == "earlier\nreport\nlater\n"


@pytest.mark.parametrize(
    "name",
    [
        "t/9.out",
        "t/9.a",
        "t/9.ans",
        "t/10.in",
        "t/empty.out",
        "t/01",
        "t/output3.txt",
        "t/a.json",
        "roster.csv",
        "link",
    ],
)
def test_a_report_takes_the_place_of_nothing_made_by_hand(project, name):
    project.write({"t/9.in": "1\n", "t/9.out": "1\n", "t/01": "1\n", "t/a.json": '{"schema": 1}'})
    project.write(
        {"t/empty.in": "", "t/empty.out": "", "t/output3.txt": "", "roster.csv": "name,total\r\n"}
    )
    Path("link").symlink_to("t/01")
    before = read_all()
    with pytest.raises(UsageError):
        require_replaceable(Path(name))
    assert read_all() == before


@pytest.mark.parametrize(
    "command",
    [
        "run --json out.txt --junit out.xml --html out.html",
        "grade class --csv out.csv --feedback out.zip",
        "grade class --roster roster.csv --gradebook out.csv",
        "grade class --feedback .",
        "grade class --dry-run --json out.json",
        "stress sum sum.py --input given --json out.json",
        "statement --out out.html",
        "statement --out out.pdf",
        "handout --out out.zip",
        "export sum --out out.zip",
    ],
)
def test_a_command_replaces_its_own_files_and_no_others(project, command):
    project.problem("solutions: {sum.py: main}", files={"statement.md": "Add them."})
    project.write({"class/Ann/sum.py": SUM, "roster.csv": "name\nAnn\n", "given": "1 2\n"})
    arguments, inputs = command.split(), read_all()
    for _ in range(2):
        ran = project.judge(*arguments)
        assert ran.code == 0, ran.err
        shutil.rmtree(".judge")
    written = [name for name in read_all() if name not in inputs and not name.startswith(".")]
    assert written
    for name in written:
        own = Path(name).read_bytes()
        Path(name).write_bytes(zipped({"a": "mine"}) if name.endswith(".zip") else b"%PDF mine\n")
        before = read_all()
        ran = project.judge(*arguments)
        assert (ran.code, ran.out, REFUSAL in ran.err) == (2, "", True)
        assert read_all() == before
        Path(name).write_bytes(own)


def test_an_exported_package_is_not_replaced_by_its_own_handout(project):
    project.problem("solutions: {sum.py: main}")
    assert project.judge("export", "sum", "--out", "p.zip").code == 0
    ran = project.judge("handout", "p.zip", "--out", "./p.zip")
    assert (ran.code, "the problem itself" in ran.err) == (2, True)


def test_generate_replaces_only_the_tests_that_it_wrote(project):
    spec = "tests: [data/*.in, gen.py]\nsolutions: {sum.py: main}"
    project.problem(spec, files={"gen.py": "print(5, 5)"})
    assert project.judge("generate", "sum", "--out", "out").code == 0
    shutil.rmtree(".judge")
    project.write({"problems/sum/gen.py": "print(6, 6)"})
    assert project.judge("generate", "sum", "--out", "out").code == 0
    assert (Path("out/gen.in").read_text(), Path("out/gen.ans").read_text()) == ("6 6\n", "12\n")
    project.write(
        {"problems/sum/gen.py": "print(7, 7)", "out/data/2.ans": "", "mine/gen.in": "0 0"}
    )
    before = read_all()
    for folder in ("out", "mine"):
        ran = project.judge("generate", "sum", "--out", folder)
        assert (ran.code, REFUSAL in ran.err) == (2, True)
    assert read_all() == before


def test_a_generate_that_was_killed_leaves_no_test_with_the_wrong_answer(project):
    spec = "tests: [data/*.in, gen.py]\nsolutions: {sum.py: main}"
    project.problem(spec, files={"gen.py": "print(5, 5)"})
    assert project.judge("generate", "sum", "--out", "out").code == 0
    project.write({"problems/sum/gen.py": "print(6, 6)"})
    script = """if 1:
        import os, sys
        from judge.cli import command
        is_due = lambda event, args: event == "os.rename" and str(args[1]).endswith("gen.in")
        sys.addaudithook(lambda event, args: is_due(event, args) and os.kill(os.getpid(), 9))
        command()
    """
    killed = subprocess.run([sys.executable, "-c", script, "generate", "sum", "--out", "out"])
    assert killed.returncode == -9
    assert project.run("out", "solutions/sum/sum.py").only["verdict"] == "AC"
    assert project.judge("generate", "sum", "--out", "out").code == 0
    tests = project.run("out", "solutions/sum/sum.py").only["tests"]
    assert [test["verdict"] for test in tests] == ["AC"] * 3


def test_a_test_does_not_become_ours_by_being_the_same_as_ours(project):
    project.problem(files={"data/1.in": b"2 2\r\n"})
    project.problem(id="other", files={"data/2.in": "0 3\n"})
    before = read_all()
    assert project.judge("generate", "sum", "--out", "problems/sum").code == 0
    assert project.judge("generate", "other", "--out", "problems/sum").code == 2
    assert read_all() == before


def test_stress_writes_beside_a_finding_that_was_edited(project):
    project.problem("solutions: {sum.py: main}")
    project.write({"product.py": PRODUCT, "given": "3 4\n"})

    def find():
        flags = ["--input", "given", "--shrink", "0", "--out", "out", "--json", "-"]
        return Path(
            project.judge("stress", "sum", "product.py", *flags).json["failures"][0]["input"]
        )

    first = find()
    assert find() == first
    first.write_text("3 5\n")
    assert (find().read_text(), first.read_text()) == ("3 4\n", "3 5\n")
