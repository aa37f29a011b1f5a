"""The organiser's page on one account."""

from datetime import timedelta

from django.http import HttpResponse
from django.urls import reverse

from judge.contest import people
from judge.contest.people import Person
from judge.units import counted
from judge.web.data.models import Account
from judge.web.live.accounts import set_password
from judge.web.live.refusal import Refusal, make_not_found, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.listing import list_entries
from judge.web.pages.organiser import parse_shift
from judge.web.pages.passwords import show_passwords
from judge.web.pages.replies import render, reply_done
from judge.web.requests import Request

_MOST_LISTED = 20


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
        return show_passwords(request, [Person(person.name, person.username, password)])
    if action == "extend":
        person.extra_minutes, rest = divmod(
            parse_shift(request.POST.get("by", "")), timedelta(minutes=1)
        )
        if rest:
            raise Refusal("Extra time is in whole minutes.")
        notice = f"Their extra time is {counted(person.extra_minutes, 'minute')}."
    elif action == "rename":
        person.listed_name = person.listed_name or person.name
        with refusing_bad_input():
            person.name = people.check_name(request.POST.get("name", ""))
        notice = "The name is changed."
    elif action in ("enable", "disable"):
        person.is_active = action == "enable"
        notice = f"The account is {action}d."
    else:
        raise Refusal("The form does not say what to do.")
    person.save(update_fields=["extra_minutes", "name", "listed_name", "is_active"])
    request.contest.board.note_change(person.id)
    return reply_done(request, notice, reverse("person", args=[id]))


def _find_person(id: int) -> Account:
    if not (person := Account.objects.filter(id=id, is_organiser=False).first()):
        raise make_not_found()
    return person
