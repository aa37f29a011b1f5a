"""A contest's record does not change by accident."""

import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from support import needs
from support.project import PRODUCT, SUM
from support.serving import on_both_databases
from support.waiting import eventually

pytestmark = pytest.mark.slow

WAITING = "Edits of contest.yaml are waiting"
HALVES = "groups: {one: {points: 50, tests: data/1.in}, two: {points: 50, tests: data/2.in}}"


def start_in(hours):
    return f"start: {datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M}Z\n"


@on_both_databases
def test_a_duration_that_is_added_and_taken_out_leaves_the_marks(server):
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    assert ann.solve(SUM) == "AC"
    marks = server.results
    assert server.restart("duration: 14d\n").results == marks
    assert WAITING in organiser.get("/organiser").words and "until you apply" in server.log
    asked = organiser.preview("/organiser/edits").words
    assert "no longer counted: 1 submission" in asked and "Ann ann 1 → 1 100 → 0" in asked
    assert server.restart().results == marks
    assert WAITING not in organiser.get("/organiser").words


def test_a_course_that_gets_a_deadline_keeps_its_points_and_its_privacy(server, project):
    project.problem(HALVES, id="halves")
    server.write_spec(problems="halves")
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(PRODUCT, "halves") == "WA"
    for _ in range(2):
        server.restart(f"{start_in(-24)}duration: 14d\n", "halves")
        assert server.results["Ann"]["total"] == "50" and " left" in ann.get("/").words
        assert WAITING not in server.organiser.get("/organiser").words
    assert server.stranger.get("/scoreboard").status == 302
    assert server.stranger.call("scoreboard").status == 401
    assert (server.stranger.call("teams").json, ann.get("/scoreboard").status) == ([], 200)
    assert "contest.yaml The start changes" in server.organiser.get("/organiser/log").words


def test_a_start_that_is_mistyped_and_corrected_leaves_the_freeze(server):
    server.write_spec(right := f"{start_in(-1)}duration: 5h\n")
    (ann,) = server.start().add_people("Ann")
    server.set_clock("freeze")
    assert ann.solve(SUM) == "AC"
    for spec in (f"{start_in(23)}duration: 5h\n", right):
        (row,) = server.restart(spec).stranger.call("scoreboard").json["rows"]
        assert (row["score"]["num_solved"], row["problems"][0]["num_pending"]) == (0, 1)


def test_letters_stay_until_the_edit_is_applied_even_without_the_files(server, project):
    for id in "bcd":
        project.problem(id=id)
    server.write_spec(problems="sum, b, c, d")
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    assert ann.solve(SUM, "c") == ann.solve(SUM, "d") == "AC"

    def list_letters():
        return [(one["label"], one["id"]) for one in ann.call("problems").json]

    letters, marks = list_letters(), server.results
    for problems in ("d, c, b, sum", "sum, b, d"):
        assert server.restart(problems=problems).results == marks
        assert list_letters() == letters and ann.get("/submissions/1").status == 200
    shutil.rmtree("problems/c")
    assert server.restart(problems="sum, b, d").results["Ann"]["c"] == "pending"
    assert list_letters() == letters and ann.get("/submissions/1").status == 200
    assert ann.get("/problems/c").status == organiser.get("/organiser/report.html").status == 200
    asked = organiser.preview("/organiser/edits")
    assert "C, c, is removed" in asked.words and "D, d, becomes C." in asked.words
    organiser.confirm(asked)
    assert list_letters() == [("A", "sum"), ("B", "b"), ("C", "d")]
    assert server.restart(problems="sum, b, d").results["Ann"]["total"] == "100"
    assert WAITING not in organiser.get("/organiser").words


def test_a_problem_can_be_removed_while_its_submissions_are_being_judged(server, project):
    project.problem(id="b")
    server.write_spec(problems="sum, b")
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(SUM, "b") == "AC"
    server.restart(problems="sum")
    for number in range(2):
        ann.submit(f"import time; time.sleep(1)  # {number}\n{SUM}", "b")
    server.organiser.do("/organiser/edits")
    assert ann.solve(SUM) == "AC" and "held up" not in server.log


def test_results_from_earlier_tests_are_pending_until_they_are_rejudged(server, project):
    ann, bo = server.start().add_people("Ann", "Bo")
    assert ann.solve(SUM) == "AC"
    project.write({"problems/sum/data/2.ans": "2\n"})
    server.restart().set_clock("freeze")
    assert bo.solve(PRODUCT) == "AC"
    assert [(row["rank"], row["sum"]) for row in server.results.values()] == [
        ("pending", "pending"),
        ("pending", "100"),
    ]
    server.set_clock("end")
    refused = server.organiser.post("/organiser/finalize")
    assert (refused.status, "must be rejudged" in refused.words) == (409, True)
    server.apply_rejudge(server.preview_rejudge())
    assert [(name, row["rank"]) for name, row in server.results.items()] == [
        ("Bo", "1"),
        ("Ann", "2"),
    ]


@pytest.mark.parametrize("removed", ["data", "data/contest.sqlite3-wal"])
def test_a_submission_is_refused_once_the_data_is_removed(server, removed):
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(SUM) == "AC"
    subprocess.run(["rm", "-r", removed], check=True)
    refused = ann.post("/problems/sum/submit", source=SUM, language="python")
    assert (refused.status, "data has been removed" in refused.words) == (503, True)
    assert ann.call_submit({"a.py": SUM}).status == 503
    assert "data has been removed" in server.organiser.get("/organiser").words
    eventually(lambda: "judge error: the data in data has been removed" in server.log)


def test_git_neither_cleans_nor_commits_the_data(server):
    git = needs.command("git")
    subprocess.run([git, "init", "--quiet"], check=True)
    server.data_flags = []
    (ann,) = server.start().add_people("Ann")
    subprocess.run([git, "add", "--all"], check=True)
    assert "contest-data" not in subprocess.check_output([git, "ls-files"], text=True)
    for flags in ("-fdX", "-fdx"):
        subprocess.run([git, "clean", "--quiet", flags], check=True)
    assert Path("contest-data/round/contest.sqlite3").exists() and ann.solve(SUM) == "AC"


def test_a_backup_names_its_source_and_says_if_no_server_uses_it(server, project):
    server.data_flags = []
    server.start().stop()
    server.data_flags = ["--data", "restored"]
    (ann,) = server.start("--new-password").add_people("Ann")
    ann.submit(SUM)
    ran = project.run_in_shell("judge backup --out copy")
    assert "Copied contest-data/round to copy: 1 account and 0 submissions." in ran.out
    assert "no server is using contest-data/round" in ran.err


def test_a_checkpoint_is_made_only_while_nobody_can_commit(server):
    """The log passes SQLite's own limit while another process writes, and is copied after it."""
    (ann,) = server.start().add_people("Ann")
    database, log = Path("data/contest.sqlite3"), Path("data/contest.sqlite3-wal")
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("PRAGMA wal_autocheckpoint=0")
        other.executescript(
            "BEGIN IMMEDIATE; CREATE TABLE filler AS SELECT zeroblob(6000000); COMMIT; BEGIN IMMEDIATE"
        )
        size = database.stat().st_size
        threading.Event().wait(3)  # the server looks every 2 s
        assert database.stat().st_size == size
    eventually(lambda: database.stat().st_size > 6_000_000)
    eventually(lambda: ann.solve(SUM) == "AC" and log.stat().st_size <= 4 << 20)
