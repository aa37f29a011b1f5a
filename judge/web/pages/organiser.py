"""The organiser's overview: the clock, the queue, judge errors and the results."""

import shutil
import tempfile
from datetime import datetime, timedelta

from django.http import FileResponse, HttpResponse
from django.urls import reverse

from judge.contest.schedule import Schedule
from judge.contest.times import now, parse_duration
from judge.reports.zips import pack_zip
from judge.units import counted
from judge.web.data.models import Account
from judge.web.live import results
from judge.web.live.concerns import list_concerns
from judge.web.live.judging import (
    describe_judge_error,
    retry,
    select_judge_errors,
    select_unjudged,
)
from judge.web.live.refusal import Refusal, refusing_bad_input
from judge.web.pages.access import page
from judge.web.pages.listing import list_entries
from judge.web.pages.replies import render, reply_done
from judge.web.requests import Request, parse_number, reply_download

_MOST_LISTED = 20


@page("organiser")
def show_overview(request: Request) -> HttpResponse:
    contest = request.contest
    queue, errors = select_unjudged(contest), select_judge_errors(contest).order_by("id")
    listed_errors = errors.select_related("judging", "account")[:_MOST_LISTED]
    extended = Account.objects.filter(is_active=True, extra_minutes__gt=0)
    return render(
        request,
        "organiser.html",
        concerns=list_concerns(contest),
        queue=list_entries(request, queue[:_MOST_LISTED]),
        queue_length=queue.count(),
        errors=[(one, describe_judge_error(one.judging)) for one in listed_errors if one.judging],
        error_count=errors.count(),
        most_extra_minutes=max(extended.values_list("extra_minutes", flat=True), default=0),
        free_bytes=shutil.disk_usage(contest.data_folder).free,
    )


@page("organiser", "POST")
def change_clock(request: Request) -> HttpResponse:
    contest, form = request.contest, request.POST
    with contest.lock:
        schedule, notice = _change(contest.schedule, form.get("action"), form.get("by", ""), now())
        contest.set_schedule(schedule)
    return reply_done(request, notice, reverse("organiser"))


@page("organiser", "POST")
def retry_errors(request: Request) -> HttpResponse:
    errors = select_judge_errors(request.contest)
    if "submission" in request.POST:
        errors = errors.filter(id=parse_number(request.POST["submission"]) or 0)
    count = retry(request.contest, errors)
    return reply_done(
        request, f"{counted(count, 'submission')} to judge again.", reverse("organiser")
    )


@page("organiser")
def download_results(request: Request) -> FileResponse:
    contest = request.contest
    return reply_download(f"{contest.spec.id}.csv", results.render_results(contest).encode())


@page("organiser")
def download_report(request: Request) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reply closes it)
    for piece in results.render_report(request.contest):
        file.write(piece.encode(errors="backslashreplace"))
    file.seek(0)
    return reply_download(f"{request.contest.spec.id}.html", file)


@page("organiser")
def download_submissions(request: Request) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reply closes it)
    pack_zip(file, results.list_submitted_files(request.contest))
    file.seek(0)
    return reply_download(f"{request.contest.spec.id}-submissions.zip", file)


def parse_shift(text: str) -> timedelta:
    """Reads a duration with a sign. A bare number is minutes."""
    amount = text.strip().lstrip("+-−").strip()
    with refusing_bad_input():
        shift = parse_duration(f"{amount}min" if amount.isdigit() else amount)
    return -shift if text.strip().startswith(("-", "−")) else shift


def _change(schedule: Schedule, action: str | None, by: str, at: datetime) -> tuple[Schedule, str]:
    phase = schedule.find_phase(at)
    if action == "start" and phase == "waiting":
        return schedule.start_at(at), "The contest has started."
    if action == "end" and phase == "running":
        return schedule.move_end(at, at), "The contest has ended."
    if action == "move" and schedule.start and schedule.end:
        end = schedule.end + parse_shift(by)
        if end <= max(at, schedule.start):
            raise Refusal("That would put the end in the past, or before the start.")
        return schedule.move_end(end, at), "The end is moved."
    if action == "freeze" and phase != "waiting":
        return schedule.freeze(at), "The scoreboard is frozen."
    if action == "thaw" and schedule.is_frozen(at):
        return schedule.thaw(at), "The scoreboard shows every result."
    raise Refusal("That cannot be done at this point of the contest.", 409)
