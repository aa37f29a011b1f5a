"""What a jury does: overruling, withdrawing, guests, finalizing, and the log of it all."""

import json

import pytest

from support.project import PRODUCT, SUM
from support.serving import on_both_databases

pytestmark = pytest.mark.slow

PARTS = "groups: {one: {points: 90, tests: data/1.in}, two: {points: 10, tests: data/2.in}}"


def list_ranks(server):
    return {name: row["rank"] for name, row in server.results.items()}


@on_both_databases
def test_a_ruling_outlasts_a_rejudge_and_can_be_undone(server, project):
    (ann, bo), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    assert (ann.solve(PRODUCT), bo.solve(SUM)) == ("WA", "AC")
    path = "/organiser/submissions/1/overrule"
    for fields in ({"note": " "}, {"points": "101"}, {"points": "nan"}, {"verdict": "JE"}):
        assert organiser.post(path, **{"verdict": "PA", "note": "x"} | fields).status == 400
    asked = organiser.preview(path, verdict="PA", points="40", note="<b>Nearly</b> & fair")
    assert "Ann ann 2 → 2 0 → 40" in asked.words and server.results["Ann"]["total"] == "0"
    organiser.confirm(asked)
    assert "overruled the judge's WA: <b>Nearly</b> & fair" in ann.get("/submissions/1").words
    assert [(one["score"], one["current"]) for one in ann.call("judgements").json] == [(40, True)]
    project.write({"problems/sum/data/2.ans": "2\n"})
    assert "newer than the tests that this used" in server.preview_rejudge(submission=1).words
    server.apply_rejudge(server.preview_rejudge())
    assert server.restart().results["Ann"]["total"] == "40"
    assert "overruled it" in organiser.get("/organiser/report.html").text
    organiser.do(path, action="undo")
    assert server.results["Ann"]["total"] == "100"
    log = organiser.get("/organiser/log").words
    assert "Organiser (organiser) Undo the ruling on submission 1 to A by Ann (ann)." in log
    assert "Apply a rejudge of sum. 2 results changed: 1, 2." in log and "with 40 points" in log


def test_a_withdrawn_problem_keeps_its_letter_and_counts_for_nobody(server, project):
    project.problem(id="other")
    server.write_spec(problems="sum, other")
    (ann, bo), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    assert ann.solve(SUM) == bo.solve(SUM, "other") == "AC"
    organiser.do("/organiser/problems/sum/withdraw", action="withdraw")
    server.restart(problems="sum, other")
    assert list_ranks(server) == {"Bo": "1", "Ann": "2"}
    assert [one["label"] for one in ann.call("problems").json] == ["A", "B"]
    assert "the problem is withdrawn" in ann.get("/submissions/1").words
    assert ann.call_submit({"a.py": SUM}).status == 403
    organiser.do("/organiser/problems/sum/withdraw", action="restore")
    assert list_ranks(server) == {"Ann": "1", "Bo": "1"}


@on_both_databases
def test_guests_organisers_and_deleted_accounts(server):
    (ann, bo, cy, di), first = server.start().add_people("Ann", "Bo", "Cy", "Di"), server.organiser
    assert ann.solve(SUM) == "AC"
    change = {one: f"/organiser/people/{one.id}/change" for one in (ann, bo, cy, di, first)}
    asked = first.preview(change[ann], action="guest")
    assert "Ann ann 1 → –" in asked.words and "Bo bo 2 → 1" in asked.words
    first.confirm(asked)
    assert list_ranks(server) == {"Ann": "guest", "Bo": "1", "Cy": "1", "Di": "1"}
    assert "– Ann guest 100" in bo.get("/scoreboard").words
    first.do(change[cy], action="promote")
    assert cy.post(change[ann], action="delete").status == 409
    cy.do(change[di], action="delete")
    assert (list(server.results), di.get("/").status) == (["Ann", "Bo"], 302)
    for person in (cy, first):
        for action in ("demote", "disable", "delete", "reset"):
            assert cy.post(change[person], action=action).status == 400
    assert cy.post(change[bo], action="rename", name=" ANN").status == 409
    assert "Cy (cy) Delete Di (di)." in first.get("/organiser/log").words
    first.do(change[cy], action="demote")
    assert cy.get("/organiser").status == 404


def test_less_time_and_a_finished_contests_end_ask_first(server):
    server.write_spec("duration: 1h\n")
    (ann, _), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    server.set_clock("start")
    assert ann.solve(SUM) == "AC"
    before = server.results
    asked = organiser.preview(f"/organiser/people/{ann.id}/change", action="extend", by="-60").words
    assert "Ann ann 1 → 1 1 (0 min) → 0 (0 min)" in asked and "Bo bo 2 → 1" in asked
    server.set_clock("end")
    asked = organiser.preview("/organiser/clock", action="move", by="1h")
    assert "The contest had ended" in asked.words and "No rank or total" in asked.words
    assert server.results == before and ann.call("state").json["ended"]
    organiser.confirm(asked)
    end = ann.call("").json["duration"]
    with pytest.raises(AssertionError):  # a second click does not move it again
        organiser.confirm(asked)
    assert ann.call("").json["duration"] == end


def test_final_results_stay_while_people_practise(server, project):
    server.write_spec("duration: 1h\n")
    (ann, bo), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    server.set_clock("start")
    assert "has not ended" in organiser.post("/organiser/finalize").words
    slow = ann.submit(f"import time; time.sleep(1)\n{SUM}")
    server.set_clock("end")
    assert "no result yet for 1 submission" in organiser.post("/organiser/finalize").words
    ann.await_judgement(slow)
    organiser.do("/organiser/finalize")
    final = server.results
    assert bo.solve(SUM) == "AC" and "AC practice" in bo.get("/submissions").words
    server.add_people("Late")
    for path, fields in [
        ("submissions/1/ignore", {"action": "ignore"}),
        ("clock", {"action": "move", "by": "1h"}),
        ("rejudges/sum/change", {"action": "begin"}),
        (f"people/{bo.id}/change", {"action": "extend", "by": "10"}),
    ]:
        assert "The results are final" in organiser.post(f"/organiser/{path}", **fields).words
    project.write({"problems/sum/data/2.ans": "2\n"})
    assert server.restart("duration: 2h\n").results == final
    organiser.do("/organiser/finalize", action="reopen")
    assert server.results["Ann"]["total"] == "pending"


def test_a_preview_that_is_no_longer_true_is_shown_again(server):
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    asked = organiser.preview("/organiser/problems/sum/withdraw", action="withdraw")
    assert "No rank or total" in asked.words and ann.solve(SUM) == "AC"
    with pytest.raises(AssertionError):
        organiser.confirm(asked)
    assert server.results["Ann"]["total"] == "100"


def test_results_keep_their_groups_and_points_until_a_rejudge_and_a_ruling_its_share(
    server, project
):
    project.problem(PARTS, id="p")
    server.write_spec(spec := "scoring: subtasks\n", "p")
    (ann, bo), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    for person, source in ((ann, "print(4)"), (ann, "print(3)"), (bo, "print(0)")):
        person.solve(source, "p")
    organiser.do("/organiser/submissions/3/overrule", verdict="PA", points=50, note="half")

    def list_totals():
        return [row["score"]["score"] for row in ann.call("scoreboard").json["rows"]]

    project.problem(PARTS.replace("one", "first").replace("90", "10"), id="p")
    server.restart(spec, "p")
    assert list_totals() == [100, 50]
    preview = server.preview_rejudge("p")
    assert "Bo bo 2 → 2 50 → 10" in preview.words
    server.apply_rejudge(preview, "p")
    assert list_totals() == [20, 10]
    server.restart(spec, "p")
    assert list_totals() == [20, 10]


@pytest.fixture
def held(server, project):
    """An ICPC contest in which partial points, or a guest, would give another winner."""
    for id in "ab":
        project.problem(PARTS, id=id)
    server.write_spec("duration: 1h\n", "a, b")
    ann, bo, cy, di = server.start().add_people("Ann", "Bo", "Cy", "Di")
    server.set_clock("start")
    server.set_clock("freeze")
    sent = [(ann, PRODUCT, "a"), (ann, PRODUCT, "b"), (bo, PRODUCT, "a"), (bo, SUM, "a")]
    for person, source, id in [*sent, (cy, "1 / 0", "b"), (di, SUM, "a"), (di, SUM, "b")]:
        person.solve(source, id)
    server.organiser.do("/organiser/submissions/5/overrule", verdict="AC", note="our fault")
    server.organiser.do(f"/organiser/people/{di.id}/change", action="guest")
    server.set_clock("end")
    ann.solve(SUM, "a")
    assert list_ranks(server) == {"Di": "guest", "Cy": "1", "Bo": "2", "Ann": "3"}
    return server


def test_the_zip_and_the_event_feed_give_the_boards_solves_and_ranks(held, project):
    check_grading_of_zip(held, project)
    check_event_feed(held)


def check_grading_of_zip(held, project):
    project.write({"all.zip": held.organiser.get("/organiser/submissions.zip").body})
    graded = project.judge("grade", "all.zip", "--json", "-").json
    found = [(row["contestant"], row["rank"], row["total"]) for row in graded["standings"]]
    assert found == [
        ("Di (di)", None, 2),
        ("Cy (cy)", 1, 1),
        ("Bo (bo)", 2, 1),
        ("Ann (ann)", 3, 0),
    ]
    penalties = [str(row["penalty_minutes"]) for row in graded["standings"]]
    assert penalties == [row["penalty"] for row in held.results.values()]
    assert graded["not_graded"] == []


def test_a_students_own_record_of_a_contest_gives_no_mark(project):
    ruling = {"verdict": "AC", "score": 100, "note": "", "made_at": "2026-03-01T10:00:00Z"}
    submissions = {1: {"seconds": 0, "ruling": ruling}}
    record = json.dumps(
        {"contest": "x", "scoring": "points", "penalty_minutes": 0, "submissions": submissions}
    )
    project.problem()
    project.write({"class/Ann/judge-contest.json": record, "class/Ann/attempt 1/sum.py": PRODUCT})
    assert set(project.grade().totals.values()) == {0}
    alone = project.judge("grade", "class/Ann")
    assert alone.code == 2 and "the contest x, which is not here" in alone.err


def check_event_feed(held):
    """It has the true verdicts of all that is ranked."""
    held.organiser.do("/organiser/finalize")
    events = map(json.loads, held.organiser.get("/organiser/event-feed.ndjson").body.splitlines())
    by_type = {}
    for event in events:
        assert event["id"] == event["data"].get("id")
        by_type.setdefault(event["type"], []).append(event["data"])
    assert [one["name"] for one in by_type["teams"]] == ["Ann", "Bo", "Cy"]
    verdicts = {one["submission_id"]: one["judgement_type_id"] for one in by_type["judgements"]}
    assert verdicts == {"1": "WA", "2": "WA", "3": "WA", "4": "AC", "5": "AC"}
    assert [one["id"] for one in by_type["submissions"]] == list(verdicts)
    assert by_type["state"][0]["finalized"] and not by_type["state"][0]["thawed"]
