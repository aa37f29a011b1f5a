"""Whose turn a request waits for. That is decided before its credentials can be checked."""

import re
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from judge.web.data.models import Account
from judge.web.serving import Turn

_MAX_KNOWN_CREDENTIALS = 100_000
_QUICK_PAGES = re.compile(r"/(|scoreboard|problems/[^/]+|submissions|messages)")
_QUICK_POLLS = re.compile(rf"{_QUICK_PAGES.pattern}|/submissions/\d+")
"""A poll leaves out the submission's source, which may be long."""

_accounts: dict[int, tuple[int, bool]] = {}
"""From the hash of each accepted credential to its account's id, and whether it organises."""


def find_turn(environ: WSGIEnvironment) -> Turn:
    """One request of each account is served at a time, and one of each address's strangers.

    The organiser has one for each path, so that a long download holds up none of their pages.
    """
    id, is_organiser = _accounts.get(hash(find_credential(environ)), (None, False))
    if is_organiser:
        return Turn((id, environ["PATH_INFO"]))
    return Turn(id or environ["REMOTE_ADDR"], _is_quick(environ))


def remember_credential(credential: str, account: Account) -> None:
    if len(_accounts) > _MAX_KNOWN_CREDENTIALS:
        _accounts.clear()
    if credential:
        _accounts[hash(credential)] = account.id, account.is_organiser


def find_credential(environ: WSGIEnvironment) -> str:
    if environ["PATH_INFO"].startswith("/api"):
        return str(environ.get("HTTP_AUTHORIZATION", ""))
    cookies = environ.get("HTTP_COOKIE", "")
    found = re.search(rf"(?:^|; ){settings.SESSION_COOKIE_NAME}=(\w+)", cookies)
    return found[1] if found else ""


def _is_quick(environ: WSGIEnvironment) -> bool:
    """The pages that contestants leave open are, unless they write and must wait for the disk."""
    may_write = environ["REQUEST_METHOD"] != "GET" or "seen=" in environ["QUERY_STRING"]
    paths = _QUICK_POLLS if "HTTP_X_LIVE" in environ else _QUICK_PAGES
    return not may_write and bool(paths.fullmatch(environ["PATH_INFO"]))
