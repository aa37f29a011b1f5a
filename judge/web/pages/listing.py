"""Submissions as the rows of a table."""

from collections import namedtuple
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet

from judge.contest.schedule import Phase
from judge.contest.scoring import Ruling
from judge.model import OUTPUTS, Verdict
from judge.web.data.models import Submission
from judge.web.data.prepared import ACCOUNT, SUBMISSION, PreparedQuery
from judge.web.live.problems import ServedProblem
from judge.web.live.scope import Scope
from judge.web.requests import WebRequest

_SubmissionFields = namedtuple(
    "_SubmissionFields",
    "id account account__name problem language sent_at is_ignored account__extra_minutes "
    "account__is_organiser judging judging__verdict judging__score judging__cpu_ms ruling",
)


class SubmissionRow(NamedTuple):
    id: int
    account_id: int
    name: str
    problem: ServedProblem
    language: str
    sent_at: datetime
    verdict: str | None
    """None while it is pending. For a contestant, a judge error is pending too."""
    score: float | None
    cpu_ms: float | None
    is_queued: bool
    progress: tuple[int, int] | None
    is_ignored: bool
    is_withdrawn: bool
    phase: Phase
    """When it was sent. For an organiser's, that is always while it was running."""
    ruling: Ruling | None
    judged_verdict: str | None
    """The judge's own, where there is a ruling too."""
    judging_id: int | None


def list_entries(request: WebRequest, submissions: QuerySet[Submission]) -> list[SubmissionRow]:
    return _make_entries(request, submissions.values_list(*_SubmissionFields._fields))


def list_latest_entries(request: WebRequest, scope: Scope, max_count: int) -> list[SubmissionRow]:
    if not scope.problems:  # Django makes no SQL for that
        return []
    account, submission = scope.account_id, scope.submission_id
    shape = scope._replace(account_id=account and ACCOUNT, submission_id=submission and SUBMISSION)
    rows = _prepare_latest(shape, max_count).list_values(account=account, submission=submission)
    return _make_entries(request, rows)


@lru_cache(maxsize=1024)
def _prepare_latest(scope: Scope, max_count: int) -> PreparedQuery:
    return PreparedQuery(
        scope.select().order_by("-id").values_list(*_SubmissionFields._fields)[:max_count]
    )


def _make_entries(request: WebRequest, rows: Iterable[Sequence[Any]]) -> list[SubmissionRow]:
    contest, entries = request.contest, []
    for row in map(_SubmissionFields._make, rows):
        language, task = contest.known_languages.get(row.language), contest.queued.get(row.id)
        verdict = row.judging__verdict
        phase = contest.schedule.find_phase(row.sent_at, row.account__extra_minutes)
        ruling = msgspec.convert(row.ruling, Ruling) if row.ruling else None
        is_hidden = verdict == Verdict.JE and not request.account.is_organiser
        has_run = verdict not in (None, Verdict.JE, Verdict.CE) and language != OUTPUTS
        judged_verdict = None if is_hidden else verdict
        entry = SubmissionRow(
            id=row.id,
            account_id=row.account,
            name=row.account__name,
            problem=contest.problems[row.problem],
            language=language.name if language else row.language,
            sent_at=row.sent_at,
            verdict=ruling.verdict if ruling else judged_verdict,
            score=ruling.score if ruling else row.judging__score,
            cpu_ms=row.judging__cpu_ms if has_run else None,
            is_queued=verdict is None,
            progress=task.progress if task else None,
            is_ignored=row.is_ignored,
            is_withdrawn=row.problem in contest.settings.withdrawn,
            phase="running" if row.account__is_organiser else phase,
            ruling=ruling,
            judged_verdict=judged_verdict,
            judging_id=row.judging,
        )
        entries.append(entry)
    return entries
