"""The event feed as a file for the ICPC resolver: a snapshot of all that counts, in any freeze."""

from collections.abc import Iterator

import msgspec
from django.http import FileResponse

from judge.web.api import objects
from judge.web.api.objects import Json
from judge.web.live.refusal import make_not_found
from judge.web.requests import WebRequest, reply_download


def download_feed(request: WebRequest) -> FileResponse:
    """The request is an organiser's."""
    if not objects.is_pass_fail(request):
        raise make_not_found()
    with request.contest.lock:
        events = [{"type": kind, "id": one.get("id"), "data": one} for kind, one in _list(request)]
    return reply_download("event-feed.ndjson", msgspec.json.Encoder().encode_lines(events))


def _list(request: WebRequest) -> Iterator[tuple[str, Json]]:
    """The resolver ranks whatever it is given, so guests and practice are left out."""
    contest = request.contest
    ranked = contest.board.get_standings(is_live=True).ranked_rows
    attempts = contest.board.get_attempts()
    teams = {str(row.contestant) for row in ranked}
    counting = {
        str(attempt.id)
        for row in ranked
        for column in attempts.get(row.contestant, {}).values()
        for attempt in column
    }
    submissions = [one for one in objects.list_submissions(request) if one["id"] in counting]
    used = {one["language_id"] for one in submissions}
    languages = map(objects.describe_language, contest.known_languages.values())
    # It drops what comes after the duration, so that must cover everyone's extra time.
    last_end = contest.schedule.find_end(contest.find_max_extra_minutes())
    schedule = msgspec.structs.replace(contest.schedule, end=last_end)

    yield "contest", objects.describe_contest(request, schedule)
    yield from (("judgement-types", one) for one in objects.list_judgement_types(request))
    yield from (("languages", one) for one in languages if one["id"] in used)
    yield from (("problems", one) for one in objects.list_problems(request))
    yield from (("teams", one) for one in objects.list_teams(request) if one["id"] in teams)
    yield from (("submissions", one) for one in submissions)
    for judgement in objects.list_judgements(request):
        is_result = judgement["current"] and judgement["judgement_type_id"] != "JE"
        if is_result and judgement["submission_id"] in counting:
            yield "judgements", judgement
    yield "state", objects.describe_state(request, schedule)
