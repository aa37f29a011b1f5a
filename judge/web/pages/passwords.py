"""The page of new passwords. The data has only hashes, so they wait in the server's memory."""

import base64
import secrets
import threading
from collections.abc import Sequence
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpResponse, HttpResponseRedirect
from django.urls import reverse

from judge.contest.people import Person, render_people
from judge.web.data.models import Account
from judge.web.pages.access import page
from judge.web.pages.replies import render
from judge.web.requests import WebRequest

_KEPT_HOURS = 12
_KEPT = timedelta(hours=_KEPT_HOURS)
_adding = threading.Lock()


class _Batch(NamedTuple):
    id: str
    made_at: datetime
    address: str
    """The server's, as the organiser's browser knows it."""
    people: Sequence[Person]
    hashes: dict[str, str]
    """By username. They tell whether a password has been changed since."""


def show_passwords(request: WebRequest, made: Sequence[Person]) -> HttpResponse:
    """Answers a form that has saved these passwords. Reloading the answer sends no form again."""
    address = request.headers.get("Origin") or request.build_absolute_uri("/")
    batch = _Batch(secrets.token_hex(8), request.arrived, address, made, _read_hashes(made))
    with _adding:
        cache.set(_name_key(request), [batch, *_list_batches(request)], _KEPT.total_seconds())
    location = f"{reverse('passwords')}?batch={batch.id}"
    return HttpResponseRedirect(location, status=HTTPStatus.SEE_OTHER)


@page("organiser")
def show_batch(request: WebRequest) -> HttpResponse:
    """Without a batch in its address it shows the latest, for when a form's answer was lost."""
    batches, wanted = _list_batches(request), request.GET.get("batch")
    batch = next((one for one in batches if wanted in (one.id, None)), None)
    valid = []
    if batch:
        unchanged = dict(_read_hashes(batch.people).items() & batch.hashes.items())
        valid = [person for person in batch.people if person.username in unchanged]
    return render(
        request,
        "passwords.html",
        batch=batch,
        others=[one for one in batches if one is not batch],
        valid=valid,
        table=base64.b64encode(render_people(valid).encode()).decode(),
        kept_hours=_KEPT_HOURS,
    )


def _name_key(request: WebRequest) -> str:
    return f"passwords:{request.account.id}"


def _list_batches(request: WebRequest) -> list[_Batch]:
    """Returns this organiser's own, the latest first."""
    batches: list[_Batch] = cache.get(_name_key(request), [])
    return [batch for batch in batches if request.arrived - batch.made_at < _KEPT]


def _read_hashes(people: Sequence[Person]) -> dict[str, str]:
    accounts = Account.objects.filter(username__in=[person.username for person in people])
    return dict(accounts.values_list("username", "password"))
