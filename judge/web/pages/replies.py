"""Renders a page inside the frame that all share, and answers forms."""

from typing import Any, NamedTuple

from django.contrib import messages as notices
from django.core.paginator import Page, Paginator
from django.http import HttpResponse, HttpResponseRedirect
from django.template import loader

from judge.web.data.models import Message
from judge.web.live.judging import select_judge_errors
from judge.web.live.messages import list_jury_messages, select_open_questions
from judge.web.live.refusal import Refusal
from judge.web.pages.notices import NoticeCookie
from judge.web.requests import WebRequest, add_wait, reply_json, reply_refusal_as_json

ROWS_ON_A_PAGE = 100


class Alerts(NamedTuple):
    """What the frame calls a viewer's attention to."""

    messages: int = 0
    """Unread ones, or for the organiser unanswered questions."""
    latest: Message | None = None
    troubles: int = 0
    """Judge errors, and work that cannot be saved."""


def is_from_script(request: WebRequest) -> bool:
    return "HTTP_X_LIVE" in request.META


def render(request: WebRequest, template: str, status: int = 200, **values: Any) -> HttpResponse:
    """For the script, a template leaves out the large parts that never change."""
    contest, viewer = request.contest, request.viewer
    extra_minutes = viewer.extra_minutes if viewer else 0
    is_poll = is_from_script(request)
    # Looking for them makes the reply delete their cookie, even if there is none.
    has_notices = NoticeCookie.cookie_name in request.COOKIES
    frame = {
        "contest": contest,
        "schedule": contest.schedule,
        "viewer": viewer,
        "is_organiser": bool(viewer and viewer.is_organiser),
        "now": request.arrived,
        "phase": contest.schedule.find_phase(request.arrived, extra_minutes),
        "own_end": contest.schedule.find_end(extra_minutes),
        # The database may be what has failed.
        "alerts": _gather_alerts(request) if status < 500 else Alerts(),
        "notices": notices.get_messages(request) if has_notices and not is_poll else (),
        "is_poll": is_poll,
    }
    return HttpResponse(loader.render_to_string(template, frame | values, request), status=status)


def reply_done(request: WebRequest, notice: str, page: str, stays: bool = True) -> HttpResponse:
    """Answers a form that was carried out. With `stays`, the script does not go to the page."""
    if is_from_script(request) and stays:
        return reply_json({"message": notice})
    if notice:
        notices.success(request, notice)
    if is_from_script(request):
        return reply_json({"location": page})
    return HttpResponseRedirect(page)


def reply_refusal(
    request: WebRequest, refusal: Refusal, template: str = "error.html", **values: Any
) -> HttpResponse:
    """A form's own template is given where what was typed into it is worth keeping."""
    if is_from_script(request):
        return reply_refusal_as_json(refusal)
    return add_wait(render(request, template, refusal.status, refusal=refusal, **values), refusal)


def paginate(request: WebRequest, rows: Any) -> Page[Any]:
    return Paginator(rows, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))


def _gather_alerts(request: WebRequest) -> Alerts:
    contest, viewer = request.contest, request.viewer
    if not viewer:
        return Alerts()
    if viewer.is_organiser:
        troubles = select_judge_errors(contest).count() + len(contest.queue.failures)
        return Alerts(select_open_questions().count(), None, troubles)
    unread = list_jury_messages(contest, viewer, viewer.last_read_message)
    return Alerts(len(unread), unread[-1] if unread else None)
