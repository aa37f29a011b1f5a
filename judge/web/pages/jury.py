"""The organiser's forms that change the record, and the log of them."""

from django.http import HttpResponse, QueryDict
from django.urls import reverse

from judge.contest.times import now
from judge.web.data.models import LogEntry
from judge.web.live import clock, jury
from judge.web.live.changes import Change
from judge.web.pages.access import page
from judge.web.pages.confirming import offer_change
from judge.web.pages.replies import paginate, render
from judge.web.requests import Request, find_problem, find_submission


@page("organiser", "GET", "POST")
def change_clock(request: Request) -> HttpResponse:
    def make_change(form: QueryDict) -> Change:
        return clock.change_clock(request.contest, form.get("action"), form.get("by", ""), now())

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def apply_edits(request: Request) -> HttpResponse:
    return offer_change(request, lambda _: jury.apply_edits(request.contest), reverse("organiser"))


@page("organiser", "GET", "POST")
def finalize(request: Request) -> HttpResponse:
    def make_change(form: QueryDict) -> Change:
        if form.get("action") == "reopen":
            return jury.reopen(request.contest)
        return jury.finalize(request.contest, now())

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def withdraw(request: Request, id: str) -> HttpResponse:
    def make_change(form: QueryDict) -> Change:
        is_withdrawn = form.get("action") == "withdraw"
        return jury.withdraw(request.contest, find_problem(request, id), is_withdrawn)

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def ignore(request: Request, id: int) -> HttpResponse:
    def make_change(form: QueryDict) -> Change:
        is_ignored = form.get("action") == "ignore"
        return jury.ignore(request.contest, find_submission(request, id), is_ignored)

    return offer_change(request, make_change, reverse("submission", args=[id]))


@page("organiser", "GET", "POST")
def overrule(request: Request, id: int) -> HttpResponse:
    def make_change(form: QueryDict) -> Change:
        submission, ruling = find_submission(request, id), None
        if form.get("action") != "undo":
            verdict, points, note = (form.get(name, "") for name in ("verdict", "points", "note"))
            full = request.contest.board.subtasks[submission.problem].full_score
            ruling = jury.make_ruling(full, verdict, points, note, now())
        return jury.overrule(request.contest, submission, ruling)

    return offer_change(request, make_change, reverse("submission", args=[id]))


@page("organiser")
def show_log(request: Request) -> HttpResponse:
    return render(request, "log.html", page=paginate(request, LogEntry.objects.order_by("-id")))
