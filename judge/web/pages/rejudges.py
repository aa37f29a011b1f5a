"""A rejudge's page: its progress, what it would change, and the choice to apply it."""

from http import HTTPStatus

from django.http import HttpResponse
from django.urls import reverse

from judge.units import counted
from judge.web.live.judging import describe_judge_error
from judge.web.live.refusal import Refusal
from judge.web.live.rejudging import apply_rejudge, begin_rejudge, discard_rejudge, preview_rejudge
from judge.web.pages.access import page
from judge.web.pages.replies import render, reply_done
from judge.web.requests import WebRequest, find_problem, parse_number


@page("organiser")
def show_rejudge(request: WebRequest, id: str) -> HttpResponse:
    problem, rejudge = find_problem(request, id), request.contest.rejudges.get(id)
    preview = preview_rejudge(request.contest, rejudge) if rejudge and rejudge.is_ready else None
    return render(
        request,
        "rejudge.html",
        problem=problem,
        rejudge=rejudge,
        preview=preview,
        describe_judge_error=describe_judge_error,
    )


@page("organiser", "POST")
def change_rejudge(request: WebRequest, id: str) -> HttpResponse:
    contest, form = request.contest, request.POST
    rejudge = contest.rejudges.get(find_problem(request, id).id)
    if form.get("action") == "begin":
        only = parse_number(form.get("submission"))
        if only and rejudge and not rejudge.only:
            message = "The whole problem is being rejudged. Apply or discard that first."
            raise Refusal(message, HTTPStatus.CONFLICT)
        begin_rejudge(contest, id, only, runs_again=bool(only) or "again" in form)
        return reply_done(request, "", reverse("rejudge", args=[id]), stays=False)
    if not rejudge:
        raise Refusal("This problem has no rejudge that waits.", HTTPStatus.CONFLICT)
    if form.get("action") == "apply":
        count = apply_rejudge(contest, rejudge, request.account, form.get("seen", ""))
        notice = f"The rejudge is applied, and has changed {counted(count, 'result')}."
        if count:
            notice += " Announce it under Messages, so that people look at theirs."
    else:
        discard_rejudge(contest, id)
        notice = "The rejudge is discarded, and nothing has changed."
    return reply_done(request, notice, reverse("organiser"), stays=False)
