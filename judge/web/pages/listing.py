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


def list_entries(request: Request, submissions: QuerySet[Submission]) -> list[Entry]:
    contest, entries = request.contest, []
    for row in submissions.values_list(*_FIELDS):
        id, account_id, name, problem, language_id, sent_at, verdict, score, cpu_ms = row
        language, order = contest.known_languages.get(language_id), contest.orders.get(id)
        is_hidden = verdict == Verdict.JE and not request.account.is_organiser
        has_run = verdict not in (None, Verdict.JE, Verdict.CE) and language != OUTPUTS
        entry = Entry(
            id=id,
            account_id=account_id,
            name=name,
            problem=contest.problems[problem],
            language=language.name if language else language_id,
            sent_at=sent_at,
            verdict=None if is_hidden else verdict,
            score=score,
            cpu_ms=cpu_ms if has_run else None,
            is_queued=verdict is None,
            progress=order.progress if order else None,
        )
        entries.append(entry)
    return entries
