"""Questions, answers and announcements."""

from bisect import bisect_right
from datetime import datetime
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from django.db.models import Q, QuerySet

from judge.contest.times import now
from judge.web.data.models import Account, Message
from judge.web.data.prepared import ACCOUNT, Placeholder, PreparedQuery
from judge.web.live.contest import LiveContest
from judge.web.live.refusal import Refusal, require_allowance

MAX_MESSAGE_LENGTH = 4000


class ShownMessage(NamedTuple):
    id: int
    asker_id: int | None
    asker__name: str | None
    recipient_id: int | None
    recipient__name: str | None
    question_id: int | None
    problem: str
    text: str
    sent_at: datetime


def select_visible_messages(contest: LiveContest, account: Account) -> QuerySet[Message]:
    return _select_visible(account.id, account.is_organiser, _has_started(contest))


def list_shown_messages(contest: LiveContest, account: Account) -> list[ShownMessage]:
    """Returns the visible ones and the questions that those answer, the oldest first."""
    query = _prepare_shown_query(account.is_organiser, _has_started(contest))
    return list(map(ShownMessage._make, query.list_values(account=account.id)))


def list_jury_messages(contest: LiveContest, account: Account, after_id: int = 0) -> list[Message]:
    """Returns the answers and announcements that are for this account, the oldest first."""
    has_started = account.is_organiser or _has_started(contest)
    first = bisect_right(contest.jury_messages, after_id, key=lambda message: message.id)
    return [
        message
        for message in contest.jury_messages[first:]
        if message.recipient_id in (None, account.id) and (has_started or not message.problem)
    ]


def select_open_questions() -> QuerySet[Message]:
    return Message.objects.filter(asker__isnull=False, answers=None)


def ask(contest: LiveContest, account: Account, problem: str, text: str, at: datetime) -> Message:
    require_allowance(contest.question_limit, account.id, "questions a minute")
    _check_problem(contest, account, problem, at)
    question = Message.objects.create(asker=account, problem=problem, text=_clean(text), sent_at=at)
    contest.question_limit.count(account.id)
    return question


def tell(
    contest: LiveContest,
    organiser: Account,
    text: str,
    problem: str = "",
    recipient_id: int | None = None,
    question: Message | None = None,
) -> Message:
    """Without a recipient it goes to everyone, and so does the question that it answers."""
    _check_problem(contest, organiser, problem, now())
    with contest.lock:
        message = Message.objects.create(
            recipient_id=recipient_id,
            question=question,
            problem=problem or (question.problem if question else ""),
            text=_clean(text),
            sent_at=now(),
        )
        contest.jury_messages.append(message)
    return message


def _has_started(contest: LiveContest) -> bool:
    return contest.schedule.find_phase(now()) != "waiting"


def _select_visible(
    account_id: int | Placeholder, is_organiser: bool, has_started: bool
) -> QuerySet[Message]:
    if is_organiser:
        return Message.objects.all()
    is_for_everyone, is_own = Q(asker=None, recipient=None), Q(asker=account_id)
    messages = Message.objects.filter(is_for_everyone | is_own | Q(recipient=account_id))
    return messages if has_started else messages.filter(problem="")


@cache
def _prepare_shown_query(is_organiser: bool, has_started: bool) -> PreparedQuery:
    visible = _select_visible(ACCOUNT, is_organiser, has_started)
    shown = Message.objects.filter(Q(id__in=visible) | Q(id__in=visible.values("question")))
    return PreparedQuery(shown.order_by("id").values_list(*ShownMessage._fields))


def _check_problem(contest: LiveContest, account: Account, id: str, at: datetime) -> None:
    if id and id not in (problem.id for problem in contest.list_visible_problems(account, at)):
        raise Refusal("There is no such problem.")


def _clean(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "\ufffd").strip()
    if not text:
        raise Refusal("The message is empty.")
    if len(text) > MAX_MESSAGE_LENGTH:
        message = f"The message is longer than the limit of {MAX_MESSAGE_LENGTH:,} characters."
        raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return text
