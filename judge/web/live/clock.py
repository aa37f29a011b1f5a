"""The organiser's changes to the times, for all or for one. Each gives a `RecordChange`."""

from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

from judge.contest.edits import describe_edits
from judge.contest.schedule import Schedule
from judge.contest.times import parse_duration, show_moment
from judge.units import counted
from judge.web.data.models import Account
from judge.web.live.changes import RecordChange
from judge.web.live.contest import LiveContest
from judge.web.live.refusal import Refusal, refusing_bad_input


def change_clock(contest: LiveContest, action: str | None, by: str, at: datetime) -> RecordChange:
    old = contest.schedule
    phase = old.find_phase(at)

    def make(title: str, new: Schedule) -> RecordChange:
        return RecordChange(title, settings=contest.settings.reschedule(new), is_routine=True)

    if action == "start" and phase == "waiting":
        return make("Start the contest", old.start_at(at))
    if action == "end" and phase == "running":
        return make("End the contest", old.move_end(at, at))
    if action == "move" and old.start and old.end:
        end = old.end + _parse_shift(by)
        if end <= max(at, old.start):
            raise Refusal("That would put the end in the past, or before the start.")
        settings = contest.settings.reschedule(old.move_end(end, at))
        details = describe_edits(contest.settings, settings, at)
        is_routine = phase != "ended" and old.is_frozen(at) == settings.schedule.is_frozen(at)
        return RecordChange("Move the end", details, settings, is_routine=is_routine)
    if action == "freeze" and phase != "waiting":
        return make("Freeze the scoreboard", old.freeze(at))._replace(may_follow_finalizing=True)
    if action == "thaw" and old.is_frozen(at):
        return make("Unfreeze the scoreboard", old.thaw(at))._replace(may_follow_finalizing=True)
    raise Refusal("That cannot be done at this point of the contest.", HTTPStatus.CONFLICT)


def set_extra_time(contest: LiveContest, person: Account, text: str) -> RecordChange:
    minutes, rest = divmod(_parse_shift(text), timedelta(minutes=1))
    if rest:
        raise Refusal("Extra time is in whole minutes.")
    details = []
    if end := contest.schedule.find_end(minutes):
        details.append(f"What they send until {show_moment(end)} counts, and nothing later.")
    return RecordChange(
        f"Set the extra time of {person} to {counted(minutes, 'minute')}",
        details,
        account_id=person.id,
        save=partial(Account.objects.filter(id=person.id).update, extra_minutes=minutes),
        is_routine=minutes >= person.extra_minutes,
    )


def _parse_shift(text: str) -> timedelta:
    """Reads a duration with a sign. A bare number is minutes."""
    amount = text.strip().lstrip("+-−").strip()
    with refusing_bad_input():
        shift = parse_duration(f"{amount}min" if amount.isdigit() else amount)
    return -shift if text.strip().startswith(("-", "−")) else shift
