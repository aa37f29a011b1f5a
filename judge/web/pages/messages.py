"""The page of announcements, questions and answers."""

from collections import defaultdict
from contextlib import suppress
from itertools import takewhile

from django.db import Error as DatabaseFailure
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from judge.web.data.models import Message
from judge.web.live.messages import (
    ShownMessage,
    ask,
    list_jury_messages,
    list_shown_messages,
    tell,
)
from judge.web.live.refusal import Refusal
from judge.web.pages.access import page
from judge.web.pages.replies import paginate, render, reply_done
from judge.web.requests import WebRequest, parse_number


@page("signed in")
def list_messages(request: WebRequest) -> HttpResponse:
    contest, account = request.contest, request.account
    # Another's question is shown, without its asker, once its answer goes to everyone.
    threads: list[ShownMessage] = []
    answers: dict[int, list[ShownMessage]] = defaultdict(list)
    for message in list_shown_messages(contest, account):
        if message.question_id:
            answers[message.question_id].append(message)
        else:
            threads.append(message)
    # What was new when the page was opened stays marked so while it keeps itself up to date.
    if (read_until := parse_number(request.GET.get("since"))) is None:
        read_until = account.last_read_message
    unread_ids = []
    if account.is_organiser:
        comes_first = {one.id for one in threads if one.asker_id and one.id not in answers}
    else:
        news = list_jury_messages(contest, account, read_until)
        comes_first = {one.question_id or one.id for one in news}
        unread_ids = _mark_seen_as_read(request)
    threads.sort(key=lambda one: (one.id in comes_first, one.id), reverse=True)
    return render(
        request,
        "messages.html",
        page=paginate(request, threads),
        answers=answers,
        read_until=read_until,
        unread_ids=unread_ids,
        problems=contest.list_visible_problems(account, request.arrived),
    )


@page("signed in", "POST")
def ask_question(request: WebRequest) -> HttpResponse:
    problem, text = request.POST.get("problem", ""), request.POST.get("text", "")
    # Whoever got no reply from the server sends it again.
    asked = Message.objects.filter(asker=request.account, answers=None)
    if any(one.problem == problem and one.text.split() == text.split() for one in asked):
        return reply_done(request, "You have asked this already.", reverse("messages"))
    ask(request.contest, request.account, problem, text, request.arrived)
    return reply_done(request, "Your question is sent.", reverse("messages"))


@page("organiser", "POST")
def tell_contestants(request: WebRequest) -> HttpResponse:
    form, question, recipient_id = request.POST, None, None
    if "question" in form:
        questions = Message.objects.exclude(asker=None)
        question = get_object_or_404(questions, id=parse_number(form["question"]))
        if form.get("to") not in ("asker", "everyone"):
            raise Refusal("Choose whether the answer is for the asker or for everyone.")
        recipient_id = question.asker_id if form["to"] == "asker" else None
    text, problem = form.get("text", ""), form.get("problem", "")
    tell(request.contest, request.account, text, problem, recipient_id, question)
    notice = "It is sent to the asker." if recipient_id else "It is sent to everyone."
    return reply_done(request, notice, reverse("messages"))


def _mark_seen_as_read(request: WebRequest) -> list[int]:
    """Returns the ids of the messages that stay unread: all from the first that was not seen."""
    account, seen = request.account, request.GET.get("seen", "").split(",")
    unread = list_jury_messages(request.contest, account, account.last_read_message)
    if read := list(takewhile(lambda message: str(message.id) in seen, unread)):
        account.last_read_message = read[-1].id
        with suppress(DatabaseFailure):  # a full disk is when people most want to read this page
            account.save(update_fields=["last_read_message"])
    return [message.id for message in unread[len(read) :]]
