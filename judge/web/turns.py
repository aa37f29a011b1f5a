"""Whose turn a request waits for. That is decided before its credentials can be checked."""

import re
from collections.abc import Hashable
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from judge.web.data.models import Account

_MAX_KNOWN_CREDENTIALS = 100_000

_accounts: dict[int, tuple[int, bool]] = {}
"""From the hash of each accepted credential to its account's id, and whether it organises."""


def find_owner(environ: WSGIEnvironment) -> Hashable:
    """One request of each account is served at a time, and one of each address's strangers.

    The organiser has one for each path, so that a long download holds up none of their pages.
    """
    id, is_organiser = _accounts.get(hash(_find_credential(environ)), (None, False))
    if is_organiser:
        return id, environ["PATH_INFO"]
    return id or environ["REMOTE_ADDR"]


def remember_credential(environ: WSGIEnvironment, account: Account) -> None:
    if len(_accounts) > _MAX_KNOWN_CREDENTIALS:
        _accounts.clear()
    if credential := _find_credential(environ):
        _accounts[hash(credential)] = account.id, account.is_organiser


def _find_credential(environ: WSGIEnvironment) -> str:
    if environ["PATH_INFO"].startswith("/api"):
        return str(environ.get("HTTP_AUTHORIZATION", ""))
    cookies = environ.get("HTTP_COOKIE", "")
    found = re.search(rf"(?:^|; ){settings.SESSION_COOKIE_NAME}=(\w+)", cookies)
    return found[1] if found else ""
