"""Receives the extension's requests on this machine, and refuses those of web pages."""

import errno
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from judge.errors import Error, UsageError
from judge.listen.sent import SentProblem, parse_problem
from judge.units import show_bytes

EXTENSION_PORTS = (1327, 4244, 6174, 10042, 10043, 10045, 27121)
"""The extension sends to all of these, each for some other tool, without being set up to."""
MAX_BODY_BYTES = 32 << 20

_STALL_SECONDS = 10
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1)(:[0-9]+)?", re.IGNORECASE)
_EXTENSION_SCHEMES = ("chrome-extension://", "moz-extension://")


class Listener(ThreadingTCPServer):
    """Each connection has a thread, so one that stalls holds up no other."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64

    def __init__(
        self, port: int, take: Callable[[SentProblem], None], warn: Callable[[str], None]
    ) -> None:
        """`take` and `warn` are called by one thread at a time."""
        self._take, self._warn = take, warn
        self._turn = threading.Lock()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise _describe_port_error(port, error) from None

    @property
    def port(self) -> int:
        return self.server_address[1]

    def stop_taking(self) -> None:
        """Waits for a problem that is being taken, and lets no other begin."""
        self._turn.acquire()

    def take(self, problem: SentProblem) -> None:
        with self._turn:
            self._take(problem)

    def warn(self, message: str) -> None:
        with self._turn:
            self._warn(message)


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class _Handler(BaseHTTPRequestHandler):
    """Has only POST, so a page that asks for leave with OPTIONS is turned down."""

    server: Listener
    timeout = _STALL_SECONDS

    def handle(self) -> None:
        with suppress(ConnectionError):  # the extension hangs up after half a second
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the requests off the terminal."""

    def do_POST(self) -> None:
        try:
            _refuse_web_page(self.headers)
            status = self._hand_over(self._read_problem())
        except _Refusal as refusal:
            self.server.warn(f"refused a request: {refusal}")
            status = refusal.status
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _read_problem(self) -> SentProblem:
        length = self.headers.get("Content-Length", "").strip()
        if not re.fullmatch("[0-9]{1,20}", length):
            raise _Refusal(HTTPStatus.LENGTH_REQUIRED, "it does not state its length")
        if int(length) > MAX_BODY_BYTES:
            reason = f"it is larger than the limit of {show_bytes(MAX_BODY_BYTES)}"
            raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        try:
            return parse_problem(self.rfile.read(int(length)))
        except OSError:
            raise _Refusal(HTTPStatus.REQUEST_TIMEOUT, "it stopped before its end") from None
        except UsageError as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, error.message) from None

    def _hand_over(self, problem: SentProblem) -> HTTPStatus:
        try:
            self.server.take(problem)
        except (Error, OSError) as error:
            where = f"{error.place}: " if isinstance(error, Error) and error.place else ""
            self.server.warn(f"{problem.name[:100]} is not saved: {where}{error}")
            return HTTPStatus.INTERNAL_SERVER_ERROR
        return HTTPStatus.OK


def _refuse_web_page(headers: Message) -> None:
    """A page can send to localhost too, but it cannot choose its Origin or the Host.

    Nor can it send JSON to another site without leave. A page whose own name was turned to
    127.0.0.1 (DNS rebinding) needs no leave, but the Host gives it away.
    """
    origin, host = headers.get("Origin"), headers.get("Host", "")
    if origin is not None and not origin.startswith(_EXTENSION_SCHEMES):
        raise _Refusal(HTTPStatus.FORBIDDEN, f"it comes from a web page, {origin[:100]}")
    if not _LOOPBACK_HOST.fullmatch(host):
        raise _Refusal(HTTPStatus.FORBIDDEN, f"it is for {host[:100] or 'no host'}, not localhost")
    if headers.get_content_type() != "application/json":
        raise _Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its type is not application/json")


def _describe_port_error(port: int, error: OSError) -> UsageError:
    others = ", ".join(str(other) for other in EXTENSION_PORTS if other != port)
    hint = f"choose another with --port; the extension also sends to {others}"
    if error.errno == errno.EADDRINUSE:
        return UsageError(f"port {port} is taken, perhaps by another `judge listen`", hint=hint)
    return UsageError(f"cannot listen on port {port}: {error.strerror}", hint=hint)
