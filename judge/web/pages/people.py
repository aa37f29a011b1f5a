"""The organiser's list of people, the switch for registration, and each one's page."""

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from judge.contest import people
from judge.contest.people import Person
from judge.web.data.models import Account, write_log
from judge.web.live import state
from judge.web.live.accounts import rename, set_password
from judge.web.live.changes import RecordChange
from judge.web.live.clock import set_extra_time
from judge.web.live.refusal import Refusal
from judge.web.live.roles import can_delete, change_role, is_protected
from judge.web.pages.access import page
from judge.web.pages.confirming import offer_change
from judge.web.pages.listing import list_entries
from judge.web.pages.passwords import show_passwords
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.pages.searching import is_match
from judge.web.requests import WebRequest

_MAX_LISTED = 20


@page("organiser")
def list_people(request: WebRequest) -> HttpResponse:
    accounts = Account.objects.order_by("is_organiser", "name", "id")
    if not (wanted := request.GET.get("find", "").strip()):
        return render(request, "people.html", page=paginate(request, accounts))
    found = [one for one in accounts if is_match(wanted, one.name, one.username)]
    return render(request, "people.html", page=paginate(request, found))


@page("organiser", "POST")
def switch_registration(request: WebRequest) -> HttpResponse:
    is_open = request.POST.get("action") == "open"
    state.switch_registration(request.account, is_open)
    notice = f"Registration is {'open' if is_open else 'closed'}."
    return reply_done(request, notice, reverse("people"))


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
        write_log(request.account, f"Reset the password of {person}.")
    return show_passwords(request, [Person(person.name, person.username, password)])


def _rename(request: WebRequest, person: Account) -> HttpResponse:
    before = str(person)
    with transaction.atomic():
        rename(person, request.POST.get("name", ""))
        write_log(request.account, f"Rename {before} to {person.name}.")
    request.contest.board.note_change(person.id)
    return reply_done(request, "The name is changed.", reverse("person", args=[person.id]))
