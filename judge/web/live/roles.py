"""The organiser's changes to what an account is. Each gives a `RecordChange`."""

from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from judge.contest.people import ORGANISER
from judge.web.data.models import Account, Message, Submission
from judge.web.live.changes import RecordChange
from judge.web.live.log import name_account
from judge.web.live.refusal import Refusal


class _Switch(NamedTuple):
    fields: dict[str, bool]
    title: str
    notice: str
    details: tuple[str, ...] = ()


_SWITCHES = {
    "disable": _Switch(
        {"is_active": False},
        "Disable {}",
        "The account is disabled.",
        ("They are signed out, and leave the scoreboard.",),
    ),
    "enable": _Switch({"is_active": True}, "Enable {}", "The account is enabled."),
    "guest": _Switch(
        {"is_guest": True},
        "Make {} a guest",
        "They are a guest.",
        ("They stay on the scoreboard, with no rank.",),
    ),
    "rank": _Switch({"is_guest": False}, "Rank {} again", "They are ranked."),
    "promote": _Switch(
        {"is_organiser": True},
        "Make {} an organiser",
        "They are an organiser.",
        ("They can see and change everything, secret tests too, and they never score.",),
    ),
    "demote": _Switch({"is_organiser": False}, "Make {} a contestant", "They are a contestant."),
}


def change_role(author: Account, person: Account, action: str) -> RecordChange:
    if is_protected(author, person):
        raise Refusal("Nobody can do that to their own account, or to the first organiser's.")
    if action == "delete":
        return _delete(person)
    if not (switch := _SWITCHES.get(action)):
        raise Refusal("The form does not say what to do.")
    save = partial(Account.objects.filter(id=person.id).update, **switch.fields)
    title = switch.title.format(name_account(person))
    return RecordChange(title, switch.notice, switch.details, account_id=person.id, save=save)


def is_protected(author: Account, person: Account) -> bool:
    """Nobody can lock themselves out, or the first organiser."""
    return person.id == author.id or person.username == ORGANISER


def can_delete(person: Account) -> bool:
    """What someone has sent or been told is part of the record."""
    rows = (
        Submission.objects.filter(account=person),
        Message.objects.filter(asker=person),
        Message.objects.filter(recipient=person),
    )
    return not any(one.exists() for one in rows)


def _delete(person: Account) -> RecordChange:
    if not can_delete(person):
        message = "They have submissions or messages, so the account stays. You can disable it."
        raise Refusal(message, HTTPStatus.CONFLICT)
    return RecordChange(
        f"Delete {name_account(person)}",
        "The account is deleted.",
        ["That cannot be undone."],
        account_id=person.id,
        save=Account.objects.filter(id=person.id).delete,
    )
