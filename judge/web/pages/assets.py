"""The one style sheet and the one script. A name holds its file's hash, so browsers keep it."""

from functools import cache
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse

from judge.store import digest_of

_PACKAGE = Path(__file__).parents[2]
_OWN = "web/pages/static"
_PARTS = {
    "css": (
        *("reports/page/parts/theme", "reports/page/parts/chip", "reports/page/parts/table"),
        *(f"{_OWN}/frame", f"{_OWN}/forms", f"{_OWN}/pages", f"{_OWN}/board", "statements/prose"),
    ),
    "js": (
        *(f"{_OWN}/live", f"{_OWN}/clock", f"{_OWN}/forms", f"{_OWN}/drafts"),
        *(f"{_OWN}/solution", f"{_OWN}/messages", f"{_OWN}/main"),
    ),
}
_TYPES = {"css": "text/css", "js": "text/javascript"}


@cache
def name_asset(kind: str) -> str:
    return f"{digest_of(_join_parts(kind))[:12]}.{kind}"


def send_asset(request: HttpRequest, name: str) -> HttpResponse:
    if (kind := name.rpartition(".")[2]) not in _PARTS:
        raise Http404
    response = HttpResponse(_join_parts(kind), f"{_TYPES[kind]}; charset=utf-8")
    if name == name_asset(kind):
        response["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _join_parts(kind: str) -> bytes:
    return b"".join((_PACKAGE / f"{part}.{kind}").read_bytes() for part in _PARTS[kind])
