"""What the pages and the API both know of a request, and the replies that both give."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from typing import IO

import msgspec
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from judge.web.data.models import Account, Submission
from judge.web.live.contest import LiveContest
from judge.web.live.files import File, clean_name
from judge.web.live.problems import ServedProblem
from judge.web.live.refusal import Refusal, make_not_found, require_data
from judge.web.serving import ARRIVED
from judge.web.turns import find_credential, remember_credential

CONTEST = "judge.contest"
"""Its key in the WSGI environment."""

_HEADERS = {
    # A statement sizes its pictures by style attributes, and holds them as data.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class WebRequest(HttpRequest):
    """Only a type: `complete_exchange` adds these attributes to Django's own request."""

    contest: LiveContest
    arrived: datetime
    address: str
    viewer: Account | None
    account: Account
    """The viewer, in a view that strangers cannot reach."""


_Handler = Callable[[WebRequest], HttpResponseBase]


def complete_exchange(handle: _Handler) -> _Handler:
    """The middleware that gives each request its attributes, and each reply its headers."""

    def handle_completely(request: WebRequest) -> HttpResponseBase:
        request.contest = request.META[CONTEST]
        request.arrived = request.META[ARRIVED]
        request.address = request.META["REMOTE_ADDR"]
        request.viewer = None
        response = handle(request)
        # Not earlier, or the account's next request would get a turn beside this one.
        if request.viewer:
            remember_credential(find_credential(request.META), request.viewer)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return handle_completely


def require_data_files(request: WebRequest) -> None:
    """A page that is only read goes by the last look, which is seconds old."""
    files = request.contest.data_files
    require_data(files.check() if request.method == "POST" else files.are_lost)


def find_problem(request: WebRequest, id: str) -> ServedProblem:
    for problem in request.contest.list_visible_problems(request.viewer, request.arrived):
        if problem.id == id:
            return problem
    raise make_not_found()


def find_submission(request: WebRequest, id: int) -> Submission:
    visible = request.contest.select_visible_submissions(request.account)
    return get_object_or_404(visible.select_related("judging"), id=id)


def read_uploads(request: WebRequest, field: str) -> list[File]:
    uploads = request.FILES.getlist(field)
    return [File(clean_name(upload.name or ""), upload.read()) for upload in uploads]


def parse_number(text: str | None) -> int | None:
    """Returns None for whatever is not a number that a database can look up."""
    return int(text) if text and re.fullmatch("[0-9]{1,15}", text) else None


def reply_json(content: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json", status)


def reply_refusal_as_json(refusal: Refusal) -> HttpResponse:
    response = reply_json({"code": refusal.status, "message": refusal.message}, refusal.status)
    return add_wait(response, refusal)


def add_wait(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    if refusal.wait:
        response["Retry-After"] = refusal.wait
    return response


def reply_download(name: str, content: bytes | IO[bytes]) -> FileResponse:
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name)
