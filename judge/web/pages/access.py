"""Who may reach a page."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, Literal
from urllib.parse import urlencode

from django.contrib import auth
from django.http import HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from judge.web.data.models import Account
from judge.web.live.accounts import find_account
from judge.web.live.refusal import Refusal, make_not_found, refusing_on_failure
from judge.web.pages.replies import is_from_script, reply_refusal
from judge.web.requests import WebRequest, require_data_files

View = Callable[..., HttpResponseBase]
Audience = Literal["anyone", "signed in", "organiser"]


def page(audience: Audience, *methods: str) -> Callable[[View], View]:
    """Makes a view of a function that takes a `WebRequest`, and may raise a `Refusal`."""
    allowed = methods or ("GET",)

    def decorate(view: View) -> View:
        @wraps(view)
        def guard(request: WebRequest, **arguments: Any) -> HttpResponseBase:
            try:
                with refusing_on_failure():
                    require_data_files(request)
                    if account := _find_viewer(request):
                        request.viewer = request.account = account
                        _require_same_viewer(request)
                    if audience != "anyone" and not request.viewer:
                        return ask_to_sign_in(request)
                    if audience == "organiser" and not request.account.is_organiser:
                        raise make_not_found()
                    if ("GET" if request.method == "HEAD" else request.method) not in allowed:
                        message = "This address only takes a form. Go back to its page."
                        raise Refusal(message, HTTPStatus.METHOD_NOT_ALLOWED)
                    return view(request, **arguments)
            except Refusal as refusal:
                return reply_refusal(request, refusal)

        return guard

    return decorate


def ask_to_sign_in(request: WebRequest) -> HttpResponseBase:
    if is_from_script(request):
        message = "You are signed out. Sign in again, in another tab if you have typed something."
        raise Refusal(message, HTTPStatus.UNAUTHORIZED)
    is_worth_return = request.method == "GET" and request.path != reverse("home")
    query = f"?{urlencode({'next': request.get_full_path()})}" if is_worth_return else ""
    return HttpResponseRedirect(reverse("sign-in") + query)


def _find_viewer(request: WebRequest) -> Account | None:
    """It decides as Django's `get_user` does, which would take a third of a page's time."""
    id = request.session.get(auth.SESSION_KEY)
    if not id or not (account := find_account(int(id))) or not account.is_active:
        return None
    password_mark = request.session.get(auth.HASH_SESSION_KEY, "")
    if not constant_time_compare(password_mark, account.get_session_auth_hash()):
        request.session.flush()  # the password has changed
        return None
    return account


def _require_same_viewer(request: WebRequest) -> None:
    """A page that was left open must not act for whoever signs in next in another tab."""
    opened_by = request.META.get("HTTP_X_VIEWER") or request.POST.get("viewer")
    if opened_by and opened_by != str(request.account.id):
        message = (
            f"This page was opened by another account than {request.account.username}, which is "
            "signed in now. Reload it, or sign in as before in another tab."
        )
        raise Refusal(message, HTTPStatus.CONFLICT)
