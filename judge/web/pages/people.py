"""The organiser's list of people, and the switch for registration."""

from django.http import HttpResponse
from django.urls import reverse

from judge.web.data.models import Account
from judge.web.live.accounts import set_registration
from judge.web.pages.access import page
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.pages.searching import is_match
from judge.web.requests import WebRequest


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
    set_registration(request.contest, request.account, is_open)
    notice = f"Registration is {'open' if is_open else 'closed'}."
    return reply_done(request, notice, reverse("people"))
