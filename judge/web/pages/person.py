"""The organiser's page on one account."""

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from judge.contest import people
from judge.contest.people import Person
from judge.web.data.models import Account
from judge.web.live.accounts import rename, set_password
from judge.web.live.changes import RecordChange
from judge.web.live.clock import set_extra_time
from judge.web.live.log import name_account, write_log
from judge.web.live.refusal import Refusal
from judge.web.live.roles import can_delete, change_role, is_protected
from judge.web.pages.access import page
from judge.web.pages.confirming import offer_change
from judge.web.pages.listing import list_entries
from judge.web.pages.passwords import show_passwords
from judge.web.pages.replies import render, reply_done
from judge.web.requests import WebRequest

_MAX_LISTED = 20


@page("organiser")
def show_person(request: WebRequest, id: int) -> HttpResponse:
    person = get_object_or_404(Account, id=id)
    sent = request.contest.select_visible_submissions(request.account).filter(account=person)
    return render(
        request,
        "person.html",
        person=person,
        entries=list_entries(request, sent.order_by("-id")[:_MAX_LISTED]),
        is_protected=is_protected(request.account, person),
        can_delete=can_delete(person),
    )


@page("organiser", "GET", "POST")
def change_person(request: WebRequest, id: int) -> HttpResponse:
    person, action = get_object_or_404(Account, id=id), request.POST.get("action")
    if action == "reset":
        return _reset_password(request, person)
    if action == "rename":
        return _rename(request, person)

    def make_change(form: QueryDict) -> RecordChange:
        if form.get("action") == "extend":
            return set_extra_time(request.contest, person, form.get("by", ""))
        return change_role(request.account, person, form.get("action", ""))

    onward = reverse("people") if action == "delete" else ""
    return offer_change(request, make_change, reverse("person", args=[id]), onward)


def _reset_password(request: WebRequest, person: Account) -> HttpResponse:
    if is_protected(request.account, person):
        raise Refusal("That organiser changes their password on their own page.")
    password = people.make_password()
    with transaction.atomic():
        set_password(person, password)
        write_log(request.account, f"Reset the password of {name_account(person)}.")
    return show_passwords(request, [Person(person.name, person.username, password)])


def _rename(request: WebRequest, person: Account) -> HttpResponse:
    before = name_account(person)
    with transaction.atomic():
        rename(person, request.POST.get("name", ""))
        write_log(request.account, f"Rename {before} to {person.name}.")
    request.contest.board.note_change(person.id)
    return reply_done(request, "The name is changed.", reverse("person", args=[person.id]))
