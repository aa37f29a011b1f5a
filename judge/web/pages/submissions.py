"""The history, and one submission's page."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.core.paginator import Page
from django.db.models import Q, QuerySet
from django.http import FileResponse, HttpResponse, QueryDict

from judge.files.zips import make_zip
from judge.model import OUTPUTS, Interactive, Verdict
from judge.quoting import printable_lines
from judge.text import decode
from judge.web.data.models import Judging, Submission
from judge.web.data.prepared import SUBMISSION, PreparedQuery
from judge.web.live.details import hide_secrets, read_details
from judge.web.live.jury import RULING_VERDICTS
from judge.web.live.refusal import Refusal, make_not_found
from judge.web.live.scope import Scope
from judge.web.pages.access import page
from judge.web.pages.listing import SubmissionRow, list_entries, list_latest_entries
from judge.web.pages.replies import ROWS_ON_A_PAGE, is_from_script, paginate, render
from judge.web.requests import WebRequest, find_submission, parse_number, reply_download

_PENDING = "pending"


@page("signed in")
def list_submissions(request: WebRequest) -> HttpResponse:
    contest, query = request.contest, request.GET
    scope = contest.find_visible_scope(request.account)
    if query.get("problem") in contest.problems:
        scope = scope.narrow_to(query["problem"])
    problems = contest.list_visible_problems(request.account, request.arrived)
    shown, entries = _find_page(request, scope)
    return render(request, "submissions.html", page=shown, entries=entries, problems=problems)


@page("signed in")
def show_submission(request: WebRequest, id: int) -> HttpResponse:
    scope = request.contest.find_visible_scope(request.account)._replace(submission_id=id)
    if not (entries := list_latest_entries(request, scope, 1)):
        raise make_not_found()
    (entry,) = entries
    # They are read after the entry, so that a verdict never comes without its details.
    judgings: list[Judging] = _prepare_judgings_query().list_objects(submission=id)
    judging = next((one for one in judgings if one.id == entry.judging_id), None)
    details, earlier = None, [one for one in judgings if one is not judging]
    if entry.judged_verdict and judging:
        details = read_details(judging)
        if not request.account.is_organiser:
            details = hide_secrets(details, entry.problem)
            earlier = [one for one in earlier if _is_other_result(one, judging)]
    sources = []
    if not is_from_script(request):
        submission = find_submission(request, id)
        files = (
            request.contest.load_sources(submission) if submission.language != OUTPUTS.id else []
        )
        sources = [(name, printable_lines(decode(content).text)) for name, content in files]
    return render(
        request,
        "submission.html",
        entry=entry,
        details=details,
        earlier=earlier,
        sources=sources,
        ruling_verdicts=RULING_VERDICTS,
        is_interactive=isinstance(entry.problem.problem.task, Interactive),
    )


@page("signed in")
def download_source(request: WebRequest, id: int) -> FileResponse:
    files = request.contest.load_sources(find_submission(request, id))
    if len(files) > 1:
        return reply_download(f"submission-{id}.zip", make_zip(files))
    return reply_download(files[0].name.rpartition("/")[2], files[0].content)


@page("organiser")
def download_test_file(request: WebRequest, id: int, number: int, kind: str) -> FileResponse:
    judging = find_submission(request, id).judging
    tests = read_details(judging).judgement.tests if judging else ()
    if not (1 <= number <= len(tests) and kind in ("input", "output", "answer")):
        raise make_not_found()
    try:
        content = request.contest.judge.read(getattr(tests[number - 1], kind))
    except KeyError:
        message = "The store does not have that file. A rejudge makes it again."
        raise Refusal(message, HTTPStatus.NOT_FOUND) from None
    return reply_download(f"{id}-test-{number}-{kind}.txt", content)


@cache
def _prepare_judgings_query() -> PreparedQuery:
    judgings = Judging.objects.filter(submission=SUBMISSION, is_preview=False)
    return PreparedQuery(judgings.order_by("-id"))


def _is_other_result(earlier: Judging, current: Judging) -> bool:
    is_same = (earlier.verdict, earlier.score) == (current.verdict, current.score)
    return not is_same and not earlier.is_judge_error


def _find_page(request: WebRequest, scope: Scope) -> tuple[Page[Any], list[SubmissionRow]]:
    if request.account.is_organiser:  # or a contestant could tell a judge error by the filter
        submissions = _filter_submissions(scope.select(), request.GET)
    else:
        entries = list_latest_entries(request, scope, ROWS_ON_A_PAGE + 1)
        if len(entries) <= ROWS_ON_A_PAGE:  # as for most people, and then nothing need be counted
            return paginate(request, entries), entries
        submissions = scope.select()
    shown = paginate(request, submissions.order_by("-id"))
    return shown, list_entries(request, shown.object_list)  # type: ignore[arg-type]


def _filter_submissions(
    submissions: QuerySet[Submission], query: QueryDict
) -> QuerySet[Submission]:
    if account_id := parse_number(query.get("account")):
        submissions = submissions.filter(account=account_id)
    if query.get("verdict") in Verdict.__members__:
        is_judged_so = Q(judging__verdict=query["verdict"], ruling__isnull=True)
        return submissions.filter(is_judged_so | Q(ruling__verdict=query["verdict"]))
    return submissions.filter(judging=None) if query.get("verdict") == _PENDING else submissions
