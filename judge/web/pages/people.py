"""The organiser's list of people, and making their accounts."""

import base64
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from django.db import IntegrityError
from django.http import HttpResponse
from django.urls import reverse

from judge.contest import people
from judge.contest.people import Person
from judge.web.data.models import Account
from judge.web.live.accounts import build_accounts, plan_accounts
from judge.web.live.refusal import Refusal, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.pages.searching import is_match
from judge.web.requests import Request, read_uploads

_MOST_MADE_AT_ONCE = 1000
"""Hashing more would outlast a proxy's patience, and the page with the passwords would be lost."""


@page("organiser")
def list_people(request: Request) -> HttpResponse:
    accounts = Account.objects.filter(is_organiser=False).order_by("name", "id")
    if not (wanted := request.GET.get("find", "").strip()):
        return render(request, "people.html", page=paginate(request, accounts))
    found = [one for one in accounts if is_match(wanted, one.name, one.username)]
    return render(request, "people.html", page=paginate(request, found))


@page("organiser", "POST")
def add_people(request: Request) -> HttpResponse:
    warnings: list[str] = []
    with refusing_bad_input():
        listed = _read_listed(request, warnings.append)
        planned = plan_accounts(listed)
    if not planned:
        return reply_done(request, "Everyone on that list has an account.", reverse("people"))
    if len(planned) > _MOST_MADE_AT_ONCE:
        limit = f"This page makes up to {_MOST_MADE_AT_ONCE:,} accounts at once."
        raise Refusal(f"{limit} Split the list, or give it to the command `judge accounts`.")
    try:
        Account.objects.bulk_create(build_accounts(planned))
    except IntegrityError:
        raise Refusal(
            "One of the usernames was taken just now. Send the list again.", 409
        ) from None
    request.contest.board.note_new_accounts()
    return show_passwords(request, planned, len(listed) - len(planned), warnings)


@page("organiser", "POST")
def switch_registration(request: Request) -> HttpResponse:
    request.contest.set_registration(is_open := request.POST.get("action") == "open")
    notice = f"Registration is {'open' if is_open else 'closed'}."
    return reply_done(request, notice, reverse("people"))


def _read_listed(request: Request, warn: Callable[[str], None]) -> list[Person]:
    names = filter(str.strip, request.POST.get("names", "").splitlines())
    listed = [Person(people.check_name(name)) for name in names]
    for upload in read_uploads(request, "file"):
        with tempfile.NamedTemporaryFile(prefix="judge-") as file:
            file.write(upload.content)
            file.flush()
            encoding = request.contest.workspace.programs.encoding
            listed += people.read_people(Path(file.name), encoding, warn)
    if not 1 <= len(listed) <= people.MOST_PEOPLE:
        raise Refusal(f"Type or upload from 1 to {people.MOST_PEOPLE:,} names.")
    return listed


def show_passwords(
    request: Request, made: list[Person], known: int = 0, warnings: Sequence[str] = ()
) -> HttpResponse:
    """Only hashes are kept, so the page holds its own download."""
    table = base64.b64encode(people.render_people(made).encode()).decode()
    address = request.headers.get("Origin") or request.build_absolute_uri("/")
    return render(
        request,
        "passwords.html",
        made=made,
        known=known,
        table=table,
        address=address,
        warnings=warnings,
    )
