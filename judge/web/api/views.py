"""The API's routes. They know people by HTTP basic authentication, never by a cookie."""

import base64
from collections.abc import Callable, Iterator
from functools import wraps
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple

from django.http import HttpResponse, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt

from judge.files.zips import make_zip
from judge.web.api import objects, posting
from judge.web.api.objects import Json
from judge.web.api.scoreboard import describe_scoreboard
from judge.web.live.accounts import authenticate
from judge.web.live.refusal import Refusal, make_not_found, refusing_on_failure
from judge.web.requests import (
    WebRequest,
    find_submission,
    reply_download,
    reply_json,
    reply_refusal_as_json,
    require_data_files,
)

_View = Callable[..., HttpResponseBase]


class _Collection(NamedTuple):
    list_objects: Callable[[WebRequest, str | None], Iterator[Json]]
    """It may leave out all but the object with the given id."""
    properties: str
    is_public: bool = True
    post: Callable[[WebRequest], int] | None = None


_COLLECTIONS = {
    "judgement-types": _Collection(objects.list_judgement_types, "id name penalty solved"),
    "languages": _Collection(objects.list_languages, "id name entry_point_required extensions"),
    "problems": _Collection(
        objects.list_problems,
        "id label name ordinal time_limit memory_limit output_limit code_limit test_data_count "
        "max_score",
    ),
    "teams": _Collection(objects.list_teams, "id name label hidden"),
    "submissions": _Collection(
        objects.list_submissions,
        "id language_id problem_id team_id time contest_time entry_point files",
        is_public=False,
        post=posting.post_submission,
    ),
    "judgements": _Collection(
        objects.list_judgements,
        "id submission_id judgement_type_id score current start_time start_contest_time end_time "
        "end_contest_time max_run_time",
        is_public=False,
    ),
    "clarifications": _Collection(
        objects.list_clarifications,
        "id from_team_id to_team_ids reply_to_id problem_id text time contest_time",
        is_public=False,
        post=posting.post_clarification,
    ),
}


def _endpoint(view: _View) -> _View:
    @csrf_exempt
    @wraps(view)
    def guard(request: WebRequest, contest_id: str = "", **arguments: Any) -> HttpResponseBase:
        try:
            with refusing_on_failure():
                require_data_files(request)
                _check_method(request, _COLLECTIONS.get(arguments.get("endpoint", "")), arguments)
                _identify(request)
                if contest_id not in ("", request.contest.spec.id):
                    raise make_not_found()
                response = view(request, **arguments)
        except Refusal as refusal:
            response = reply_refusal_as_json(refusal)
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = 'Basic realm="judge", charset="UTF-8"'
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return guard


@_endpoint
def show_information(request: WebRequest) -> HttpResponse:
    information = {
        "version": "2026-01",
        "version_url": "https://ccs-specs.icpc.io/2026-01/contest_api",
        "provider": {"name": "judge", "version": version("judge-harness")},
    }
    return reply_json(information)


@_endpoint
def list_contests(request: WebRequest) -> HttpResponse:
    return reply_json([objects.describe_contest(request)])


@_endpoint
def show_contest(request: WebRequest) -> HttpResponse:
    return reply_json(objects.describe_contest(request))


@_endpoint
def serve_endpoint(request: WebRequest, endpoint: str) -> HttpResponse:
    match endpoint:
        case "access":
            return reply_json(_describe_access(request))
        case "state":
            return reply_json(objects.describe_state(request))
        case "account":
            if not request.viewer:
                raise make_not_found()
            return reply_json(objects.describe_account(request))
        case "scoreboard":
            if not request.contest.shows_scoreboard_to(request.viewer):
                _require_account(request)
                raise make_not_found()
            if "group_id" in request.GET:
                raise Refusal("This contest has no groups.")
            return reply_json(describe_scoreboard(request))
    collection = _find_collection(request, endpoint)
    if request.method == "POST" and collection.post:
        id = str(collection.post(request))
        response = reply_json(next(collection.list_objects(request, id)), HTTPStatus.CREATED)
        response["Location"] = f"{request.path}/{id}"
        return response
    keys = [key for key in collection.properties.split() if key.endswith("_id")]
    wanted = {key: request.GET[key] or None for key in keys if key in request.GET}
    listed = collection.list_objects(request, None)
    return reply_json([one for one in listed if all(one[key] == wanted[key] for key in wanted)])


@_endpoint
def show_object(request: WebRequest, endpoint: str, id: str) -> HttpResponse:
    for described in _find_collection(request, endpoint).list_objects(request, id):
        if described["id"] == id:
            return reply_json(described)
    raise make_not_found()


@_endpoint
def download_files(request: WebRequest, id: int) -> HttpResponseBase:
    _require_account(request)
    files = request.contest.load_sources(find_submission(request, id))
    return reply_download("files.zip", make_zip(files))


def _check_method(request: WebRequest, collection: _Collection | None, arguments: Json) -> None:
    if request.method in ("GET", "HEAD"):
        return
    if request.method != "POST" or not (collection and collection.post) or "id" in arguments:
        raise Refusal("This endpoint does not take that method.", HTTPStatus.METHOD_NOT_ALLOWED)
    # A browser that has once asked for the password would add it to any site's form.
    if "Origin" in request.headers:
        raise Refusal("A web page cannot post to the API.", HTTPStatus.FORBIDDEN)


def _identify(request: WebRequest) -> None:
    if not (header := request.headers.get("Authorization")):
        return
    scheme, _, encoded = header.partition(" ")
    try:
        credentials = base64.b64decode(encoded).decode() if scheme.lower() == "basic" else ""
    except ValueError:
        credentials = ""
    username, _, password = credentials.partition(":")
    request.account = authenticate(request.contest, username, password, request.address)
    request.viewer = request.account


def _require_account(request: WebRequest) -> None:
    if not request.viewer:
        message = "This needs a username and a password, by HTTP basic authentication."
        raise Refusal(message, HTTPStatus.UNAUTHORIZED)


def _find_collection(request: WebRequest, name: str) -> _Collection:
    if not (collection := _COLLECTIONS.get(name)):
        raise make_not_found()
    if not collection.is_public:
        _require_account(request)
    return collection


def _describe_access(request: WebRequest) -> Json:
    properties = {
        "contest": list(objects.describe_contest(request)),
        "state": list(objects.describe_state(request)),
    }
    for name, collection in _COLLECTIONS.items():
        if collection.is_public or request.viewer:
            properties[name] = collection.properties.split()
    if request.contest.shows_scoreboard_to(request.viewer):
        properties["scoreboard"] = ["time", "contest_time", "state", "rows"]
    return {
        "capabilities": ["team_submit", "post_clar"] if request.viewer else [],
        "endpoints": [{"type": name, "properties": own} for name, own in properties.items()],
    }
