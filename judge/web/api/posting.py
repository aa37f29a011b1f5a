"""Takes submissions and clarifications. Each function returns the new object's id."""

from http import HTTPStatus
from typing import Literal, TypeVar

import msgspec

from judge.web.api.objects import LANGUAGE_IDS
from judge.web.data.models import Account
from judge.web.live.files import File
from judge.web.live.messages import ask, select_visible_messages, tell
from judge.web.live.refusal import Refusal
from judge.web.live.submitting import SentSolution, require_started, submit
from judge.web.requests import WebRequest, parse_number, read_uploads


class _Posted(msgspec.Struct, kw_only=True):
    """The server gives these three, so they must be absent."""

    id: None = None
    time: None = None
    contest_time: None = None


class _Archive(msgspec.Struct):
    data: bytes
    mime: Literal["application/zip"] | None = None


class _Submission(_Posted):
    problem_id: str
    language_id: str
    files: tuple[_Archive]
    team_id: str | None = None
    entry_point: str | None = None


class _Clarification(_Posted):
    text: str
    problem_id: str | None = None
    reply_to_id: str | None = None
    from_team_id: str | None = None
    to_team_ids: list[str] | None = None
    to_team_id: str | None = None
    """Earlier versions of CLICS have this one. To ignore it would send an answer to everyone."""
    to_group_ids: list[str] | None = None


P = TypeVar("P", bound=_Posted)


def post_submission(request: WebRequest) -> int:
    """Takes CLICS's JSON, or the form that DOMjudge's client and `curl -F` send."""
    contest, account = request.contest, request.account
    if request.content_type == "multipart/form-data":
        form = request.POST
        problem_id = form.get("problem") or form.get("problem_id", "")
        language = form.get("language") or form.get("language_id", "")
        files = [*read_uploads(request, "code[]"), *read_uploads(request, "code")]
        entry_point = form.get("entry_point", "")
    else:
        posted = _decode(request, _Submission)
        _require_own_team(account, posted.team_id)
        problem_id, language = posted.problem_id, posted.language_id
        files = [File("files.zip", posted.files[0].data)]
        entry_point = posted.entry_point or ""
    require_started(contest, account, request.arrived)
    if not (problem := contest.problems.get(problem_id)):
        raise Refusal(f"There is no such problem. The choices are {', '.join(contest.problems)}.")
    own_ids = {theirs: ours for ours, theirs in LANGUAGE_IDS.items()}
    sent = SentSolution(
        problem, files, own_ids.get(language, language), request.arrived, entry_point
    )
    return submit(contest, account, sent).id


def post_clarification(request: WebRequest) -> int:
    contest, account, posted = request.contest, request.account, _decode(request, _Clarification)
    problem, question = posted.problem_id or "", None
    recipients = [*(posted.to_team_ids or ()), *filter(None, [posted.to_team_id])]
    if posted.reply_to_id:
        visible = select_visible_messages(contest, account)
        if not (question := visible.filter(id=parse_number(posted.reply_to_id) or 0).first()):
            raise Refusal("There is no clarification with that reply_to_id.")
    if not account.is_organiser:
        _require_own_team(account, posted.from_team_id)
        if recipients or posted.to_group_ids:
            raise Refusal("A team can write only to the organiser.", HTTPStatus.FORBIDDEN)
        return ask(contest, account, problem, posted.text, request.arrived).id
    if posted.from_team_id or posted.to_group_ids or len(recipients) > 1:
        raise Refusal("The organiser's clarification is from no team, and goes to one or to all.")
    recipient_id = None
    if recipients:
        recipient_id = parse_number(recipients[0]) or 0
        if not Account.objects.filter(id=recipient_id).exists():
            raise Refusal("There is no such team.")
    if question and not question.asker_id:  # it follows up on an announcement or an answer
        question = question.question
    return tell(contest, account, posted.text, problem, recipient_id, question).id


def _decode(request: WebRequest, kind: type[P]) -> P:
    try:
        return msgspec.json.decode(request.body, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"The JSON cannot be used: {error}.") from None


def _require_own_team(account: Account, team_id: str | None) -> None:
    if team_id not in (None, str(account.id)):
        raise Refusal("The team must be the sender's own.", HTTPStatus.FORBIDDEN)
