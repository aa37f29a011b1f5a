"""Serves a WSGI application with Tornado's HTTP, and has requests take turns for the threads.

An event loop reads each request whole, and sends its reply. So a slow client holds no thread, and
the time of a request's arrival is known however long it then waits.
"""

import asyncio
import json
import socket
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from email.utils import formatdate
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple
from urllib.parse import unquote
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from tornado import httputil
from tornado.http1connection import HTTP1ConnectionParameters, HTTP1ServerConnection
from tornado.iostream import IOStream

from judge.contest.times import now
from judge.units import show_bytes
from judge.web.site import Site

ARRIVED = "judge.arrived"
"""The key, in the WSGI environment, of the time at which the request's last byte came."""

_THREADS = 8
_MAX_CONNECTIONS = 4000
_IDLE_SECONDS = 30
_PAUSE_SECONDS = 0.01
_CHUNK_BYTES = 1 << 17
_MAX_BODY_BYTES_IN_MEMORY = 1 << 16
# Tornado would refuse a large body with no word of why, so `_Connection` counts the bytes.
_HTTP = HTTP1ConnectionParameters(
    no_keep_alive=True, max_header_size=1 << 15, max_body_size=sys.maxsize
)


class Turn(NamedTuple):
    owner: Hashable
    """Of the requests that have the same owner, one is served at a time."""
    is_quick: bool = False
    """Quick requests share one thread. Several that compute side by side would lose half their
    time in handing the interpreter over."""


class Server:
    def __init__(
        self,
        application: WSGIApplication,
        site: Site,
        max_body_bytes: int,
        find_turn: Callable[[WSGIEnvironment], Turn],
    ) -> None:
        self._application = application
        self._site = site
        self._max_body_bytes = max_body_bytes
        self._find_turn = find_turn
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(_THREADS, "web")
        self._quick_thread = ThreadPoolExecutor(1, "quick")
        self._serving: set[asyncio.Task[None]] = set()
        self._stopping: Future[None] = Future()

    @contextmanager
    def run_in_background(self) -> Iterator[None]:
        """The loop has a thread of its own, so that Ctrl-C cannot strike in the middle of it."""
        self._site.listener.setblocking(False)
        self._site.listener.listen(_MAX_CONNECTIONS)
        loop = threading.Thread(target=asyncio.run, args=(self._run(),), name="http")
        loop.start()
        try:
            yield
        finally:
            self._stopping.set_result(None)
            loop.join()

    async def _run(self) -> None:
        self._listen()
        await asyncio.wrap_future(self._stopping)
        asyncio.get_running_loop().remove_reader(self._site.listener)
        # The requests that have a thread are finished, and the others dropped.
        for threads in (self._threads, self._quick_thread):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)

    def _listen(self) -> None:
        if not self._stopping.done():
            asyncio.get_running_loop().add_reader(self._site.listener, self._accept)

    def _pause_listening(self) -> None:
        loop = asyncio.get_running_loop()
        loop.remove_reader(self._site.listener)
        loop.call_later(_PAUSE_SECONDS, self._listen)

    def _accept(self) -> None:
        """It takes one connection, since a rush of them must not hold up the reading."""
        if len(self._serving) >= _MAX_CONNECTIONS:
            self._pause_listening()
            return
        try:
            client, address = self._site.listener.accept()
        except OSError:  # there may be no file descriptor until another connection closes
            self._pause_listening()
            return
        task = asyncio.create_task(self._serve(client, address[0]))
        self._serving.add(task)
        task.add_done_callback(self._serving.remove)

    async def _serve(self, client: socket.socket, peer: str) -> None:
        connection = _Connection(client, self._max_body_bytes)
        with suppress(OSError), closing(connection):  # the client has left, or is idle
            environ = await connection.read_request()
            if not environ:
                return
            forwarded_for = environ.get("HTTP_X_FORWARDED_FOR")
            environ["REMOTE_ADDR"] = self._site.find_client_address(peer, forwarded_for)
            owner, is_quick = self._find_turn(environ)
            threads = self._quick_thread if is_quick else self._threads
            async with self._turns.setdefault(owner, asyncio.Lock()):
                if self._stopping.done():
                    return
                body = await asyncio.get_running_loop().run_in_executor(
                    threads, self._application, environ, connection.start_response
                )
            with closing(body):  # type: ignore[type-var]
                await connection.send(body)


class _Connection(httputil.HTTPServerConnectionDelegate, httputil.HTTPMessageDelegate):
    """It carries one request, since a browser's idle connections would use up the limit."""

    def __init__(self, client: socket.socket, max_body_bytes: int) -> None:
        self._stream = IOStream(client)
        self._max_body_bytes = max_body_bytes
        self._body = SpooledTemporaryFile(_MAX_BODY_BYTES_IN_MEMORY)  # noqa: SIM115
        self._environ: WSGIEnvironment = {}
        self._refusal: tuple[HTTPStatus, str] | None = None
        self._is_read = asyncio.Event()
        self._has_ended = asyncio.Event()
        """Whether the client has sent all that it will."""

    async def read_request(self) -> WSGIEnvironment | None:
        """Returns None if the client has left, or has been refused."""
        async with asyncio.timeout(_IDLE_SECONDS) as self._idleness:
            HTTP1ServerConnection(self._stream, _HTTP).start_serving(self)
            await self._is_read.wait()
        if self._refusal:
            await self._refuse(*self._refusal)
        return self._environ if ARRIVED in self._environ else None

    def start_response(self, status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        code, reason = status.split(" ", 1)
        self._status = httputil.ResponseStartLine("HTTP/1.1", int(code), reason)
        self._headers = httputil.HTTPHeaders(Date=formatdate(usegmt=True))
        for name, value in headers:
            self._headers.add(name, value.strip())

    async def send(self, body: Iterable[bytes]) -> None:
        if self._environ["REQUEST_METHOD"] == "HEAD":
            body = ()
        chunks = (
            part[start : start + _CHUNK_BYTES]
            for part in body
            for start in range(0, len(part), _CHUNK_BYTES)
        )
        async with asyncio.timeout(_IDLE_SECONDS) as self._idleness:
            await self._http.write_headers(self._status, self._headers, next(chunks, b""))
            for chunk in chunks:
                await asyncio.sleep(0)  # or a fast download would put off others' arrival
                self._note_activity()
                await self._http.write(chunk)
            # To close on bytes that are unread would reset the connection, and lose a refusal.
            await self._has_ended.wait()
        self._http.finish()

    def close(self) -> None:
        self._is_read.set()
        self._stream.close()
        self._body.close()

    async def _refuse(self, code: HTTPStatus, message: str) -> None:
        body = json.dumps({"code": code, "message": message}).encode()
        headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        self.start_response(f"{code} {code.phrase}", headers)
        await self.send([body])

    def _note_activity(self) -> None:
        if not self._idleness.expired():
            self._idleness.reschedule(asyncio.get_running_loop().time() + _IDLE_SECONDS)

    # Tornado calls the rest.

    def start_request(
        self, server_conn: object, request_conn: httputil.HTTPConnection
    ) -> httputil.HTTPMessageDelegate:
        if self._environ:
            return httputil.HTTPMessageDelegate()  # it ignores a second request
        self._http = request_conn
        return self

    def headers_received(self, start_line: Any, headers: httputil.HTTPHeaders) -> None:
        self._environ = _make_environ(start_line, headers)
        with suppress(ValueError):  # Tornado refuses what is no number
            self._check_size(int(headers.get("Content-Length", "0")))

    def data_received(self, chunk: bytes) -> None:
        if self._is_read.is_set():
            return
        self._note_activity()
        try:
            self._body.write(chunk)
            self._body.flush()
        except OSError:
            message = "The server has no room for this, so it was not saved. Tell the organiser."
            self._refusal = HTTPStatus.INSUFFICIENT_STORAGE, message
            self._is_read.set()
        else:
            self._check_size(self._body.tell())

    def finish(self) -> None:
        if not self._is_read.is_set():
            length = str(self._body.tell())
            self._body.seek(0)
            self._environ |= {ARRIVED: now(), "CONTENT_LENGTH": length, "wsgi.input": self._body}
        self._is_read.set()
        self._has_ended.set()

    def on_close(self, server_conn: object) -> None:
        self._is_read.set()
        self._has_ended.set()

    def _check_size(self, size: int) -> None:
        if size > self._max_body_bytes:
            message = f"The request is larger than the limit of {show_bytes(self._max_body_bytes)}."
            self._refusal = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message
            self._is_read.set()


def _make_environ(
    line: httputil.RequestStartLine, headers: httputil.HTTPHeaders
) -> WSGIEnvironment:
    path, _, query = line.path.partition("?")
    environ = {
        "REQUEST_METHOD": line.method,
        "PATH_INFO": "/" + unquote(path, "latin-1").lstrip("/"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": headers.get("Content-Type", ""),
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "wsgi.url_scheme": "http",
        "wsgi.file_wrapper": lambda file, _: FileWrapper(file, _CHUNK_BYTES),
    }
    for name, value in headers.items():
        if "_" not in name:  # or X_Forwarded_For could pass for the proxy's X-Forwarded-For
            environ[f"HTTP_{name.upper().replace('-', '_')}"] = value
    return environ
