"""Submissions as the rows of a table."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from judge.model import OUTPUTS, Verdict
from judge.web.data.models import Submission
from judge.web.live.problems import ServedProblem
from judge.web.requests import Request

_FIELDS = (
    *("id", "account", "account__name", "problem", "language", "sent_at"),
    *("is_ignored", "account__extra_minutes", "account__is_organiser"),
    *("judging__verdict", "judging__score", "judging__cpu_ms"),
)


class Entry(NamedTuple):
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
    is_out_of_time: bool


def list_entries(request: Request, submissions: QuerySet[Submission]) -> list[Entry]:
    contest, entries = request.contest, []
    for row in submissions.values_list(*_FIELDS, named=True):
        language, order = contest.known_languages.get(row.language), contest.orders.get(row.id)
        verdict = row.judging__verdict
        is_in_time = contest.schedule.includes(row.sent_at, row.account__extra_minutes)
        is_hidden = verdict == Verdict.JE and not request.account.is_organiser
        has_run = verdict not in (None, Verdict.JE, Verdict.CE) and language != OUTPUTS
        entry = Entry(
            id=row.id,
            account_id=row.account,
            name=row.account__name,
            problem=contest.problems[row.problem],
            language=language.name if language else row.language,
            sent_at=row.sent_at,
            verdict=None if is_hidden else verdict,
            score=row.judging__score,
            cpu_ms=row.judging__cpu_ms if has_run else None,
            is_queued=verdict is None,
            progress=order.progress if order else None,
            is_ignored=row.is_ignored,
            is_out_of_time=not is_in_time and not row.account__is_organiser,
        )
        entries.append(entry)
    return entries
