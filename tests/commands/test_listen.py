"""`judge listen`, and the folders that it makes."""

import http.client
import json
import re
import signal
import socket
import threading
from pathlib import Path

import psutil
import pytest

from judge.listen import server
from judge.listen.saving import save_problem
from judge.listen.sent import parse_problem
from support.project import SUM
from support.waiting import eventually

CHROME = {"Origin": "chrome-extension://abcdef", "Content-Type": "application/json"}
FIREFOX = CHROME | {"Origin": "moz-extension://1234-abcd"}
FILES = {
    "input": {"type": "file", "fileName": "sum.in"},
    "output": {"type": "file", "fileName": "sum.out"},
}


def make_body(**changes):
    problem = {
        "name": "A. Sum",
        "group": "Example - Round 1",
        "url": "https://example.org/1/A",
        "interactive": False,
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "2 2\n", "output": "4\n"}],
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
    }
    return json.dumps(problem | changes).encode()


def post(port, body, headers=CHROME, method="POST"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, "/", body, {"Host": f"localhost:{port}"} | headers)
        return connection.getresponse().status
    finally:
        connection.close()


def start_request(port):
    connection = socket.create_connection(("127.0.0.1", port))
    head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 99"
    connection.sendall(f"POST / HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
    return connection


def save(**changes):
    return save_problem(Path(), parse_problem(make_body(**changes)))


def read_tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in files}


class Listening:
    def __init__(self, process):
        self.process = process
        self.port = int(re.search(r"port ([0-9]+)", process.stdout.readline())[1])

    def stop(self, signal_number=signal.SIGINT):
        self.process.send_signal(signal_number)
        shown = self.process.stdout.read() + self.process.stderr.read()
        assert self.process.wait() == 0
        assert "Traceback" not in shown
        return shown


@pytest.fixture
def listening(project):
    with project.start("listen", "--port", 0, "--out", "round") as process:
        try:
            yield Listening(process)
        finally:
            process.kill()


def test_a_contest_gets_a_folder_for_each_problem(project, listening, monkeypatch):
    assert post(listening.port, make_body()) == 200
    assert post(listening.port, make_body(name="B. Files", **FILES), FIREFOX) == 200
    assert post(listening.port, make_body()) == 200
    sockets = psutil.Process(listening.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}
    shown = listening.stop()
    assert "round/a-sum/  2 samples, 1.5 s, 64 MiB\n" in shown
    assert "round/b-files/  2 samples, 1.5 s, 64 MiB, sum.in, sum.out\n" in shown
    assert "round/a-sum/  is here already\n" in shown
    monkeypatch.chdir("round/a-sum")
    Path("a.py").write_text(SUM)
    ran = project.run("a.py")
    assert ran.verdicts == {"a.py": "AC"}
    assert "a-sum  A. Sum  2 tests, 1.5 s, 64 MiB" in ran.err


def test_what_a_web_page_can_send_is_refused(listening):
    port, body = listening.port, make_body()
    for origin in ("https://example.org", "null", f"http://localhost:{port}"):
        assert post(port, body, CHROME | {"Origin": origin}) == 403
    for host in ("rebound.example.org", "localhost.example.org"):
        assert post(port, body, {"Host": host, "Content-Type": "application/json"}) == 403
    assert post(port, body, {"Content-Type": "text/plain; application/json"}) == 415
    assert post(port, None, {"Origin": "https://example.org"}, "OPTIONS") == 501
    assert "it comes from a web page, https://example.org" in listening.stop(signal.SIGTERM)
    assert read_tree("round") == {}


def test_it_goes_on_after_bad_requests(listening):
    port = listening.port
    malformed = [
        b"",
        b"[]",
        b'{"name": "\xff", "tests": []}',
        b'{"group": ' + b"[" * 20_000,
        make_body(name=None),
        make_body(name="\ud800"),
        make_body(timeLimit="fast"),
        make_body(tests=[{"input": "", "output": ""}] * 1001),
    ]
    assert [post(port, body) for body in malformed] == [400] * len(malformed)
    assert post(port, None, CHROME | {"Content-Length": "-1"}) == 411
    assert post(port, None, CHROME | {"Content-Length": str(1 << 40)}) == 413
    start_request(port).close()
    with start_request(port):  # it holds up neither the next problem nor Ctrl-C
        assert post(port, make_body(name="\x1b[2JA", url="\x1b")) == 200
        assert post(port, b"", CHROME | {"Origin": "\x1b[2J"}) == 403
        shown = listening.stop()
    assert "larger than the limit of 32 MiB" in shown
    assert "\x1b" not in shown + read_tree("round")["2ja/samples.yaml"]


def test_it_goes_on_after_a_problem_cannot_be_saved(listening):
    Path("round").rmdir()
    Path("round").write_text("mine")
    assert post(listening.port, make_body()) == 500
    Path("round").unlink()
    assert post(listening.port, make_body()) == 200
    assert "A. Sum is not saved: round: cannot make this folder" in listening.stop()


def test_a_stalled_request_is_given_up(monkeypatch):
    monkeypatch.setattr(server._Handler, "timeout", 0.05)
    taken, warnings = [], []
    with server.Listener(0, taken.append, warnings.append) as listener:
        threading.Thread(target=listener.handle_request, daemon=True).start()
        with start_request(listener.port):
            assert eventually(lambda: warnings) == ["refused a request: it stopped before its end"]
    assert not taken


def test_a_taken_port_is_explained(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = project.judge("listen", "--port", taken.getsockname()[1], "--out", "round")
    assert ran.code == 2
    assert "is taken" in ran.err
    assert "the extension also sends to 1327, " in ran.err
    assert not Path("round").exists()


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("A. Brain's Photos", "a-brains-photos"),
        ("../A/B", "a-b"),
        ("--help", "help"),
        ("..", "problem"),
        ("", "problem"),
        ("null", "null"),
        ("Б. Ёжик: #1\n\0\u202e", "б-ёжик-1"),
        ("𠀀" * 300, "𠀀" * 50),
    ],
    ids=range(8),
)
def test_any_name_gives_one_plain_folder(project, name, folder):
    assert [save(name=name).is_new for _ in range(2)] == [True, False]
    assert [path.name for path in Path().iterdir()] == [folder]


def test_a_problem_that_is_sent_again_gets_only_what_it_lacks(project):
    save()
    edited = read_tree("a-sum")["samples.yaml"].replace("1.5s", "9s")
    project.write({"a-sum/samples.yaml": edited, "a-sum/1.in": "5 5\n", "a-sum/a.py": SUM})
    Path("a-sum/1.ans").unlink()
    before = read_tree("a-sum")
    Path("a-sum/2.in").unlink()
    Path("a-sum/2.ans").unlink()
    saved = save()
    assert read_tree("a-sum") == before
    assert saved.added_samples == 1
    assert saved.notes[0].startswith("kept your 1.in;")


def test_a_name_that_is_taken_gets_a_number(project):
    project.write({"a-sum/1.in": "mine", "a-sum-2": "mine"})
    folders = [save(url=url).folder.name for url in ("first", "second", "first")]
    assert folders == ["a-sum-3", "a-sum-4", "a-sum-3"]
    assert read_tree("a-sum") == {"1.in": "mine"}


def test_no_link_is_followed(project):
    save(tests=[]).folder.rename("elsewhere")
    Path("a-sum").symlink_to("elsewhere")
    assert save(tests=[]).folder.name == "a-sum-2"
    Path("a-sum-2/1.in").symlink_to("../elsewhere/1.in")
    assert save().added_samples == 1
    assert list(read_tree("elsewhere")) == ["samples.yaml"]


@pytest.mark.parametrize(
    ("changes", "note", "limits"),
    [
        ({"timeLimit": None}, "no usable time limit", "2 s, 64 MiB"),
        ({"memoryLimit": 1e30}, "no usable memory limit", "1.5 s, 256 MiB"),
        ({"memoryLimit": 1}, "the site allows 1 MiB", "1.5 s, 16 MiB"),
        (FILES | {"input": {"type": "regex", "pattern": ".*"}}, "no fixed name", "1.5 s"),
        ({"output": {"type": "file", "fileName": "../out"}}, "cannot be used", "1.5 s"),
        (FILES | {"output": FILES["input"]}, "are one file", "1.5 s"),
    ],
)
def test_a_rule_that_cannot_be_kept_gets_a_note_and_a_working_folder(
    project, changes, note, limits
):
    assert note in save(**changes).notes[0]
    project.write({"a-sum/a.py": SUM})
    ran = project.run("a-sum/a.py")
    assert ran.verdicts == {"a.py": "AC"}
    assert f"2 tests, {limits}" in ran.err


def test_a_problem_with_no_samples_takes_none_of_anothers(project):
    assert "no samples" in save(tests=[]).notes[0]
    project.problem(id="a")
    project.write({"a-sum/a.py": SUM, "1.in": "1 1", "1.ans": "2"})
    assert "found no samples for a-sum/a.py" in project.run("a-sum/a.py").err


def test_an_interactive_problems_samples_are_shown_and_not_checked(project):
    save(interactive=True)
    project.write({"a-sum/a.py": "print('? 7')"})
    ran = project.run("a-sum/a.py")
    assert (ran.code, ran.only["verdict"]) == (0, "SKIP")
    assert [test["output"] for test in ran.only["tests"]] == ["? 7\n", "? 7\n"]
    stressed = project.judge("stress", "a-sum/a.py", "--input", "a-sum/1.in")
    assert stressed.code == 2
    assert "interactive" in stressed.err
