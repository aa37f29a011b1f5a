"""What has been acknowledged outlasts a kill, a full disk and a database that is away."""

import http.client
import itertools
import os
import random
import signal
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from support import needs
from support.project import PRODUCT, SUM
from support.waiting import eventually

pytestmark = pytest.mark.slow

only_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.mark.parametrize(
    ("database", "kills"), [("sqlite", 8), ("postgresql", 2)], indirect=["database"]
)
def test_every_acknowledged_submission_counts_once_after_many_kills(server, kills):
    server.write_spec("limits: {submissions_per_minute: 9999}\n")
    people = server.start().add_people("Ann", "Bo", "Cy", "Di")
    chance, numbers, acknowledged = random.Random(1), itertools.count(), {}

    def send_until_killed(person):
        with suppress(OSError, http.client.HTTPException):
            while True:
                number = next(numbers)
                source = f"{(SUM, PRODUCT)[number % 2]}# {number}"
                acknowledged[person.submit(source)] = person, source
                time.sleep(0.05)

    def kill_during_burst():
        # On a slow machine the pause alone can end before anything is acknowledged.
        enough = len(acknowledged) + 6
        try:
            eventually(lambda: len(acknowledged) >= enough)
            time.sleep(chance.uniform(0.01, 0.15))
        finally:
            assert server.stop(signal.SIGKILL) == -signal.SIGKILL

    for _ in range(kills):
        with ThreadPoolExecutor(len(people)) as pool:
            bursts = [pool.submit(send_until_killed, person) for person in people]
            kill_during_burst()
        for burst in bursts:
            burst.result()
        server.start()

    organiser = server.organiser
    organiser.await_words("/organiser", "Nothing is waiting")
    stored, judgements = organiser.call("submissions").json, organiser.call("judgements").json
    assert len(acknowledged) > 5 * kills
    assert Counter(one["submission_id"] for one in judgements) == Counter(
        one["id"] for one in stored
    )
    verdicts = {int(one["submission_id"]): one["judgement_type_id"] for one in judgements}
    for id, (person, source) in acknowledged.items():
        assert person.get(f"/submissions/{id}/source").text == source
        assert verdicts[id] == ("AC" if source.startswith(SUM) else "WA")
    counted = {
        row["team_id"]: row["problems"][0]["num_judged"]
        for row in organiser.call("scoreboard").json["rows"]
    }
    assert counted == Counter(one["team_id"] for one in stored)


def check_refusal_while_full(server, fill, make_room):
    (ann,) = server.add_people("Ann")
    waiting = ann.submit(f"import time; time.sleep(1)\n{SUM}")
    fill()
    refused = ann.post("/problems/sum/submit", source="print('kept')", language="python")
    assert (refused.status, "disk is full, so this was not saved" in refused.words) == (507, True)
    assert "print('kept')" in refused.words
    assert ann.call_submit({"a.py": SUM}).json["code"] == 507
    server.organiser.await_words("/organiser", "judging is held up")
    assert ann.get("/scoreboard").status == ann.get("/messages").status == 200
    make_room()
    assert ann.await_judgement(waiting)["judgement_type_id"] == ann.solve(SUM) == "AC"
    assert len(ann.call("submissions").json) == 2
    assert "held up" not in server.organiser.get("/organiser").words


def test_a_full_disk_refuses_a_submission_and_loses_no_verdict(server):
    needs.level("namespaces"), needs.command("unshare")  # to mount a disk that only the server sees
    os.mkdir("data")
    server.start(before="mount -t tmpfs -o size=4m small data")
    filler = Path(f"/proc/{server.process.pid}/cwd/data/filler")

    def fill():
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(4 << 20))

    check_refusal_while_full(server, fill, filler.unlink)


@only_postgresql
def test_postgresql_telling_of_a_full_disk_does_the_same(server, database):
    def execute(statement):
        with psycopg.connect(database) as connection:
            connection.execute(statement)

    server.start()
    execute(
        "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"
    )
    trigger = "CREATE TRIGGER full_disk BEFORE INSERT ON data_{} EXECUTE FUNCTION full_disk();"
    fill = trigger.format("submittedfile") + trigger.format("judging")
    check_refusal_while_full(
        server, lambda: execute(fill), lambda: execute("DROP FUNCTION full_disk CASCADE")
    )


@only_postgresql
def test_the_server_outlasts_a_restart_of_postgresql(server, postgresql):
    (ann,) = server.start().add_people("Ann")
    waiting = ann.submit(f"import time; time.sleep(1)\n{SUM}")
    postgresql.stop()
    try:
        refused = ann.post("/problems/sum/submit", source=SUM, language="python")
        assert (refused.status, "cannot reach its data" in refused.words) == (503, True)
        eventually(lambda: "judging is held up" in server.log)
    finally:
        postgresql.start()
    assert ann.await_judgement(waiting)["judgement_type_id"] == ann.solve(SUM) == "AC"


def test_a_submission_is_as_early_as_its_arrival_however_long_it_waits(server):
    """An account's requests take turns, so the second waits while the database is locked."""
    server.write_spec("duration: 2s\n")
    (ann,) = server.start().add_people("Ann")
    ann.get("/")
    server.set_clock("start")
    other = sqlite3.connect("data/contest.sqlite3", check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(2.5, other.close).start()
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(ann.submit, [SUM, PRODUCT])) == [1, 2]
    assert all(one["contest_time"] < "0:00:02" for one in ann.call("submissions").json)
    assert ann.call("state").json["ended"]
