"""The list of problems, and a problem's page with its form."""

from typing import Any

from django.http import FileResponse, HttpResponse
from django.urls import reverse

from judge.web.data.models import Submission
from judge.web.live.best_parts import list_best_parts
from judge.web.live.files import File
from judge.web.live.messages import list_jury_messages
from judge.web.live.problems import ServedProblem
from judge.web.live.refusal import Refusal, make_not_found, refusing_on_failure
from judge.web.live.submitting import SentSolution, begin_trial, submit
from judge.web.pages.access import page
from judge.web.pages.listing import list_latest_entries
from judge.web.pages.replies import is_from_script, render, reply_done, reply_refusal
from judge.web.requests import WebRequest, find_problem, read_uploads, reply_download

_MAX_RECENT = 8


@page("signed in")
def list_problems(request: WebRequest) -> HttpResponse:
    contest, account = request.contest, request.account
    problems = contest.list_visible_problems(account, request.arrived)
    standings = contest.board.get_standings(is_live=account.is_organiser)
    cells = contest.board.get_own_row(account.id).cells
    told = reversed(list_jury_messages(contest, account))
    announcements = [one for one in told if not one.question_id and not one.recipient_id]
    return render(
        request,
        "problems.html",
        rows=list(zip(problems, cells, standings.solved_counts, strict=False)),
        announcements=announcements[:_MAX_RECENT],
    )


@page("signed in")
def show_problem(request: WebRequest, id: str) -> HttpResponse:
    return render(request, "problem.html", **_describe(request, find_problem(request, id)))


@page("signed in", "POST")
def send_solution(request: WebRequest, id: str) -> HttpResponse:
    contest, form, problem = request.contest, request.POST, find_problem(request, id)
    try:
        with refusing_on_failure():
            sent = SentSolution(
                problem, _read_files(request), form.get("language", ""), request.arrived
            )
            if form.get("action") != "try":
                submission = submit(contest, request.account, sent, _read_nonce(request))
                notice = _describe_receipt(request, submission)
                return reply_done(request, notice, reverse("submission", args=[submission.id]))
            begin_trial(contest, request.account, sent, form.get("input", "").encode())
    except Refusal as refusal:
        return reply_refusal(request, refusal, "problem.html", **_describe(request, problem))
    if is_from_script(request):
        return reply_done(request, "", request.path)
    return render(request, "problem.html", **_describe(request, problem))


@page("signed in")
def download_file(request: WebRequest, id: str, suffix: str) -> FileResponse:
    problem = find_problem(request, id)
    if not (content := problem.pdf if suffix == "pdf" else problem.handout):
        raise make_not_found()
    return reply_download(f"{id}.{suffix}", content)


def _describe_receipt(request: WebRequest, submission: Submission) -> str:
    id, account = submission.id, request.account
    if submission.sent_at != request.arrived:
        return f"You have sent this already, as submission {id}. To send it once more, change it."
    if request.contest.schedule.find_phase(request.arrived, account.extra_minutes) == "ended":
        return f"The contest has ended, so submission {id} is practice, and does not count."
    return f"Submission {id} is received."


def _read_nonce(request: WebRequest) -> str:
    """A tab may outlast a rehearsal, and what it sent then does not count after a later start."""
    nonce = request.POST.get("nonce")
    return f"{nonce} {request.contest.schedule.start}" if nonce else ""


def _read_files(request: WebRequest) -> list[File]:
    uploads, text = read_uploads(request, "file"), request.POST.get("source", "")
    if uploads and text.strip():
        raise Refusal("There is both a file and pasted text. Send only the one that you mean.")
    if uploads:
        return uploads
    # The byte order mark keeps the text from being decoded again by an encoding that it declares.
    text = text.replace("\r\n", "\n").removeprefix("\ufeff")
    return [File("", text.encode("utf-8" if text.isascii() else "utf-8-sig"))]


def _describe(request: WebRequest, problem: ServedProblem) -> dict[str, Any]:
    contest, account = request.contest, request.account
    own = contest.find_visible_scope(account).narrow_to(problem.id)._replace(account_id=account.id)
    trial = contest.trials.get(account.id)
    return {
        "problem": problem,
        "languages": contest.list_languages(problem),
        "entries": list_latest_entries(request, own, _MAX_RECENT),
        "best_parts": list_best_parts(contest, account, problem),
        "trial": trial if trial and trial.problem == problem.id else None,
    }
