"""The Contest API."""

import io
import re
import socket
import zipfile

import pytest

from support.project import SUM
from support.serving import Client, encode_form, on_both_databases

pytestmark = pytest.mark.slow

TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00")
DURATION = re.compile(r"-?\d+:[0-5]\d:[0-5]\d\.\d{3}")


@pytest.mark.parametrize("scoring", ["icpc", "points"])
def test_each_endpoint_has_what_access_promises(server, scoring):
    server.write_spec(f"duration: 5h\nfreeze: 1h\nscoring: {scoring}\n")
    (ann,) = server.start().add_people("Ann")
    assert (ann.call("").json["start_time"], ann.call("problems").json) == (None, [])
    server.set_clock("start")
    assert ann.solve("1 / 0") == "RTE"
    ann.call("clarifications", {"text": "Why?"})
    assert ann.call("/api/").json["version"] == "2026-01"
    (contest,) = ann.call("/api/contests").json
    assert (contest["duration"], contest["scoreboard_freeze_duration"]) == (
        "5:00:00.000",
        "1:00:00.000",
    )
    assert contest["scoreboard_type"] == {"icpc": "pass-fail", "points": "score"}[scoring]
    assert ("penalty_time" in contest) == (scoring == "icpc")
    endpoints = ann.call("access").json["endpoints"]
    assert len(endpoints) == 10
    for endpoint in endpoints:
        path = "" if endpoint["type"] == "contest" else endpoint["type"]
        found = ann.call(path).json
        assert found
        for one in found if isinstance(found, list) else [found]:
            optional = {"score", "max_score"} if scoring == "icpc" else set()
            assert set(one) == set(endpoint["properties"]) - optional
            assert not isinstance(found, list) or ann.call(f"{path}/{one['id']}").json == one
            for key in {"time", "start_time", "end_time", "started"} & set(one):
                assert TIME.fullmatch(one[key])
            assert all(DURATION.fullmatch(one[key]) for key in one if key.endswith("contest_time"))
    types = {one["id"]: one["penalty"] for one in ann.call("judgement-types").json}
    assert (types["RTE"], types["CE"], types["JE"]) == (scoring == "icpc", False, False)
    assert ann.call("submissions?problem_id=other").json == []
    assert len(ann.call("clarifications?problem_id=").json) == 1


def test_a_submission_is_posted_as_json_or_as_a_form(server):
    (ann,) = server.start().add_people("Ann")
    files = {"main.py": "import part", "part.py": SUM}
    posted = ann.call_submit(files, team_id=ann.id, entry_point="main.py")
    assert (posted.status, ann.call(posted.headers["Location"]).json) == (201, posted.json)
    archive = zipfile.ZipFile(io.BytesIO(ann.call(f"/api/{posted.json['files'][0]['href']}").body))
    assert {name: archive.read(name).decode() for name in archive.namelist()} == files
    form = encode_form({"problem": "sum", "language": "python"}, [("code[]", "a.py", SUM.encode())])
    for id in (posted.json["id"], ann.call("submissions", *form).json["id"]):
        assert ann.await_judgement(id)["judgement_type_id"] == "AC"


def test_the_entry_point_decides_which_of_several_files_starts(server):
    (ann,) = server.start().add_people("Ann")
    files = {"main.py": "print(0)", "right.py": SUM}
    refused = ann.call_submit(files, entry_point="right.py")
    assert (refused.status, "would start from main.py" in refused.json["message"]) == (400, True)


@on_both_databases
def test_a_bad_request_gets_its_code_and_a_message(server):
    (ann,) = server.start().add_people("Ann")
    source = {"a.py": SUM}
    for reply, status in [
        (server.stranger.call_submit(source), 401),
        (Client(server, "ann", "wrong").call("problems"), 401),
        (server.stranger.call("problems", Authorization="Basic ÿ!"), 401),
        (ann.call_submit(source, problem="\0"), 400),
        (ann.call_submit(source, language="cobol"), 400),
        (ann.call_submit(source, team_id="1"), 403),
        (ann.call_submit(source, time="2026-01-01T00:00:00Z"), 400),
        (ann.call_submit({}), 400),
        (ann.call("submissions", {"problem_id": "sum"}), 400),
        (ann.call("submissions", b'{"x":' + b"[" * 100_000), 400),
        (ann.call("submissions", b"\xff"), 400),
        (ann.call("submissions", b"x", "multipart/form-data"), 400),
        (ann.call("clarifications", {"text": " "}), 400),
        (ann.call("clarifications", {"text": "x" * 4001}), 413),
        (ann.call("clarifications", {"text": "x", "to_team_ids": ["1"]}), 403),
        (ann.call("problems", {}), 405),
        (ann.call("submissions/" + "9" * 30), 404),
        (ann.call("teams/%00"), 404),
        (ann.call("/api/contests/other"), 404),
        (ann.call("/api/nothing"), 404),
    ]:
        assert (reply.status, reply.json["code"]) == (status, status), reply.json
        assert reply.json["message"].endswith(".")
    assert ann.call("submissions").json == []


@on_both_databases
def test_an_answer_goes_to_the_asker_or_to_everyone(server):
    (ann, bo), organiser = server.start().add_people("Ann", "Bo"), server.organiser
    question = ann.call("clarifications", {"text": "Why?\0", "problem_id": "sum"}).json
    answer = {"text": "Privately.", "reply_to_id": question["id"]}
    for recipient in ({"to_team_ids": [ann.id]}, {"to_team_id": ann.id}):
        assert organiser.call("clarifications", answer | recipient).status == 201
    assert (len(ann.call("clarifications").json), bo.call("clarifications").json) == (3, [])
    organiser.call("clarifications", answer | {"text": "Because."})
    (public,) = bo.call("clarifications").json
    assert (public["text"], public["reply_to_id"]) == ("> Why?\ufffd\n\nBecause.", None)
    page = bo.get("/messages").words
    assert "A contestant asked" in page and "Privately" not in page and "Ann" not in page
    assert [ann.call("clarifications", {"text": "?"}).status for _ in range(5)][-2:] == [201, 429]


def test_ids_errors_and_the_order_of_equals_are_those_of_clics(server):
    server.write_spec("duration: 1h\n")
    ann, *_ = server.start().add_people("ann", "Zoe", "Øyvind", "Eva", "Émile", "Pia")
    server.set_clock("start")
    assert [one["id"] for one in ann.call("languages").json] == ["python3"]
    for language in ("python3", "python"):
        assert ann.call_submit({"a.py": "("}, language=language).json["language_id"] == "python3"
    names = {one["id"]: one["name"] for one in ann.call("teams").json}
    listed = [names[row["team_id"]] for row in ann.call("scoreboard").json["rows"]]
    assert listed == ["ann", "Émile", "Eva", "Øyvind", "Pia", "Zoe"]
    for reply, status in [
        (server.stranger.call("account"), 404),
        (server.stranger.call("problems", Host="other.example"), 400),
        (ann.call("submissions", b"", **{"Content-Length": str(1 << 40)}), 413),
    ]:
        assert (reply.status, reply.json["code"]) == (status, status) and reply.json["message"]
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"HEAD /api/contests HTTP/1.0\r\nHost: localhost\r\n\r\n")
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert b"200 OK" in head and body == b""


def test_the_state_changes_in_the_order_of_clics(server):
    server.write_spec("duration: 1h\n")
    server.start()

    def list_events():
        state = server.stranger.call("state").json
        return sorted(filter(state.get, state), key=state.get)

    for action in ("start", "freeze", "thaw"):
        server.set_clock(action)
    assert list_events() == ["started"]
    for action in ("freeze", "end"):
        server.set_clock(action)
    server.organiser.do("/organiser/finalize")
    assert list_events() == ["started", "frozen", "ended", "finalized"]
    server.set_clock("thaw")
    assert list_events()[-2:] == ["thawed", "end_of_updates"]
