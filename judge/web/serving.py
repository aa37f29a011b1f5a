"""Serves Django with waitress, and has people's requests take turns for its threads."""

import ipaddress
import json
import logging
import re
import socket
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import waitress.server
from django.conf import settings as django_settings
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask, WSGITask

from judge.contest.fairness import Turns
from judge.contest.times import now
from judge.errors import UsageError

ARRIVED, SENDER = "judge.arrived", "judge.sender"
"""Keys of the WSGI environment. We set the first, and the application sets the second."""

_THREADS = 8
_MAX_CONNECTIONS = 4000
_MAX_KNOWN_CREDENTIALS = 100_000
_IDLE_SECONDS = 30

_log = logging.getLogger(__name__)


class Sender(NamedTuple):
    account_id: int
    is_organiser: bool


class Site(NamedTuple):
    """Where a contest is reached."""

    listener: socket.socket
    proxy_url: str | None
    """What people type, where a reverse proxy on this machine passes their requests on."""

    @property
    def is_local(self) -> bool:
        return ipaddress.ip_address(self.listener.getsockname()[0]).is_loopback

    def make_settings(self) -> dict[str, Any]:
        own = urlsplit(show_url(*self.listener.getsockname()[:2])).netloc.rpartition(":")[0]
        hosts = ["localhost", own] if self.is_local else ["*"]
        settings: dict[str, Any] = {}
        if self.proxy_url:
            url = urlsplit(self.proxy_url)
            hosts.append(re.sub(":[0-9]+$", "", url.netloc))
            settings["CSRF_TRUSTED_ORIGINS"] = [f"{url.scheme}://{url.netloc}"]
            settings["CSRF_COOKIE_SECURE"] = settings["SESSION_COOKIE_SECURE"] = (
                url.scheme == "https"
            )
        return settings | {"ALLOWED_HOSTS": hosts}


def show_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def reserve_port(host: str, port: int) -> socket.socket:
    """Returns a socket that does not listen yet, so that nobody hangs on it during the start."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "choose another with --port or --host"
        raise UsageError(f"cannot listen on {host}, port {port}: {reason}", hint=hint) from None
    return listener


class _Parser(HTTPRequestParser):
    arrived: datetime
    """When its last byte came. The wait for a thread must not make a submission late."""

    def received(self, data: bytes) -> int:
        self.arrived = now()
        return super().received(data)


class _Task(WSGITask):
    def execute(self) -> None:
        server: Server = self.channel.server.task_dispatcher  # type: ignore[assignment]
        request: _Parser = self.request  # type: ignore[assignment]
        environ = self.get_environment()
        environ[ARRIVED] = request.arrived
        environ["REMOTE_ADDR"] = server.find_address(self.channel, request)
        # Waitress visits every open connection on each event, so idle ones would slow all down.
        self.set_close_on_finish()
        super().execute()
        if SENDER in environ:
            server.remember(request, environ[SENDER])


class _ErrorTask(ErrorTask):
    """Waitress refuses a malformed or huge request by itself. That gets the API's form too."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        body = json.dumps({"code": error.code, "message": f"{error.reason}: {error.body}"}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask
    parser_class = _Parser
    task_class = _Task

    def writable(self) -> bool:
        """While a thread is writing, waitress would spin, and keep the interpreter from it."""
        if not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return super().writable()


class Server:
    """One request of each account is served at a time, and one of each address's strangers.

    The organiser has one for each path, so that a long download holds up none of their pages.
    """

    def __init__(self, application: Callable[..., Any], site: Site, max_body_bytes: int) -> None:
        self._site = site
        self._session = re.compile(
            rf"(?:^|; ){re.escape(django_settings.SESSION_COOKIE_NAME)}=(\w+)"
        )
        self._senders: dict[int, Sender] = {}
        """From the hash of each credential that has been accepted to its account."""
        self._threads = ThreadPoolExecutor(_THREADS, "web")
        self._turns: Turns[HTTPChannel] = Turns(self._begin)
        self._waitress = waitress.server.create_server(
            application,
            _dispatcher=self,  # type: ignore[arg-type]
            sockets=[site.listener],
            ident="judge",
            asyncore_use_poll=True,
            backlog=_MAX_CONNECTIONS,
            connection_limit=_MAX_CONNECTIONS,
            channel_timeout=_IDLE_SECONDS,
            max_request_header_size=1 << 15,
            max_request_body_size=max_body_bytes,
            log_socket_errors=False,
        )
        self._waitress.channel_class = _Channel  # type: ignore[union-attr]

    def run(self) -> None:
        """Returns after Ctrl-C."""
        self._waitress.run()

    def find_address(self, channel: HTTPChannel, request: HTTPRequestParser) -> str:
        peer: str = channel.addr[0]
        if self._site.proxy_url and ipaddress.ip_address(peer).is_loopback:
            return request.headers.get("X_FORWARDED_FOR", peer).rpartition(",")[2].strip()
        return peer

    def remember(self, request: HTTPRequestParser, sender: Sender) -> None:
        if len(self._senders) > _MAX_KNOWN_CREDENTIALS:
            self._senders.clear()
        if credential := self._find_credential(request):
            self._senders[hash(credential)] = sender

    def add_task(self, channel: HTTPChannel) -> None:
        """Waitress calls this when a request is complete, and the next when it stops."""
        request = channel.requests[0]
        sender = self._senders.get(hash(self._find_credential(request)))
        if sender and sender.is_organiser:
            self._turns.add((sender, getattr(request, "path", "")), channel)
        else:
            self._turns.add(sender or self.find_address(channel, request), channel)

    def shutdown(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _find_credential(self, request: HTTPRequestParser) -> str:
        if getattr(request, "path", "").startswith("/api"):
            return request.headers.get("AUTHORIZATION", "")
        found = self._session.search(request.headers.get("COOKIE", ""))
        return found[1] if found else ""

    def _begin(self, owner: Hashable, channel: HTTPChannel) -> None:
        with suppress(RuntimeError):  # the server is stopping
            self._threads.submit(self._serve, owner, channel)

    def _serve(self, owner: Hashable, channel: HTTPChannel) -> None:
        try:
            channel.service()
        except Exception:
            _log.exception("a fault in the judge itself")
        finally:
            self._turns.finish(owner)
