"""The replies that Django gives by itself, in our words. They read nothing from the database."""

from http import HTTPStatus

from django.core.exceptions import DisallowedHost
from django.http import HttpResponse

from judge.web.live.refusal import Refusal, make_not_found
from judge.web.pages.replies import is_from_script, reply_refusal
from judge.web.requests import WebRequest, reply_refusal_as_json


def refuse_bad_request(request: WebRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This server does not go by that name. Behind a proxy, start it with --url."
        return reply_refusal_as_json(Refusal(message))
    return _reply(request, Refusal("The request is malformed, or has too many parts."))


def refuse_forgery(request: WebRequest, reason: str) -> HttpResponse:
    message = "The form is out of date, or cookies are off. Copy your text, and reload the page."
    if reason.startswith("Origin"):
        message = "The form came from another address. Behind a proxy, the server needs --url."
    elif is_from_script(request):  # it sends the cookie's token, if there is one
        message = "You are signed out, or cookies are off. Sign in in another tab, and send again."
    return _reply(request, Refusal(message, HTTPStatus.FORBIDDEN))


def refuse_unknown(request: WebRequest, exception: Exception) -> HttpResponse:
    return _reply(request, make_not_found())


def report_fault(request: WebRequest) -> HttpResponse:
    message = "The server has failed, through no fault of yours. Tell the organiser."
    return _reply(request, Refusal(message, HTTPStatus.INTERNAL_SERVER_ERROR))


def _reply(request: WebRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return reply_refusal_as_json(refusal)
    return reply_refusal(request, refusal, is_bare=True)
