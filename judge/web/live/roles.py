"""The organiser's changes to what an account is. Each gives a `RecordChange`."""

from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from judge.contest.people import ORGANISER
from judge.web.data.models import Account, Message, Submission
from judge.web.live.changes import RecordChange
from judge.web.live.refusal import Refusal


class _Switch(NamedTuple):
    title: str
    fields: dict[str, bool]
    details: tuple[str, ...] = ()


_SWITCHES = {
    "disable": _Switch(
        "Disable {}", {"is_active": False}, ("They are signed out, and leave the scoreboard.",)
    ),
    "enable": _Switch("Enable {}", {"is_active": True}),
    "guest": _Switch(
        "Make {} a guest", {"is_guest": True}, ("They stay on the scoreboard, with no rank.",)
    ),
    "rank": _Switch("Rank {} again", {"is_guest": False}),
    "promote": _Switch(
        "Make {} an organiser",
        {"is_organiser": True},
        ("They can see and change everything, secret tests too, and they never score.",),
    ),
    "demote": _Switch("Make {} a contestant", {"is_organiser": False}),
}


def change_role(author: Account, person: Account, action: str) -> RecordChange:
    if is_protected(author, person):
        raise Refusal("Nobody can do that to their own account, or to the first organiser's.")
    if action == "delete":
        return _delete(person)
    if not (switch := _SWITCHES.get(action)):
        raise Refusal("The form does not say what to do.")
    save = partial(Account.objects.filter(id=person.id).update, **switch.fields)
    return RecordChange(
        switch.title.format(person), switch.details, account_id=person.id, save=save
    )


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
    delete = Account.objects.filter(id=person.id).delete
    details = ["That cannot be undone."]
    return RecordChange(f"Delete {person}", details, account_id=person.id, save=delete)
