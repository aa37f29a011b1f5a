"""The organiser's overview: the times, the queue, judge errors and the results."""

import shutil
import tempfile

from django.http import FileResponse, HttpResponse
from django.urls import reverse

from judge.files.zips import pack_zip
from judge.units import counted
from judge.web.data.models import write_log
from judge.web.live import results
from judge.web.live.concerns import list_concerns
from judge.web.live.judging import (
    describe_judge_error,
    retry,
    select_judge_errors,
    select_unjudged,
)
from judge.web.live.jury import list_obstacles_to_finalizing
from judge.web.pages.access import page
from judge.web.pages.listing import list_entries
from judge.web.pages.replies import render, reply_done
from judge.web.requests import WebRequest, parse_number, reply_download

_MAX_LISTED = 20


@page("organiser")
def show_overview(request: WebRequest) -> HttpResponse:
    contest = request.contest
    queue, errors = select_unjudged(contest), select_judge_errors(contest).order_by("id")
    listed_errors = errors.select_related("judging", "account")[:_MAX_LISTED]
    return render(
        request,
        "organiser.html",
        concerns=list_concerns(contest),
        queue=list_entries(request, queue[:_MAX_LISTED]),
        queue_length=queue.count(),
        errors=[(one, describe_judge_error(one.judging)) for one in listed_errors if one.judging],
        error_count=errors.count(),
        max_extra_minutes=contest.find_max_extra_minutes(),
        obstacles=list_obstacles_to_finalizing(contest, request.arrived),
        free_bytes=shutil.disk_usage(contest.data_folder).free,
    )


@page("organiser", "POST")
def retry_errors(request: WebRequest) -> HttpResponse:
    errors = select_judge_errors(request.contest)
    if "submission" in request.POST:
        errors = errors.filter(id=parse_number(request.POST["submission"]) or 0)
    if count := retry(request.contest, errors):
        write_log(request.account, f"Retry {counted(count, 'submission')} after a judge error.")
    return reply_done(
        request, f"{counted(count, 'submission')} to judge again.", reverse("organiser")
    )


@page("organiser")
def download_results(request: WebRequest) -> FileResponse:
    contest = request.contest
    return reply_download(f"{contest.spec.id}.csv", results.render_results(contest).encode())


@page("organiser")
def download_report(request: WebRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reply closes it)
    for piece in results.render_report(request.contest):
        file.write(piece.encode(errors="backslashreplace"))
    return reply_download(f"{request.contest.spec.id}.html", file)


@page("organiser")
def download_submissions(request: WebRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reply closes it)
    pack_zip(file, results.list_submitted_files(request.contest))
    return reply_download(f"{request.contest.spec.id}-submissions.zip", file)
