"""Signing in and out, registering, and changing one's password."""

from django.contrib import auth
from django.http import HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from judge.contest import people
from judge.web.data.models import Account
from judge.web.live import accounts
from judge.web.live.refusal import Refusal, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.replies import render, reply_done, reply_refusal
from judge.web.requests import WebRequest


@page("anyone", "GET", "POST")
def sign_in(request: WebRequest) -> HttpResponse:
    if request.method != "POST":
        if request.viewer:
            return _go_on(request, request.viewer)
        return render(request, "sign-in.html")
    username, password = request.POST.get("username", ""), request.POST.get("password", "")
    try:
        account = accounts.authenticate(request.contest, username, password, request.address)
    except Refusal as refusal:
        return reply_refusal(request, refusal, "sign-in.html")
    auth.login(request, account)
    return _go_on(request, account)


@page("anyone", "POST")
def sign_out(request: WebRequest) -> HttpResponse:
    auth.logout(request)
    return HttpResponseRedirect(reverse("sign-in"))


@page("anyone", "GET", "POST")
def register(request: WebRequest) -> HttpResponse:
    if request.viewer:
        return _go_on(request, request.viewer)
    if request.method != "POST":
        return render(request, "register.html")
    person = people.Person(*(request.POST.get(field, "") for field in people.Person._fields))
    try:
        account = accounts.register(request.contest, person, request.address)
    except Refusal as refusal:
        return reply_refusal(request, refusal, "register.html")
    auth.login(request, account)
    return _go_on(request, account)


@page("signed in", "GET", "POST")
def change_password(request: WebRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account.html")
    old, username = request.POST.get("old", ""), request.account.username
    try:
        with refusing_bad_input():
            new = people.check_password(request.POST.get("new", ""))
        accounts.authenticate(request.contest, username, old, request.address)
    except Refusal as refusal:
        return reply_refusal(request, refusal, "account.html")
    accounts.set_password(request.account, new)
    auth.login(request, request.account)
    return reply_done(request, "Your password is changed.", reverse("account"))


def _go_on(request: WebRequest, account: Account) -> HttpResponse:
    wanted = request.GET.get("next", "")
    if (
        wanted.startswith("/")
        and wanted.isprintable()
        and url_has_allowed_host_and_scheme(wanted, None)
    ):
        return HttpResponseRedirect(wanted)
    return HttpResponseRedirect(reverse("organiser" if account.is_organiser else "home"))
