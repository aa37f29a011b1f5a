"""Why a request is not carried out."""

import errno
import logging
import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import Error as DatabaseFailure
from django.http import Http404

from judge.contest.fairness import RateLimit
from judge.errors import JudgeError, UsageError
from judge.units import counted

_POSTGRESQL_DISK_FULL = "53100"

_log = logging.getLogger(__name__)


class Refusal(Exception):
    """Its message is in whole sentences, for whoever sent the request."""

    def __init__(self, message: str, status: int = HTTPStatus.BAD_REQUEST, wait: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.wait = wait
        """After how many seconds it is worth trying again."""


def make_not_found() -> Refusal:
    """What someone may not see gets the same reply as what does not exist."""
    return Refusal("There is nothing here, or nothing that you may see.", HTTPStatus.NOT_FOUND)


def require_allowance(limit: RateLimit, owner: Hashable, what: str) -> None:
    if wait := limit.seconds_to_wait(owner):
        message = (
            f"The limit is {limit.max_count:,} {what}. Try again in {counted(wait, 'second')}."
        )
        raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS, wait)


def require_data(is_lost: bool) -> None:
    if is_lost:
        message = "The server's data has been removed, so nothing can be saved. Tell the organiser."
        raise Refusal(message, HTTPStatus.SERVICE_UNAVAILABLE)


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Turns the errors of the code that the commands share into refusals."""
    try:
        yield
    except (ValueError, UsageError) as error:
        hint = f": {error.hint}" if isinstance(error, UsageError) and error.hint else ""
        message = f"{error}{hint}"
        raise Refusal(f"{message[:1].upper()}{message[1:]}.") from None


@contextmanager
def refusing_on_failure() -> Iterator[None]:
    """If the machine has failed, it tells the sender so, and the organiser how."""
    try:
        yield
    except Http404:
        raise make_not_found() from None
    except (DatabaseFailure, OSError, JudgeError) as error:
        _log.error("a request was refused: %s", error)
        if _is_disk_full(error):
            message = "The server's disk is full, so this was not saved. Tell the organiser."
            raise Refusal(message, HTTPStatus.INSUFFICIENT_STORAGE) from None
        message = "The server cannot reach its data, so this was not done. Tell the organiser."
        raise Refusal(message, HTTPStatus.SERVICE_UNAVAILABLE) from None


def _is_disk_full(error: Exception) -> bool:
    cause = error.__cause__ or error.__context__ or error
    return (
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
    )
