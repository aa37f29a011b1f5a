"""The organiser's list of people, and the switch for registration."""

from django.http import HttpResponse
from django.urls import reverse

from judge.text import fold_name
from judge.web.data.models import Account
from judge.web.live.accounts import set_registration
from judge.web.pages.access import page
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.requests import Request


@page("organiser")
def list_people(request: Request) -> HttpResponse:
    accounts = Account.objects.order_by("is_organiser", "name", "id")
    if not (wanted := fold_name(request.GET.get("find", "")).strip()):
        return render(request, "people.html", page=paginate(request, accounts))
    # SQLite would ignore the case of Latin letters only.
    found = [one for one in accounts if wanted in fold_name(f"{one.name}\n{one.username}")]
    return render(request, "people.html", page=paginate(request, found))


@page("organiser", "POST")
def switch_registration(request: Request) -> HttpResponse:
    is_open = request.POST.get("action") == "open"
    set_registration(request.contest, request.account, is_open)
    notice = f"Registration is {'open' if is_open else 'closed'}."
    return reply_done(request, notice, reverse("people"))
