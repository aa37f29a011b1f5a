"""Broken streams, a deleted store and input without end."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from support.project import PRODUCT, SUM
from support.waiting import eventually


@pytest.mark.slow
@pytest.mark.parametrize(
    ("redirection", "status"),
    [
        ("> >(:)", 141),
        (">&-", 0),
        ("2>&-", 0),
        ("<&- >&- 2>&-", 0),
        (">/dev/full", 3),
        (">/dev/full 2>&1", 3),
    ],
)
def test_reports_are_written_whatever_becomes_of_the_streams(project, redirection, status):
    project.problem(solutions={})
    project.write({f"class/{'n' * 30}{number}/sum.py": SUM for number in range(200)})
    flags = "--csv g.csv --json g.json --html g.html --feedback notes"
    assert project.run_in_shell(f"judge grade class {flags} {redirection}").code == status
    assert len(json.loads((project.folder / "g.json").read_text())["submissions"]) == 200
    assert len((project.folder / "g.csv").read_text().splitlines()) == 201
    assert len(os.listdir("notes")) == 200
    assert "</html>" in (project.folder / "g.html").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        "run --json /proc/report.json",
        f"run --html {'n' * 300}",
        "grade solutions --problem sum --feedback /proc",
        "generate sum --out /proc",
        "export sum --out /proc/sum.zip",
    ],
)
def test_an_unwritable_path_is_found_before_the_work(project, arguments):
    project.problem()
    ran = project.judge(*arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert "cannot write" in ran.err
    assert project.run().rerun == {"sum.py"}


@pytest.mark.parametrize("most_files", [5, 12, 40, 64])
def test_a_low_limit_on_open_files_gets_a_message_or_the_verdict(project, most_files):
    project.problem("solutions: {sum.py: AC}")
    ran = project.run_in_shell(f"ulimit -n {most_files}; judge run")
    assert (ran.code, "ulimit -n" in ran.err) == ((0, False) if most_files == 64 else (3, True))


@pytest.mark.parametrize("module", ["argparse", "judge.sandbox.levels", "judge.store", "yaml"])
def test_ctrl_c_during_an_import_shows_no_traceback(project, module):
    project.problem()
    script = f"""if 1:
        import os, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and os.kill(os.getpid(), {signal.SIGINT:d}))
        from judge.cli import command
        sys.exit(command())
    """
    done = subprocess.run([sys.executable, "-c", script, "run"], capture_output=True, text=True)
    assert done.returncode == 130
    assert "Traceback" not in done.stderr


def test_deleting_the_store_under_a_command_costs_only_time(project):
    checker = (
        "from checkers import checker\n@checker\ndef check(i, o, a): return o.int() == a.int()"
    )
    solutions = {f"{n:02}.py": f"{(SUM, PRODUCT)[n % 2]}# {n}" for n in range(16)}
    project.problem("checker: check.py", solutions, {"check.py": checker})
    process = project.start("run", "--json", "-", "--html", "page.html")
    for results in (3, 10, 20):
        eventually(lambda: len(list(project.folder.glob(".judge/results/*/*"))) > results)  # noqa: B023
        shutil.rmtree(".judge", ignore_errors=True)
    out, err = process.communicate()
    assert process.returncode == 0, err
    assert [each["verdict"] for each in json.loads(out)["submissions"]] == ["AC", "WA"] * 8


def test_a_test_folder_with_links_to_itself_is_refused(project):
    project.problem("tests: [data]")
    for name in "ab":
        os.symlink(".", f"problems/sum/data/{name}")
    ran = project.run()
    assert ran.code == 2
    assert "problems/sum/data: links lead into this folder again and again" in ran.err


def test_links_to_other_folders_of_tests_are_followed(project):
    project.problem("tests: ['all/**/*.in']", files={"all/.keep": ""})
    os.symlink("../data", "problems/sum/all/shared")
    assert [test["name"] for test in project.run().only["tests"]] == [
        "all/shared/1",
        "all/shared/2",
    ]


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        (["{1..99999} " + "x" * 500_000], "100,000"),
        (["{1..99999} " + "x" * 5000], "50,000,000"),
        (["{1..900} " + "x" * 30_000] * 3, "50,000,000"),
    ],
)
def test_braces_that_expand_to_too_much_text_are_refused(project, lines, limit):
    spec = "tests:\n" + "".join(f"- gen.py {line}\n" for line in lines)
    project.problem(spec, files={"gen.py": ""})
    ran = project.run()
    assert ran.code == 2
    assert f"the limit of {limit} characters" in ran.err
