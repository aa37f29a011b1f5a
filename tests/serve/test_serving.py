"""The HTTP server by itself, in front of an application that echoes what it is sent."""

import http.client
import json
import select
import socket
import threading
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from io import BytesIO

import pytest

from judge.web import serving
from judge.web.site import Site, reserve_port
from support.waiting import eventually

MAX_BODY_BYTES = 1 << 20


class Echo:
    """A request's owner is its query. /wait holds its thread, and /large has a long reply."""

    def __init__(self, site):
        self.address = site.listener.getsockname()
        self.requests, self.may_go_on, self.sockets = [], threading.Event(), ExitStack()

    def __call__(self, environ, start_response):
        self.requests.append(environ)
        if environ["PATH_INFO"] == "/wait":
            assert self.may_go_on.wait(60)
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        if environ["PATH_INFO"] == "/large":
            body = bytes(30 << 20)
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return environ["wsgi.file_wrapper"](BytesIO(body), 1)

    def connect(self, data=b""):
        connection = self.sockets.enter_context(socket.create_connection(self.address, 60))
        connection.sendall(data)
        return connection

    def post(self, target, body=b"", headers=None):
        headers = f"Content-Length: {len(body)}" if headers is None else headers
        return self.connect(
            f"POST {target} HTTP/1.1\r\nHost: a\r\n{headers}\r\n\r\n".encode() + body
        )


def find_turn(environ):
    query = environ["QUERY_STRING"]
    return serving.Turn(query, is_quick=query.startswith("quick"))


def read(connection):
    """Returns the reply's status and its body."""
    with closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        return reply.status, reply.read()


@pytest.fixture
def echo(caplog):
    with reserve_port("127.0.0.1", 0) as listener:
        application = Echo(site := Site(listener, "https://contest.example.org/"))
        server = serving.Server(application, site, MAX_BODY_BYTES, find_turn)
        with server.run_in_background(), closing(application.sockets):
            yield application
            application.may_go_on.set()
    assert caplog.get_records("call") == caplog.records == []


def test_a_flood_waits_for_itself_and_keeps_its_times_of_arrival(echo):
    flood = [echo.post("/wait?ann", b"%d" % number) for number in range(30)]
    assert read(echo.post("/?bo", b"mine")) == (200, b"mine")
    assert len(echo.requests) == 2
    released_at = datetime.now(UTC)
    echo.may_go_on.set()
    assert [read(one) for one in flood] == [(200, b"%d" % number) for number in range(30)]
    assert all(request[serving.ARRIVED] < released_at for request in echo.requests)


def test_a_request_arrives_with_its_last_byte_even_while_every_thread_is_busy(echo):
    for number in range(20):
        echo.post(f"/wait?{number}")
    slow = echo.post("/?ann", b"a", "Content-Length: 2")
    time.sleep(0.05)
    finished_at = datetime.now(UTC)
    slow.sendall(b"b")
    assert read(echo.post("/", headers=f"Content-Length: {1 << 40}"))[0] == 413  # needs no thread
    released_at = datetime.now(UTC)
    echo.may_go_on.set()
    assert read(slow) == (200, b"ab")
    (request,) = (one for one in echo.requests if one["QUERY_STRING"] == "ann")
    assert finished_at < request[serving.ARRIVED] < released_at


def test_quick_requests_share_a_thread_that_no_other_takes(echo):
    for number in range(20):
        echo.post(f"/wait?{number}")
    assert read(echo.post("/?quick-ann", b"mine")) == (200, b"mine")
    echo.post("/wait?quick-ann")
    eventually(lambda: len(echo.requests) == serving._THREADS + 2)
    behind = echo.post("/?quick-bo", b"next")
    assert select.select([behind], [], [], 0.05)[0] == []
    echo.may_go_on.set()
    assert read(behind) == (200, b"next")


def test_slow_senders_and_readers_hold_no_thread_and_no_turn(echo):
    for _ in range(10):
        echo.connect(b"GET / HT")
        echo.post("/?ann", b"a", "Content-Length: 2")
    readers = [echo.post("/large?ann") for _ in range(10)]
    assert read(echo.post("/?ann", b"next")) == (200, b"next")
    assert read(readers[0]) == (200, bytes(30 << 20))


def test_past_the_limit_a_connection_waits_until_an_idle_one_is_closed(echo, monkeypatch):
    monkeypatch.setattr(serving, "_MAX_CONNECTIONS", 3)
    monkeypatch.setattr(serving, "_IDLE_SECONDS", 0.3)
    start = time.monotonic()
    idle = [echo.connect(), echo.post("/", b"a", "Content-Length: 2"), echo.connect(b"GET /")]
    assert read(echo.post("/", b"late")) == (200, b"late")
    assert time.monotonic() - start >= 0.3
    assert [one.recv(1) for one in idle] == [b""] * 3
    for _ in range(3):
        echo.post("/large")
    assert read(echo.post("/", b"later")) == (200, b"later")


def test_an_upload_may_take_longer_than_a_connection_may_be_idle(echo, monkeypatch):
    monkeypatch.setattr(serving, "_IDLE_SECONDS", 1)
    slow = echo.post("/", headers="Content-Length: 12")
    for _ in range(12):
        time.sleep(0.1)
        slow.sendall(b"a")
    assert read(slow) == (200, b"a" * 12)


def test_a_body_is_limited_whether_or_not_it_tells_its_length(echo):
    def post_in_chunks(body):
        return echo.post("/", b"%x\r\n%b" % (MAX_BODY_BYTES, body), "Transfer-Encoding: chunked")

    body = bytes(MAX_BODY_BYTES)
    assert (
        read(echo.post("/", body)) == read(post_in_chunks(body + b"\r\n0\r\n\r\n")) == (200, body)
    )
    told = echo.post("/", headers=f"Content-Length: {MAX_BODY_BYTES + 1}")
    for connection in (told, post_in_chunks(body + b"\r\n1\r\na")):
        status, reply = read(connection)
        assert status == json.loads(reply)["code"] == 413
    assert len(echo.requests) == 2


def test_a_client_that_sends_all_before_it_reads_is_told_the_limit(echo):
    status, reply = read(echo.post("/", bytes(30 * MAX_BODY_BYTES)))
    assert (status, "limit of 1 MiB" in json.loads(reply)["message"]) == (413, True)


def test_an_upload_that_finds_no_room_is_refused(echo, monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", lambda **_: open("/dev/full", "w+b"))  # noqa: SIM115
    assert read(echo.post("/", bytes(MAX_BODY_BYTES)))[0] == 507
    assert read(echo.post("/", b"small")) == (200, b"small")
    assert len(echo.requests) == 1


@pytest.mark.parametrize("owner", ["ann", "quick"])
def test_a_request_that_has_a_thread_is_answered_when_the_server_stops(owner):
    with reserve_port("127.0.0.1", 0) as listener:
        echo = Echo(site := Site(listener, None))
        with echo.sockets:
            with serving.Server(echo, site, MAX_BODY_BYTES, find_turn).run_in_background():
                begun = echo.post(f"/wait?{owner}", b"begun")
                eventually(lambda: echo.requests)
                echo.post(f"/?{owner}", b"waiting")
                threading.Timer(0.3, echo.may_go_on.set).start()
            assert (read(begun), len(echo.requests)) == ((200, b"begun"), 1)


def test_what_is_malformed_or_comes_second_reaches_nobody(echo):
    assert read(echo.connect(b"nonsense\r\n\r\n"))[0] == 400
    assert read(echo.post("/", headers="Content-Length: many"))[0] == 400
    assert read(echo.connect(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n" * 2)) == (200, b"")
    with echo.connect(b"HEAD /large HTTP/1.0\r\n\r\n").makefile("rb") as reply:
        assert reply.read().endswith(b"\r\n\r\n")
    assert len(echo.requests) == 2


def test_a_client_that_leaves_is_served_only_if_it_has_sent_all(echo):
    echo.post("/half?ann", b"a", "Content-Length: 2").close()
    echo.post("//whole%20one?ann", b"ab").close()
    read(echo.post("/last?ann"))
    assert [request["PATH_INFO"] for request in echo.requests] == ["/whole one", "/last"]


def test_only_the_address_that_the_proxy_adds_is_believed(echo):
    read(
        echo.post(
            "/", headers="X-Forwarded-For: 192.0.2.9, 192.0.2.1\r\nX_Forwarded_For: 192.0.2.7"
        )
    )
    assert echo.requests[0]["REMOTE_ADDR"] == "192.0.2.1"


@pytest.mark.parametrize(
    ("proxy_url", "peer", "is_believed"),
    [
        ("https://contest.example.org/", "::1", True),
        ("https://contest.example.org/", "::ffff:127.0.0.1", True),
        ("https://contest.example.org/", "192.0.2.5", False),
        ("https://contest.example.org/", "::ffff:192.0.2.5", False),
        (None, "127.0.0.1", False),
    ],
)
def test_only_a_proxy_on_this_machine_can_name_a_client(proxy_url, peer, is_believed):
    found = Site(None, proxy_url).find_client_address(peer, "192.0.2.1")
    assert found == ("192.0.2.1" if is_believed else peer)
