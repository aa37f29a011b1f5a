"""Where a contest is reached."""

import ipaddress
import socket
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil

from judge.errors import UsageError


class Site(NamedTuple):
    listener: socket.socket
    proxy_url: str | None
    """What people type, where a reverse proxy on this machine passes their requests on."""

    @property
    def is_local(self) -> bool:
        return ipaddress.ip_address(self.listener.getsockname()[0]).is_loopback

    def list_urls(self) -> list[str]:
        host, port = self.listener.getsockname()[:2]
        hosts = [host]
        if ipaddress.ip_address(host).is_unspecified:
            addresses = (one for own in psutil.net_if_addrs().values() for one in own)
            hosts = [one.address for one in addresses if one.family == socket.AF_INET]
        urls = [f"http://{_bracket(host)}:{port}/" for host in hosts]
        return [self.proxy_url, *urls] if self.proxy_url else urls

    def find_client_address(self, peer: str, forwarded_for: str | None) -> str:
        """Only a proxy on this machine is believed, and only in what it has added itself."""
        if not forwarded_for or not self.proxy_url:
            return peer
        address = ipaddress.ip_address(peer.removeprefix("::ffff:") if "." in peer else peer)
        return forwarded_for.rpartition(",")[2].strip() if address.is_loopback else peer

    def make_settings(self) -> dict[str, Any]:
        own = _bracket(self.listener.getsockname()[0])
        hosts = ["localhost", own] if self.is_local else ["*"]
        settings: dict[str, Any] = {}
        if self.proxy_url:
            url = urlsplit(self.proxy_url)
            hosts.append(_bracket(url.hostname or ""))
            settings["CSRF_TRUSTED_ORIGINS"] = [f"{url.scheme}://{url.netloc}"]
            settings["CSRF_COOKIE_SECURE"] = settings["SESSION_COOKIE_SECURE"] = (
                url.scheme == "https"
            )
        return settings | {"ALLOWED_HOSTS": hosts}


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


def _bracket(host: str) -> str:
    return f"[{host}]" if ":" in host else host
