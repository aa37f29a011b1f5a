"""The headers that every reply has."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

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

_Handler = Callable[[HttpRequest], HttpResponseBase]


def add_headers(handle: _Handler) -> _Handler:
    def handle_with_headers(request: HttpRequest) -> HttpResponseBase:
        request.get_host()  # it refuses a name that is not ours, as DNS rebinding would bring
        response = handle(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return handle_with_headers
