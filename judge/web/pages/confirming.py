"""Asks the organiser before a change, and shows what it would do to the standings."""

from collections.abc import Callable

from django.http import HttpResponse, QueryDict

from judge.web.live.changes import RecordChange, carry_out, make_fingerprint, preview_change
from judge.web.pages.replies import render, reply_done
from judge.web.requests import WebRequest

_CONFIRMED = "confirmed"


def offer_change(
    request: WebRequest,
    make_change: Callable[[QueryDict], RecordChange],
    back: str,
    onward: str = "",
) -> HttpResponse:
    """A form's POST leads to a GET with the same fields, whose page posts them again, confirmed.

    `back` is the page that has the form, and `onward` the next one, if that is another.
    """
    contest, form = request.contest, request.POST if request.method == "POST" else request.GET
    fields = form.copy()
    for name in ("csrfmiddlewaretoken", _CONFIRMED):
        fields.pop(name, None)
    with contest.lock:
        change = make_change(form)
        moves = preview_change(contest, change)
        needs_no_asking = change.is_routine and not moves and _CONFIRMED not in form
        fingerprint = make_fingerprint(contest, change, moves)
        is_confirmed = form.get(_CONFIRMED) == fingerprint
        if request.method == "POST" and (needs_no_asking or is_confirmed):
            carry_out(contest, request.account, change)
            notice = f"Done: {change.title}."
            return reply_done(request, notice, onward or back, _CONFIRMED not in form)
    if request.method == "POST":
        notice = "Something has changed meanwhile. Look again." if _CONFIRMED in form else ""
        return reply_done(request, notice, f"{request.path}?{fields.urlencode()}", stays=False)
    fields[_CONFIRMED] = fingerprint
    return render(request, "change.html", change=change, moves=moves, fields=fields, back=back)
