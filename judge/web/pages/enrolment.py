"""Makes accounts from a list. Where there is doubt, it first shows what it is about to do."""

import secrets
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from django.core.cache import cache
from django.db import IntegrityError
from django.http import HttpResponse
from django.urls import reverse

from judge.contest import people
from judge.contest.enrolment import AccountPlan, plan_accounts
from judge.contest.people import Person
from judge.web.live.accounts import build_accounts, list_holders, save_accounts
from judge.web.live.refusal import Refusal, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.passwords import show_passwords
from judge.web.pages.replies import render, reply_done
from judge.web.requests import WebRequest, parse_number, read_uploads

_MAX_MADE_AT_ONCE = 1000
"""Hashing more would outlast a proxy's patience."""
_PREVIEW_SECONDS = 3600


class _Listing(NamedTuple):
    people: list[Person]
    headings: list[Person]
    """Typed lines that look like headings. Each is a person only if the organiser says so."""
    doubts: list[str]


@page("organiser", "POST")
def add_people(request: WebRequest) -> HttpResponse:
    with refusing_bad_input():
        listing = _read_listing(request)
    plan = _plan(listing.people)
    has_namesakes = any(match.may_be_namesake for match in plan.matches)
    has_namesakes |= any(newcomer.is_numbered for newcomer in plan.newcomers)
    if not (has_namesakes or listing.headings or listing.doubts):
        return _carry_out(request, plan)
    # It waits in memory, since it may hold passwords.
    token = secrets.token_hex(16)
    cache.set(f"listing:{token}", listing, _PREVIEW_SECONDS)
    return render(request, "enrolment.html", listing=listing, plan=plan, token=token)


@page("organiser", "POST")
def confirm_people(request: WebRequest) -> HttpResponse:
    form = request.POST
    key = f"listing:{form.get('token', '')}"
    listing: _Listing | None = cache.get(key)
    if not listing or not cache.delete(key):  # a second press must not make a namesake again
        raise Refusal(
            "This list was sent already, or has waited too long. Under People you can see the "
            "latest passwords, or send it again.",
            HTTPStatus.CONFLICT,
        )
    namesakes = {row for row in map(parse_number, form.getlist("namesake")) if row is not None}
    no_headings = [one for one in listing.headings if one.name in form.getlist("person")]
    return _carry_out(request, _plan(listing.people + no_headings, namesakes))


def _read_listing(request: WebRequest) -> _Listing:
    doubts: list[str] = []
    with _writing_out(request.POST.get("names", "").encode()) as path:
        listed, headings = people.read_pasted(path, doubts.append)
    encoding = request.contest.workspace.programs.encoding
    for upload in read_uploads(request, "file"):
        with _writing_out(upload.content) as path:
            listed += people.read_people(path, encoding, doubts.append)
    if not 1 <= len(listed) + len(headings) <= people.MAX_PEOPLE:
        raise Refusal(f"Type or upload from 1 to {people.MAX_PEOPLE:,} names.")
    return _Listing(listed, headings, doubts)


@contextmanager
def _writing_out(content: bytes) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile(prefix="judge-") as file:
        file.write(content)
        file.flush()
        yield Path(file.name)


def _plan(listed: list[Person], namesakes: Container[int] = ()) -> AccountPlan:
    with refusing_bad_input():
        plan = plan_accounts(listed, list_holders(), namesakes)
    if len(plan.newcomers) > _MAX_MADE_AT_ONCE:
        limit = f"This page makes up to {_MAX_MADE_AT_ONCE:,} accounts at once."
        raise Refusal(f"{limit} Split the list, or give it to the command `judge accounts`.")
    return plan


def _carry_out(request: WebRequest, plan: AccountPlan) -> HttpResponse:
    if not plan.newcomers:
        return reply_done(request, "Everyone on that list has an account.", reverse("people"))
    try:
        save_accounts(request.account, build_accounts(plan.newcomers))
    except IntegrityError:
        message = "One of the names or usernames was taken just now. Send the list again."
        raise Refusal(message, HTTPStatus.CONFLICT) from None
    request.contest.board.note_new_accounts()
    return show_passwords(request, [newcomer.person for newcomer in plan.newcomers])
