"""What an organiser does: accounts, the clock, judge errors, rejudges and backups."""

import io
import re
import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from support.project import PRODUCT, SUM
from support.random_contests import END_MS, GROUPS, brute_force, draw_submissions
from support.serving import Client, Reply, Server, on_both_databases
from support.waiting import eventually

pytestmark = pytest.mark.slow

FRAGILE_CHECKER = """
from checkers import checker

@checker
def check(inp, out, ans):
    if (found := out.int()) == 7:
        raise RuntimeError("the checker is broken")
    if found != ans.int():
        out.reject("not the sum")
"""


def start_at(minutes_ago):
    start = (datetime.now(UTC) - timedelta(minutes=minutes_ago)).replace(microsecond=0)
    return start, f"start: {start.isoformat()}\n"


def read_people(path):
    return Reply(0, None, Path(path).read_bytes()).rows


@on_both_databases
def test_accounts_come_from_a_list_even_while_the_server_runs(server, project):
    project.write({"people.csv": "name\nAnn Lee\nAnn Lee\n=Organiser\n"})
    assert server.run("accounts", "contest.yaml", "people.csv", "--out", "a.csv").code == 0
    made = read_people("a.csv")
    assert [(row["name"], row["username"]) for row in made] == [
        ("Ann Lee", "ann.lee"),
        ("Ann Lee", "ann.lee2"),
        ("'=Organiser", "organiser2"),
    ]
    assert Path("a.csv").stat().st_mode & 0o077 == 0
    Client(server.start(), "ann.lee2", made[1]["password"]).sign_in()
    assert "already" in server.run("accounts", "people.csv", "--out", "a.csv").out
    project.write({"people.csv": "name,username,password\nAnn Lee\nBo,bk,my password\nAnn Lee\n"})
    refused = server.run("accounts", "people.csv", "--out", "a.csv")
    assert (refused.code, read_people("a.csv")) == (2, made)
    assert "Left 2" in server.run("accounts", "people.csv", "--out", "b.csv").out
    assert read_people("b.csv") == [{"name": "Bo", "username": "bk", "password": "my password"}]
    eventually(lambda: "Bo" in server.results)
    stored = b"".join(path.read_bytes() for path in Path("data").iterdir())
    assert b"my password" not in stored and made[0]["password"].encode() not in stored


def test_the_organiser_opens_registration_resets_a_password_and_disables(server):
    organiser, ann = server.start().organiser, Client(server, "ann", "long enough")
    fields = {"name": "Ann", "username": "ann", "password": "long enough"}
    assert ann.post("/register", **fields).status == 403
    organiser.do("/organiser/people/registration", action="open")
    assert ann.post("/register", **fields | {"username": "Organiser"}).status == 409
    assert ann.post("/register", **fields | {"name": "A\u202enn"}).status == 400
    ann.do("/register", **fields)
    change = f"/organiser/people/{ann.id}/change"
    ann.password = re.search(r"Password (\S+)", organiser.post(change, action="reset").words)[1]
    assert ann.get("/").status == 302
    assert ann.sign_in().solve(SUM) == "AC"
    organiser.do(change, action="disable")
    assert (ann.get("/").status, ann.call("account").status, server.results) == (302, 403, {})
    organiser.do(change, action="enable")
    organiser.do(change, action="rename", name="Anna")
    assert server.results["Anna"]["total"] == "100"


def test_the_end_moves_for_all_or_for_one_and_outlasts_a_restart(server):
    server.write_spec(f"{start_at(30.2)[1]}duration: 1h\n")
    ann, bo = server.start().add_people("Ann", "Bo")
    server.organiser.do(f"/organiser/people/{bo.id}/change", action="extend", by="10")
    assert server.organiser.post("/organiser/clock", action="move", by="-1h").status == 400
    server.set_clock("end")
    server.stop()
    assert "password" not in server.start().printed.replace("password is lost", "").replace(
        "new-password", ""
    )
    assert "it is practice" in ann.get(f"/submissions/{ann.submit('(')}").words
    assert [bo.solve(source) for source in ("(", PRODUCT, SUM)] == ["CE", "WA", "AC"]
    server.set_clock("move", by="+5 min")
    assert ann.solve(SUM) == server.organiser.solve(SUM) == "AC"
    penalties = {name: int(row["penalty"]) for name, row in server.results.items()}
    assert penalties == {"Ann": pytest.approx(30, abs=1), "Bo": pytest.approx(50, abs=1)}


def test_a_rehearsal_does_not_count_and_gives_nothing_away(server):
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(SUM) == "AC"
    server.stop()
    server.write_spec("duration: 1h\n")
    organiser = server.start().organiser
    organiser.do("/organiser/edits")
    assert "before the start does not count: 1 submission" in organiser.get("/organiser").words
    assert (ann.get("/submissions/1").status, ann.call("submissions").json) == (404, [])
    server.set_clock("start")
    assert server.results["Ann"]["total"] == "0"


def test_practice_afterwards_does_not_change_the_contests_results(server):
    server.write_spec("duration: 1h\n")
    ann, bo = server.start().add_people("Ann", "Bo")
    server.set_clock("start")
    assert ann.solve(SUM) == "AC"
    server.set_clock("end")
    final = server.results
    assert bo.solve(SUM) == "AC" and server.results == final
    assert "It does not count" in bo.get("/submissions/2").words
    assert "not count" not in ann.get("/submissions/1").words
    archive = zipfile.ZipFile(io.BytesIO(server.organiser.get("/organiser/submissions.zip").body))
    assert archive.namelist() == ["judge-contest.json", "Ann (ann)/attempt 1/sum.py"]
    asked = server.organiser.preview(f"/organiser/people/{bo.id}/change", action="extend", by="10")
    assert "Bo bo 2 → 1 0 (0 min) → 1 (0 min)" in asked.words and server.results == final
    server.organiser.confirm(asked)
    assert server.results["Bo"]["total"] == "1"


def test_an_ignored_submission_counts_for_nothing_until_it_is_taken_back(server):
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    assert ann.solve(SUM) == "AC"
    organiser.do("/organiser/submissions/1/ignore", action="ignore")
    assert (server.results["Ann"]["total"], organiser.call("submissions").json) == ("0", [])
    assert "AC 100 not counted" in ann.get("/submissions").words
    organiser.do("/organiser/submissions/1/ignore", action="count")
    assert server.results["Ann"]["total"] == "100"


def test_the_download_tells_apart_problems_whose_ids_are_alike(server, project):
    ids = ["sum", "sum2", "sum_2", "1", "2", "attempt"]
    for id in ids[1:]:
        project.problem(id=id)
    server.write_spec(problems=", ".join(ids))
    people = server.start().add_people(*(f"Person {letter}" for letter in "ABCDEF"))
    assert people[0].solve(PRODUCT) == "WA"
    for person, id in zip(people, ids, strict=True):
        assert person.solve(SUM, id) == "AC"
    project.write({"class.zip": server.organiser.get("/organiser/submissions.zip").body})
    project.judge("grade", "class.zip", "--csv", "marks.csv")
    scores = lambda rows: sorted([float(row[id] or 0) for id in ids] for row in rows)  # noqa: E731
    assert scores(read_people("marks.csv")) == scores(server.results.values())


def test_the_download_is_graded_on_packages_that_the_spec_lists_by_path(server, project):
    project.problem(id="other", files={"data/2.ans": "2\n"})
    shutil.move("problems", "packages")
    server.write_spec(problems="packages/sum, packages/other")
    ann, bo = server.start().add_people("Ann", "Bo")
    assert (ann.solve(SUM), ann.solve(PRODUCT, "other"), bo.solve(SUM)) == ("AC",) * 3
    project.write({"class.zip": server.organiser.get("/organiser/submissions.zip").body})
    for flags in ([], ["--problem", "packages/sum", "--problem", "packages/other"]):
        assert project.judge("grade", "class.zip", "--csv", "marks.csv", *flags).code == 0
        assert [row["total"] for row in read_people("marks.csv")] == ["200", "100"]
    assert [one["verdict"] for one in project.run().json["submissions"]] == ["AC", "WA"]
    twice = project.judge("grade", "class.zip", "--problem=packages/sum", "--problem=packages/sum/")
    assert (twice.code, "two problems have the id sum" in twice.err) == (2, True)


def test_an_author_sees_that_a_rejudge_has_changed_a_result(server, project):
    (ann,) = server.start().add_people("Ann")
    assert (ann.solve(SUM), ann.solve("print(0)")) == ("AC", "WA")
    project.write({"problems/sum/data/2.ans": "2\n"})
    page = server.preview_rejudge()
    assert "rejudge" not in ann.get("/submissions/1").words
    server.apply_rejudge(page)
    assert "changed this result. Before, it was AC 100." in ann.get("/submissions/1").words
    assert "rejudge" not in ann.get("/submissions/2").words


def test_the_organiser_finds_any_name_and_a_long_request_holds_up_no_other_page(server):
    organiser = server.start().organiser
    server.add_people("Élodie", "Юлия")
    assert "Élodie" in (found := organiser.get("/organiser/people?find=%C3%A9LO").words)
    assert "Юлия" not in found
    names = [f"Person {number}" for number in range(1001)]
    refused = organiser.post("/organiser/people/add", names="\n".join(names))
    assert (refused.status, "judge accounts" in refused.words) == (400, True)
    with ThreadPoolExecutor(1) as pool, closing(sqlite3.connect("data/contest.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")  # no account can be saved until this is closed
        adding = pool.submit(organiser.post, "/organiser/people/add", names="\n".join(names[:200]))
        pages = [organiser.get("/organiser/people").words for _ in range(5)]
    assert (adding.result().status, "Person" in pages[-1]) == (200, False)


@on_both_databases
def test_a_judge_error_costs_nothing_stays_pending_and_is_retried(server, project):
    project.write({"problems/sum/checker.py": FRAGILE_CHECKER})
    spec = project.folder / "problems/sum/problem.yaml"
    spec.write_text(spec.read_text() + "checker: checker.py\n")
    server.write_spec(f"{start_at(0)[1]}duration: 1h\n")
    (ann, _), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    id = ann.submit("print(7)")
    assert "the checker is broken" in organiser.await_words("/organiser", "1 judge error").words
    assert "could not finish 1 submission" in organiser.get("/scoreboard").words
    eventually(lambda: "submission 1 to sum is not judged" in server.log)
    page = ann.get(f"/submissions/{id}").words
    assert "Pending" in page and "broken" not in page and ann.call("judgements").json == []
    assert ann.solve(SUM) == "AC"
    (cell,) = ann.call("scoreboard").json["rows"][0]["problems"]
    assert (cell["solved"], cell["num_judged"], cell["num_pending"]) == (True, 1, 1)
    results = server.results
    assert {results["Ann"][key] for key in ("total", "sum minute", "sum rejected")} == {"pending"}
    assert (results["Bo"]["rank"], results["Bo"]["total"]) == ("pending", "0")
    assert "SKIP" in organiser.get("/organiser/report.html").text
    organiser.do("/organiser/retry")
    eventually(lambda: len(organiser.call(f"judgements?submission_id={id}").json) == 2)
    project.write({"problems/sum/checker.py": FRAGILE_CHECKER.replace("== 7", "== 8")})
    assert server.apply_rejudge(server.preview_rejudge()).status == 302
    assert ann.await_judgement(id)["judgement_type_id"] == "WA"
    assert (server.results["Ann"]["total"], server.results["Ann"]["sum rejected"]) == ("1", "1")


@on_both_databases
def test_a_rejudge_changes_nothing_until_what_it_showed_is_applied(server, project):
    ann, bo = server.start().add_people("Ann", "Bo")
    cheat = "print(4 if input() == '2 2' else 3)"
    assert (ann.solve(cheat), bo.solve(SUM)) == ("AC", "AC")
    project.write({"problems/sum/data/2.in": "5 5\n", "problems/sum/data/2.ans": "10\n"})
    first = server.preview_rejudge()
    assert "Of 2 submissions, 1 would change" in first.words
    assert "Ann ann 1 → 2 100 → 0" in first.words
    assert ann.solve(f"{cheat} # again") == "AC"
    second = server.organiser.await_words("/organiser/rejudges/sum", "2 would change")
    assert server.apply_rejudge(first).status == 409
    assert server.results["Ann"]["total"] == "100"
    assert server.apply_rejudge(second).status == 302
    assert server.results["Ann"]["total"] == "0"
    assert [one["judgement_type_id"] for one in ann.call("judgements").json] == ["WA", "WA"]
    assert ann.solve(f"{cheat} # once more") == "WA"
    assert "Of 1 submission, 0 would change" in server.preview_rejudge(submission=2).words


def test_a_submission_at_the_judge_during_a_rejudge_gets_the_new_tests(server, project):
    (ann,) = server.start().add_people("Ann")
    project.write({"problems/sum/data/2.ans": "99\n"})
    preview = server.preview_rejudge()
    id = ann.submit(f"import time; time.sleep(1.5)\n{SUM}")
    assert server.apply_rejudge(preview).status == 302
    assert ann.await_judgement(id)["judgement_type_id"] == "WA"


def test_a_broken_edit_leaves_the_problem_and_a_restart_tells_of_old_results(server, project):
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    spec = project.folder / "problems/sum/problem.yaml"
    good = spec.read_text()
    spec.write_text(good + "limts: {}\n")
    organiser.do("/organiser/rejudges/sum/change", action="begin")
    organiser.await_words("/organiser/rejudges/sum", "unknown key limts")
    assert ann.solve(SUM) == "AC"
    spec.write_text(good + "limits: {time: 3s}\n")
    server.preview_rejudge()
    server.stop()
    server.start()
    assert "sum has changed since it gave 1 result" in organiser.get("/organiser").words
    assert "earlier version" in organiser.get("/organiser/report.html").text
    server.apply_rejudge(server.preview_rejudge())
    assert "has changed since" not in organiser.get("/organiser").words


def test_a_broken_grader_is_never_served(server, project):
    spec = "grader: {python: grader.py}\n"
    grader = "import solution\nprint(solution.add(*map(int, input().split())))\n"
    project.problem(spec, files={"grader.py": grader}, id="add")
    server.write_spec(problems="add")
    server.start().stop()
    assert "no right solution in python to show that its grader works" in server.log
    right = {"right.py": "def add(a, b):\n    return a + b\n"}
    project.problem(spec + "solutions: {right.py: AC}\n", right, id="add")
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    project.write({"problems/add/grader.py": grader.replace("print", "prnt")})
    organiser.do("/organiser/rejudges/add/change", action="begin")
    organiser.await_words("/organiser/rejudges/add", "the grader of add for python is broken")
    assert ann.solve(right["right.py"], "add") == "AC"
    server.stop()
    refused = server.run("serve", "--port", "0")
    assert (refused.code, "is broken" in refused.err) == (3, True)


def test_the_store_is_only_a_cache(server):
    (ann,) = server.start().add_people("Ann")
    assert ann.solve("print(5)") == "WA"
    shutil.rmtree(".judge")
    assert "Input 2 2 Output 5 Answer 4" in ann.get("/submissions/1").words
    assert "print(5)" in server.organiser.get("/organiser/report.html").text
    assert ann.solve(SUM) == "AC"


@on_both_databases
def test_a_backup_of_a_running_contest_can_be_served(server, project):
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(SUM) == "AC"
    ann.do("/messages/ask", text="Why?")
    server.organiser.do("/organiser/submissions/1/overrule", verdict="PA", points=7, note="late")
    copied = server.run("backup", "--out", "copy")
    assert copied.code == 0 and "Copied data" in copied.out
    assert "2 accounts and 1 submission, the last sent at" in copied.out
    assert server.run("backup", "--out", "copy").code == 2
    results = server.results
    ann.solve(PRODUCT)
    ann.server = copy = Server(project)
    copy.data_flags, copy.organiser = ["--data", "copy"], server.organiser
    server.organiser.server = copy.start()
    try:
        assert copy.results == results
        assert "Why?" in ann.get("/messages").words
        assert "Overrule submission 1" in copy.organiser.get("/organiser/log").words
        assert (ann.get("/submissions/1/source").text, ann.submit(SUM)) == (SUM, 2)
    finally:
        copy.stop()


@pytest.mark.parametrize(
    ("scoring", "database"),
    [("icpc", "sqlite"), ("points", "sqlite"), ("subtasks", "sqlite"), ("subtasks", "postgresql")],
    indirect=["database"],
)
def test_the_served_scoreboard_equals_one_by_brute_force(server, project, database, scoring):
    teams, ids, guests = 12, ["p0", "p1", "p2"], [0, 5]
    groups = {name: {"points": points, "tests": "data/*.in"} for name, points in GROUPS.items()}
    for id in ids:
        project.problem(f"groups: {groups} # tests:", id=id)
    start, start_line = start_at(10)
    server.write_spec(
        f"{start_line}duration: 6min\nfreeze: 2min\nscoring: {scoring}\nscoreboard: public\n",
        "p0, p1, p2",
    )
    people = [person.id for person in server.start().add_people(*map(str, range(teams)))]
    server.stop()
    # One that has no judging, or a judge error, would be judged at the start.
    sent = [one for one in draw_submissions(7, teams, 3) if one.verdict not in (None, "JE")]
    store_judged(database, sent, start, people, ids)
    organiser = server.start().organiser
    assert any(one.ruling for one in sent) and any(one.ms >= END_MS for one in sent)
    for one in filter(lambda one: one.ruling, sent):
        ruling = {"verdict": one.ruling[0], "points": one.ruling[1], "note": "on appeal"}
        organiser.do(f"/organiser/submissions/{one.id}/overrule", **ruling)
    for guest in guests:
        organiser.do(f"/organiser/people/{people[guest]}/change", action="guest")
    organiser.do("/organiser/problems/p1/withdraw", action="withdraw")
    for viewer, is_frozen in ((server.stranger, True), (server.organiser, False)):
        rows = {row["team_id"]: row for row in viewer.call("scoreboard").json["rows"]}
        due = brute_force(sent, teams, len(ids), scoring, is_frozen, guests=guests, withdrawn=[1])
        for id, (rank, total, minutes, cells) in zip(people, due, strict=True):
            if not rank:
                assert id not in rows
                continue
            row, score = rows[id], rows[id]["score"]
            assert (row["rank"], score.get("score", score.get("num_solved"))) == (rank, total)
            if scoring == "icpc":
                assert score["total_time"] == f"{minutes // 60}:{minutes % 60:02}:00.000"
            found = [(c.get("score", c.get("solved")), c["num_pending"]) for c in row["problems"]]
            assert found == [cell[:2] for cell in cells]
        first_solves = sum(cell[2] for *_, cells in due for cell in cells)
        assert viewer.get("/scoreboard").text.count('title="first to solve') == first_solves
        assert viewer.get("/scoreboard").text.count("<small>guest</small>") == len(guests)


def store_judged(url, sent, start, people, problems):
    connection = psycopg.connect(url) if url else sqlite3.connect("data/contest.sqlite3")
    with connection:
        for one in sent:
            time = f"{start + timedelta(milliseconds=one.ms):%Y-%m-%d %H:%M:%S.%f}"
            time += "+00" if url else ""
            parts = str(one.parts).replace("'", '"')
            connection.execute(
                "INSERT INTO data_submission (id, account_id, problem, language, sent_at, judging_id, is_ignored) "
                f"VALUES ({one.id}, {people[one.team]}, '{problems[one.problem]}', 'c', '{time}', {one.id}, false)"
            )
            connection.execute(
                "INSERT INTO data_judging (id, submission_id, started_at, ended_at, verdict, score, "
                "parts, cpu_ms, problem_digest, is_preview, beats_jury, details) "
                f"VALUES ({one.id}, {one.id}, '{time}', '{time}', '{one.verdict}', "
                f"{sum(one.parts.values())}, '{parts}', 0, '', false, false, '')"
            )
    connection.close()
