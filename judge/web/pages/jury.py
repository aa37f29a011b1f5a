"""The organiser's forms that change the record, and the log of them."""

from django.http import HttpResponse, QueryDict
from django.urls import reverse

from judge.contest.times import now
from judge.web.data.models import LogEntry
from judge.web.live import clock, jury
from judge.web.live.changes import RecordChange
from judge.web.pages.access import page
from judge.web.pages.confirming import offer_change
from judge.web.pages.replies import paginate, render
from judge.web.requests import WebRequest, find_problem, find_submission


@page("organiser", "GET", "POST")
def change_clock(request: WebRequest) -> HttpResponse:
    def make_change(form: QueryDict) -> RecordChange:
        return clock.change_clock(request.contest, form.get("action"), form.get("by", ""), now())

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def apply_edits(request: WebRequest) -> HttpResponse:
    return offer_change(request, lambda _: jury.apply_edits(request.contest), reverse("organiser"))


@page("organiser", "GET", "POST")
def finalize(request: WebRequest) -> HttpResponse:
    def make_change(form: QueryDict) -> RecordChange:
        if form.get("action") == "reopen":
            return jury.reopen(request.contest)
        return jury.finalize(request.contest, now())

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def withdraw(request: WebRequest, id: str) -> HttpResponse:
    def make_change(form: QueryDict) -> RecordChange:
        is_withdrawn = form.get("action") == "withdraw"
        return jury.withdraw(request.contest, find_problem(request, id), is_withdrawn)

    return offer_change(request, make_change, reverse("organiser"))


@page("organiser", "GET", "POST")
def ignore(request: WebRequest, id: int) -> HttpResponse:
    def make_change(form: QueryDict) -> RecordChange:
        is_ignored = form.get("action") == "ignore"
        return jury.ignore(request.contest, find_submission(request, id), is_ignored)

    return offer_change(request, make_change, reverse("submission", args=[id]))


@page("organiser", "GET", "POST")
def overrule(request: WebRequest, id: int) -> HttpResponse:
    def make_change(form: QueryDict) -> RecordChange:
        submission, ruling = find_submission(request, id), None
        if form.get("action") != "undo":
            verdict, points, note = (form.get(name, "") for name in ("verdict", "points", "note"))
            full = request.contest.board.subtasks[submission.problem].full_score
            ruling = jury.make_ruling(full, verdict, points, note, now())
        return jury.overrule(request.contest, submission, ruling)

    return offer_change(request, make_change, reverse("submission", args=[id]))


@page("organiser")
def show_log(request: WebRequest) -> HttpResponse:
    return render(request, "log.html", page=paginate(request, LogEntry.objects.order_by("-id")))
