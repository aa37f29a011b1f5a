"""The contest's objects as JSON. Each function gives only what the request's sender may see."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import QuerySet

from judge.contest.schedule import Schedule
from judge.contest.scoring import Ruling
from judge.contest.times import MAX_DURATION, show_clock
from judge.model import MIB, OUTPUTS, Language, Verdict
from judge.reports.failures import MEANINGS
from judge.scores import round_score
from judge.web.data.models import Account, Judging, Message, Submission
from judge.web.live.messages import select_visible_messages
from judge.web.requests import WebRequest, parse_number

Json = dict[str, Any]

_VERDICT_IDS = {Verdict.RE: "RTE", Verdict.PA: "WA"}
"""In CLICS, RE means rejected, and there is no verdict for a partial score."""
LANGUAGE_IDS = {"python": "python3"}
"""Where CLICS has another id than ours."""
_VERDICTS = (Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE, Verdict.CE)
_JUDGING_FIELDS = (
    *("id", "submission", "verdict", "score", "started_at", "ended_at", "cpu_ms", "counts_for"),
    "submission__ruling",
)


def show_time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


def show_duration(duration: timedelta) -> str:
    return f"{show_clock(duration)}.{abs(duration).microseconds // 1000:03}"


def show_contest_time(request: WebRequest, moment: datetime) -> str:
    return show_duration(moment - (request.contest.schedule.start or moment))


def is_pass_fail(request: WebRequest) -> bool:
    return request.contest.settings.scoring == "icpc"


def describe_contest(request: WebRequest, schedule: Schedule | None = None) -> Json:
    spec, schedule = request.contest.spec, schedule or request.contest.schedule
    frozen_at, thawed_at = _find_freeze(schedule)
    duration, freeze = schedule.plan.duration or MAX_DURATION, schedule.plan.freeze
    if schedule.start and schedule.end:
        duration = schedule.end - schedule.start
        freeze = schedule.end - frozen_at if frozen_at else None
    described = {
        "id": spec.id,
        "name": spec.name,
        "formal_name": spec.name,
        "shortname": spec.id,  # not in CLICS, but DOMjudge's client needs it
        "start_time": show_time(schedule.start),
        "duration": show_duration(duration),
        "scoreboard_freeze_duration": None if freeze is None else show_duration(freeze),
        "scoreboard_thaw_time": show_time(thawed_at),
        "scoreboard_type": "pass-fail" if is_pass_fail(request) else "score",
    }
    if is_pass_fail(request):
        penalty = timedelta(minutes=request.contest.settings.penalty_minutes)
        described["penalty_time"] = show_duration(penalty)
    return described


def describe_state(request: WebRequest, schedule: Schedule | None = None) -> Json:
    schedule = schedule or request.contest.schedule
    finalized_at = request.contest.settings.finalized_at
    frozen_at, thawed_at = _find_freeze(schedule)
    last_update = None
    if finalized_at and (thawed_at or not frozen_at):
        last_update = max(finalized_at, thawed_at or finalized_at) + timedelta(milliseconds=1)
    moments = {
        "started": schedule.start,
        "frozen": frozen_at,
        "ended": schedule.end,
        "thawed": thawed_at,
        "finalized": finalized_at,
        "end_of_updates": last_update,
    }
    return {
        event: show_time(moment) if moment and moment <= request.arrived else None
        for event, moment in moments.items()
    }


def describe_account(request: WebRequest) -> Json:
    account = request.account
    return {
        "id": str(account.id),
        "username": account.username,
        "name": account.name,
        "type": "admin" if account.is_organiser else "team",
        "team_id": str(account.id),
    }


def describe_language(language: Language) -> Json:
    extensions = [suffix.lstrip(".") for suffix in language.extensions]
    return {
        "id": LANGUAGE_IDS.get(language.id, language.id),
        "name": language.name,
        "entry_point_required": False,
        "extensions": ["out", "zip"] if language == OUTPUTS else extensions,
    }


def list_judgement_types(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    for verdict in (*_VERDICTS, Verdict.JE):
        is_free = verdict in (Verdict.AC, Verdict.CE, Verdict.JE)
        yield {
            "id": _VERDICT_IDS.get(verdict, verdict),
            "name": MEANINGS[verdict],
            "penalty": is_pass_fail(request) and not is_free,
            "solved": verdict == Verdict.AC,
        }


def list_languages(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    yield from map(describe_language, contest.languages)
    problems = contest.list_visible_problems(request.viewer, request.arrived)
    if any(served.problem.takes_outputs for served in problems):
        yield describe_language(OUTPUTS)


def list_problems(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    problems = contest.list_visible_problems(request.viewer, request.arrived)
    for ordinal, served in enumerate(problems):
        limits = served.prepared.limits
        described = {
            "id": served.id,
            "label": served.label,
            "name": served.name,
            "ordinal": ordinal,
            "time_limit": limits.time_ms / 1000,
            "memory_limit": limits.memory_bytes // MIB,
            "output_limit": limits.output_bytes // MIB,
            "code_limit": contest.spec.limits.choose_size(served.problem) // 1024,
            "test_data_count": len(served.prepared.cases),
        }
        if not is_pass_fail(request):
            described["max_score"] = round_score(served.prepared.max_score)
        yield described


def list_teams(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    """An organiser is a hidden team, so that a jury's submission has one. So is a guest."""
    viewer, accounts = request.viewer, Account.objects.all()
    if not request.contest.shows_scoreboard_to(viewer):
        accounts = accounts.filter(id=viewer.id if viewer else 0)
    elif not (viewer and viewer.is_organiser):
        accounts = accounts.filter(is_organiser=False, is_active=True)
    rows = _narrow(accounts, only).values_list(
        "id", "name", "is_organiser", "is_guest", "is_active"
    )
    for id, name, is_organiser, is_guest, is_active in rows:
        is_hidden = is_organiser or is_guest or not is_active
        yield {"id": str(id), "name": name, "label": str(id), "hidden": is_hidden}


def list_submissions(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    submissions = _narrow(_select_submissions(request), only)
    rows = submissions.values_list("id", "account", "problem", "language", "sent_at")
    for id, account_id, problem, language, sent_at in rows.iterator():
        href = f"contests/{contest.spec.id}/submissions/{id}/files"
        yield {
            "id": str(id),
            "language_id": LANGUAGE_IDS.get(language, language),
            "problem_id": problem,
            "team_id": str(account_id),
            "time": show_time(sent_at),
            "contest_time": show_contest_time(request, sent_at),
            "entry_point": None,
            "files": [{"href": href, "filename": "files.zip", "mime": "application/zip"}],
        }


def list_judgements(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    submissions = _select_submissions(request)
    if submission_id := parse_number(request.GET.get("submission_id")):
        submissions = submissions.filter(id=submission_id)
    judgings = _narrow(Judging.objects.filter(submission__in=submissions, is_preview=False), only)
    if not request.account.is_organiser:
        judgings = judgings.exclude(verdict=Verdict.JE).exclude(counts_for=None)
        judgings = judgings.filter(submission__ruling__isnull=True)
    for row in judgings.values_list(*_JUDGING_FIELDS).iterator():
        id, submission_id, verdict, score, started_at, ended_at, cpu_ms, counts_for, ruling = row
        yield {
            "id": str(id),
            "submission_id": str(submission_id),
            "current": counts_for is not None and not ruling,
            "max_run_time": round(cpu_ms) / 1000,
            **_describe_result(request, verdict, score, started_at, ended_at),
        }
    overruled = submissions.filter(ruling__isnull=False).order_by("id")
    for submission_id, stored in overruled.values_list("id", "ruling"):
        ruling = msgspec.convert(stored, Ruling)
        yield {
            "id": f"ruling-{submission_id}",
            "submission_id": str(submission_id),
            "current": True,
            "max_run_time": None,
            **_describe_result(
                request, ruling.verdict, ruling.score, ruling.made_at, ruling.made_at
            ),
        }


def list_clarifications(request: WebRequest, only: str | None = None) -> Iterator[Json]:
    messages = _narrow(select_visible_messages(request.contest, request.account), only)
    for message in messages.select_related("question"):
        yield _describe_message(request, message)


def _narrow(rows: QuerySet[Any], only: str | None) -> QuerySet[Any]:
    return rows.filter(id=parse_number(only) or 0) if only else rows.order_by("id")


def _select_submissions(request: WebRequest) -> QuerySet[Submission]:
    """CLICS has no mark for one that is ignored or withdrawn, and a reader would count it."""
    visible = request.contest.select_visible_submissions(request.account)
    return visible.filter(is_ignored=False).exclude(problem__in=request.contest.settings.withdrawn)


def _describe_result(
    request: WebRequest, verdict: Verdict, score: float | None, start: datetime, end: datetime
) -> Json:
    described: Json = {
        "judgement_type_id": _VERDICT_IDS.get(verdict, verdict),
        "start_time": show_time(start),
        "start_contest_time": show_contest_time(request, start),
        "end_time": show_time(end),
        "end_contest_time": show_contest_time(request, end),
    }
    if score is not None and not is_pass_fail(request):
        described["score"] = round_score(score)
    return described


def _describe_message(request: WebRequest, message: Message) -> Json:
    text, question, account = message.text, message.question, request.account
    if question and not account.is_organiser and question.asker_id != account.id:
        quoted = "".join(f"> {line}\n" for line in question.text.splitlines())
        text, question = f"{quoted}\n{text}", None
    return {
        "id": str(message.id),
        "from_team_id": str(message.asker_id) if message.asker_id else None,
        "to_team_ids": [str(message.recipient_id)] if message.recipient_id else None,
        "reply_to_id": str(question.id) if question else None,
        "problem_id": message.problem if message.problem in request.contest.problems else None,
        "text": text,
        "time": show_time(message.sent_at),
        "contest_time": show_contest_time(request, message.sent_at),
    }


def _find_freeze(schedule: Schedule) -> tuple[datetime | None, datetime | None]:
    """Returns when it froze and thawed. To CLICS, a freeze lifted before the end is none."""
    end, thawed_at = schedule.end, schedule.thawed_at
    if not schedule.frozen_at or (thawed_at and (not end or thawed_at < end)):
        return None, None
    return min(schedule.frozen_at, end or schedule.frozen_at), thawed_at
