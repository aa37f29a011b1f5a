"""Each folder contest-* holds a released version's data of a contest, and what its server gave.

The problems are those of v1. To add one, hold a short contest with that version, and dump its
database with sqlite3's `.dump`.
"""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.comparing import only_fields_of
from support.serving import Client, Server

HERE = Path(__file__).parent

pytestmark = pytest.mark.slow


@pytest.fixture(params=sorted(HERE.glob("contest-*")), ids=lambda path: path.name)
def released(request):
    return request.param


@pytest.fixture
def edits():
    """SQL that changes the data before this release first opens it."""
    return ""


@pytest.fixture
def server(project, released, edits):
    shutil.copytree(HERE / "v1" / "workspace", project.folder, dirs_exist_ok=True)
    shutil.copy(released / "contest.yaml", project.folder)
    (data := project.folder / "data").mkdir(0o700)
    with closing(sqlite3.connect(data / "contest.sqlite3")) as database:
        database.executescript((released / "data.sql").read_text() + edits)
    started = Server(project).start()
    yield started
    assert started.stop() == 0


def test_a_contests_data_opens_whole(server, released, project):
    accounts = csv.DictReader((released / "people.csv").read_text().splitlines())
    organiser, ann = (Client(server, **account).sign_in() for account in accounts)
    assert organiser.get("/organiser/results.csv").body == (released / "results.csv").read_bytes()
    # The API now calls Python by its id in CLICS.
    replies = (released / "api.json").read_text().replace('id": "python"', 'id": "python3"')
    for endpoint, old in json.loads(replies).items():
        assert only_fields_of(old, organiser.call(endpoint).json) == old
    frozen = json.loads((released / "frozen.json").read_text())
    assert only_fields_of(frozen, ann.call("scoreboard").json["rows"]) == frozen
    source = (project.folder / "solutions/total/total.py").read_bytes()
    assert ann.get("/submissions/2/source").body == source
    assert "token 1: expected 6741" in organiser.get("/submissions/1").words
    assert "SyntaxError" in organiser.get("/submissions/3").words


@pytest.mark.parametrize(
    "edits",
    ["""UPDATE data_judging SET score = 13.333333, parts = '{"small": 13.333333}' WHERE id = 1;"""],
)
def test_thirds_that_were_stored_at_six_places_become_exact(server, project):
    with closing(sqlite3.connect(project.folder / "data/contest.sqlite3")) as database:
        score, parts = database.execute("SELECT score, parts FROM data_judging").fetchone()
    assert (score, json.loads(parts)) == (40 / 3, {"small": 40 / 3})
