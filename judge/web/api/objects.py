"""The contest's objects as JSON. Each function gives only what the request's sender may see."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from judge.contest.times import LONGEST, show_clock
from judge.model import MIB, OUTPUTS, Verdict
from judge.reports.failures import MEANINGS
from judge.scores import round_score
from judge.web.data.models import Account, Judging, Message, Submission
from judge.web.live.messages import select_visible_messages
from judge.web.requests import Request, parse_number

Json = dict[str, Any]

_VERDICT_IDS = {Verdict.RE: "RTE", Verdict.PA: "WA"}
"""In CLICS, RE means rejected, and there is no verdict for a partial score."""
_VERDICTS = (Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE, Verdict.CE)
_JUDGING_FIELDS = (
    *("id", "submission", "verdict", "score", "started_at", "ended_at", "cpu_ms", "counts_for"),
)


def show_time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


def show_duration(duration: timedelta) -> str:
    return f"{show_clock(duration)}.{abs(duration).microseconds // 1000:03}"


def show_contest_time(request: Request, moment: datetime) -> str:
    return show_duration(moment - (request.contest.schedule.start or moment))


def is_pass_fail(request: Request) -> bool:
    return request.contest.spec.scoring == "icpc"


def describe_contest(request: Request) -> Json:
    spec, schedule = request.contest.spec, request.contest.schedule
    duration, freeze = spec.plan.duration or LONGEST, spec.plan.freeze
    if schedule.start and schedule.end:
        duration = schedule.end - schedule.start
        freeze = max(schedule.end - schedule.frozen_at, timedelta()) if schedule.frozen_at else None
    described = {
        "id": spec.id,
        "name": spec.name,
        "formal_name": spec.name,
        "shortname": spec.id,  # not in CLICS, but DOMjudge's client needs it
        "start_time": show_time(schedule.start),
        "duration": show_duration(duration),
        "scoreboard_freeze_duration": None if freeze is None else show_duration(freeze),
        "scoreboard_thaw_time": show_time(schedule.thawed_at),
        "scoreboard_type": "pass-fail" if is_pass_fail(request) else "score",
    }
    if is_pass_fail(request):
        described["penalty_time"] = show_duration(timedelta(minutes=spec.penalty_minutes))
    return described


def describe_state(request: Request) -> Json:
    schedule = request.contest.schedule
    moments = {
        "started": schedule.start,
        "frozen": schedule.frozen_at,
        "ended": schedule.end,
        "thawed": schedule.thawed_at,
        "finalized": None,  # a rejudge stays possible
        "end_of_updates": None,
    }
    return {
        event: show_time(moment) if moment and moment <= request.arrived else None
        for event, moment in moments.items()
    }


def describe_account(request: Request) -> Json:
    account = request.account
    return {
        "id": str(account.id),
        "username": account.username,
        "name": account.name,
        "type": "admin" if account.is_organiser else "team",
        "team_id": str(account.id),
    }


def list_judgement_types(request: Request, only: str | None = None) -> Iterator[Json]:
    for verdict in (*_VERDICTS, Verdict.JE):
        yield {
            "id": _VERDICT_IDS.get(verdict, verdict),
            "name": MEANINGS[verdict],
            "penalty": is_pass_fail(request)
            and verdict not in (Verdict.AC, Verdict.CE, Verdict.JE),
            "solved": verdict == Verdict.AC,
        }


def list_languages(request: Request, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    for language in contest.languages:
        extensions = [suffix.lstrip(".") for suffix in language.extensions]
        yield _describe_language(language.id, language.name, extensions)
    problems = contest.list_visible_problems(request.viewer, request.arrived)
    if any(served.problem.takes_outputs for served in problems):
        yield _describe_language(OUTPUTS.id, OUTPUTS.name, ["out", "zip"])


def list_problems(request: Request, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    for ordinal, served in enumerate(
        contest.list_visible_problems(request.viewer, request.arrived)
    ):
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
        yield described | (
            {} if is_pass_fail(request) else {"max_score": round_score(served.prepared.max_score)}
        )


def list_teams(request: Request, only: str | None = None) -> Iterator[Json]:
    """The organiser is a hidden team, so that a jury's submission has one."""
    viewer, accounts = request.viewer, Account.objects.order_by("id")
    if not request.contest.shows_scoreboard_to(viewer):
        accounts = accounts.filter(id=viewer.id if viewer else 0)
    elif not (viewer and viewer.is_organiser):
        accounts = accounts.filter(is_organiser=False, is_active=True)
    if only:
        accounts = accounts.filter(id=parse_number(only) or 0)
    for id, name, is_organiser, is_active in accounts.values_list(
        "id", "name", "is_organiser", "is_active"
    ):
        yield {
            "id": str(id),
            "name": name,
            "label": str(id),
            "hidden": is_organiser or not is_active,
        }


def list_submissions(request: Request, only: str | None = None) -> Iterator[Json]:
    contest = request.contest
    submissions = _select_submissions(request).order_by("id")
    if only:
        submissions = submissions.filter(id=parse_number(only) or 0)
    rows = submissions.values_list("id", "account", "problem", "language", "sent_at")
    for id, account_id, problem, language, sent_at in rows.iterator():
        href = f"contests/{contest.spec.id}/submissions/{id}/files"
        yield {
            "id": str(id),
            "language_id": language,
            "problem_id": problem,
            "team_id": str(account_id),
            "time": show_time(sent_at),
            "contest_time": show_contest_time(request, sent_at),
            "entry_point": None,
            "files": [{"href": href, "filename": "files.zip", "mime": "application/zip"}],
        }


def list_judgements(request: Request, only: str | None = None) -> Iterator[Json]:
    submissions = _select_submissions(request)
    if submission_id := parse_number(request.GET.get("submission_id")):
        submissions = submissions.filter(id=submission_id)
    judgings = Judging.objects.filter(submission__in=submissions, is_preview=False).order_by("id")
    if only:
        judgings = judgings.filter(id=parse_number(only) or 0)
    if not request.account.is_organiser:
        judgings = judgings.exclude(verdict=Verdict.JE).exclude(counts_for=None)
    for row in judgings.values_list(*_JUDGING_FIELDS).iterator():
        id, submission_id, verdict, score, started_at, ended_at, cpu_ms, counts_for = row
        described = {
            "id": str(id),
            "submission_id": str(submission_id),
            "judgement_type_id": _VERDICT_IDS.get(verdict, verdict),
            "current": counts_for is not None,
            "start_time": show_time(started_at),
            "start_contest_time": show_contest_time(request, started_at),
            "end_time": show_time(ended_at),
            "end_contest_time": show_contest_time(request, ended_at),
            "max_run_time": round(cpu_ms) / 1000,
        }
        yield described | (
            {} if is_pass_fail(request) or score is None else {"score": round_score(score)}
        )


def list_clarifications(request: Request, only: str | None = None) -> Iterator[Json]:
    messages = select_visible_messages(request.contest, request.account).order_by("id")
    if only:
        messages = messages.filter(id=parse_number(only) or 0)
    for message in messages.select_related("question"):
        yield _describe_message(request, message)


def _select_submissions(request: Request) -> QuerySet[Submission]:
    """CLICS has no mark for an ignored one, and whoever read it would count it."""
    return request.contest.select_visible_submissions(request.account).filter(is_ignored=False)


def _describe_message(request: Request, message: Message) -> Json:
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


def _describe_language(id: str, name: str, extensions: list[str]) -> Json:
    return {"id": id, "name": name, "entry_point_required": False, "extensions": extensions}
