"""Pages share their queries and some of their parts. None shows another's, or an earlier state."""

import re
import sqlite3
from contextlib import closing

import pytest

from support.project import PRODUCT, SUM
from support.serving import Client, on_both_databases

pytestmark = pytest.mark.slow

POLL = {"X-Live": "shown"}


def list_ids(person, path):
    return [int(id) for id in re.findall(r'aria-label="Submission (\d+)"', person.get(path).text)]


def read_own_rows(person):
    return re.findall(r'<tr class="own">.*?<bdi>(.*?)</bdi>', person.get("/scoreboard").text)


def read_board(person):
    """The page has the same words whether it is loaded or polled."""
    loaded, polled = (person.get("/scoreboard", **headers).words for headers in ({}, POLL))
    assert loaded.partition("Contestant")[2] == polled.partition("Contestant")[2]
    return loaded.partition("Contestant")[2]


@on_both_databases
def test_each_gets_their_own_pages_as_they_are_now(server):
    server.write_spec("duration: 1h\n")
    ann, bo = server.start().add_people("Ann", "Bo")
    organiser, stranger = server.organiser, server.stranger
    assert "✓" not in read_board(ann) and "A. Two Numbers" in read_board(organiser)
    server.set_clock("start")
    assert "A 0 ✓" in read_board(ann)

    assert ann.solve(SUM) == "AC"
    assert all("A 1 ✓" in read_board(one) for one in (ann, bo, stranger))
    server.set_clock("freeze")
    assert bo.solve(SUM) == "AC"
    for person, name in ((organiser, None), (ann, "Ann"), (stranger, None), (bo, "Bo")):
        board, is_live = read_board(person), person is organiser
        assert ("A 2 ✓" in board, "Bo 1 " in board, "0 + 1?" not in board) == (is_live,) * 3
        assert read_own_rows(person) == ([name] if name else [])
        assert ("/organiser/people/" in person.get("/scoreboard").text) == is_live
    assert "/problems/sum" not in stranger.get("/scoreboard").text
    for path in ("/submissions", "/submissions?problem=sum", "/problems/sum"):
        assert (list_ids(ann, path), list_ids(bo, path)) == ([1], [2])
    assert (list_ids(organiser, "/submissions"), list_ids(organiser, "/problems/sum")) == (
        [2, 1],
        [],
    )
    assert [ann.get(f"/submissions/{id}", **POLL).status for id in range(3)] == [404, 200, 404]

    server.set_clock("thaw")
    assert "A 2 ✓" in read_board(stranger)
    organiser.do(f"/organiser/people/{bo.id}/change", action="rename", name="Bob")
    assert read_own_rows(bo) == ["Bob"] and "Bob 1 " in read_board(ann)
    organiser.do("/organiser/problems/sum/withdraw", action="withdraw")
    assert "A withdrawn" in read_board(ann)
    server.set_clock("end")
    assert "Ended" in ann.get("/", **POLL).words
    organiser.do(f"/organiser/people/{ann.id}/change", action="extend", by="10")
    assert "Ended" not in ann.get("/", **POLL).words and "Ended" in bo.get("/", **POLL).words


def test_a_session_that_has_ended_stays_so_after_a_restart(server):
    people = server.start().add_people("Ann", "Bo", "Cy", "Di", "Ed")
    ann, bo, cy, di, _ = people
    assert [one.get("/submissions", **POLL).status for one in people] == [200] * 5
    other_tab = Client(server)
    other_tab.cookies = ann.cookies.copy()
    other_tab.do("/sign-out")
    server.organiser.do(f"/organiser/people/{bo.id}/change", action="disable")
    server.organiser.post(f"/organiser/people/{cy.id}/change", action="reset")
    assert [one.get("/submissions", **POLL).status for one in (ann, bo)] == [401, 401]

    server.stop()
    key = next(value for name, value in di.cookies.items() if name.startswith("session-"))
    with closing(sqlite3.connect("data/contest.sqlite3")) as database, database:
        expiry = "UPDATE django_session SET expire_date = '2020-01-01' WHERE session_key = ?"
        database.execute(expiry, [key])
    server.start()
    assert [one.get("/submissions", **POLL).status for one in people] == [401] * 4 + [200]


def test_a_long_history_has_pages(server):
    (ann,) = server.start().add_people("Ann")
    assert ann.solve(PRODUCT) == "WA"
    with closing(sqlite3.connect("data/contest.sqlite3", isolation_level=None)) as database:
        columns = "account_id, problem, language, sent_at, is_ignored"
        copy = f"INSERT INTO data_submission ({columns}) SELECT {columns} FROM data_submission WHERE id = 1"
        for _ in range(99):
            database.execute(copy)
        assert list_ids(ann, "/submissions?page=2") == list(range(100, 0, -1))
        database.execute(copy)
    assert list_ids(ann, "/submissions") == list(range(101, 1, -1))
    assert 'href="?problem=sum&amp;page=2"' in ann.get("/submissions?problem=sum").text
    assert list_ids(ann, "/submissions?page=2") == [1]
