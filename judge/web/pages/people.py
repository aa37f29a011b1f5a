"""The organiser's pages on accounts."""

import base64
import tempfile
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path

from django.db import IntegrityError
from django.http import HttpResponse
from django.urls import reverse

from judge.contest import people
from judge.contest.people import Person
from judge.contest.scoring import fold_name
from judge.units import counted
from judge.web.data.models import Account
from judge.web.live.accounts import build_accounts, plan_accounts, set_password
from judge.web.live.refusal import Refusal, make_not_found, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.listing import list_entries
from judge.web.pages.organiser import parse_shift
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.requests import Request, read_uploads

_MOST_LISTED = 20
_MOST_MADE_AT_ONCE = 1000
"""Hashing more would outlast a proxy's patience, and the page with the passwords would be lost."""


@page("organiser")
def list_people(request: Request) -> HttpResponse:
    accounts = Account.objects.filter(is_organiser=False).order_by("name", "id")
    if not (wanted := fold_name(request.GET.get("find", "")).strip()):
        return render(request, "people.html", page=paginate(request, accounts))
    # SQLite would ignore the case of Latin letters only.
    found = [one for one in accounts if wanted in fold_name(f"{one.name}\n{one.username}")]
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
    return _show_passwords(request, planned, len(listed) - len(planned), warnings)


@page("organiser", "POST")
def switch_registration(request: Request) -> HttpResponse:
    request.contest.set_registration(is_open := request.POST.get("action") == "open")
    notice = f"Registration is {'open' if is_open else 'closed'}."
    return reply_done(request, notice, reverse("people"))


@page("organiser")
def show_person(request: Request, id: int) -> HttpResponse:
    person = _find_person(id)
    sent = request.contest.select_visible_submissions(request.account).filter(account=person)
    entries = list_entries(request, sent.order_by("-id")[:_MOST_LISTED])
    return render(request, "person.html", person=person, entries=entries)


@page("organiser", "POST")
def change_person(request: Request, id: int) -> HttpResponse:
    person, action = _find_person(id), request.POST.get("action")
    if action == "reset":
        set_password(person, password := people.make_password())
        return _show_passwords(request, [Person(person.name, person.username, password)])
    if action == "extend":
        person.extra_minutes, rest = divmod(
            parse_shift(request.POST.get("by", "")), timedelta(minutes=1)
        )
        if rest:
            raise Refusal("Extra time is in whole minutes.")
        notice = f"Their extra time is {counted(person.extra_minutes, 'minute')}."
    elif action == "rename":
        with refusing_bad_input():
            person.name = people.check_name(request.POST.get("name", ""))
        notice = "The name is changed."
    elif action in ("enable", "disable"):
        person.is_active = action == "enable"
        notice = f"The account is {action}d."
    else:
        raise Refusal("The form does not say what to do.")
    person.save(update_fields=["extra_minutes", "name", "is_active"])
    request.contest.board.note_change(person.id)
    return reply_done(request, notice, reverse("person", args=[id]))


def _find_person(id: int) -> Account:
    if not (person := Account.objects.filter(id=id, is_organiser=False).first()):
        raise make_not_found()
    return person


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


def _show_passwords(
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
