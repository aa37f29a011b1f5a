"""Says in words how two settings differ."""

from datetime import datetime

from judge.contest.schedule import Schedule
from judge.contest.settings import Settings
from judge.contest.times import show_clock, show_moment
from judge.units import name_letter


def describe_edits(old: Settings, new: Settings, now: datetime) -> list[str]:
    """Returns a sentence on each difference."""
    before, after = _list_facts(old), _list_facts(new)
    if new.schedule.hidden_from == now:  # a preview must read the same when it is confirmed
        del after["The freeze"]
    sentences = [
        f"{fact} changes from {before[fact]} to {after[fact]}."
        for fact in before
        if fact in after and before[fact] != after[fact]
    ]
    if old.schedule.is_frozen(now) and not new.schedule.is_frozen(now):
        sentences.append("The scoreboard is no longer frozen, and shows every result.")
    if new.schedule.is_frozen(now) and not old.schedule.is_frozen(now):
        sentences.append("The scoreboard is frozen at once.")
    if old.schedule.find_phase(now) == "ended" and new.schedule.find_phase(now) != "ended":
        sentences.append("The contest had ended, and what is sent in its new time counts.")
    return sentences + _describe_letters(old, new)


def _list_facts(settings: Settings) -> dict[str, str]:
    schedule = settings.schedule
    facts = {
        "The start": show_moment(schedule.start) if schedule.start else "when you say",
        "The end": _describe_end(schedule),
        "The freeze": show_moment(schedule.hidden_from) if schedule.hidden_from else "none",
        "The scoring": settings.scoring,
    }
    if settings.scoring == "icpc":
        facts["The penalty"] = f"{settings.penalty_minutes} min"
    return facts


def _describe_end(schedule: Schedule) -> str:
    if schedule.end:
        return show_moment(schedule.end)
    duration = schedule.plan.duration
    return f"{show_clock(duration)} after the start" if duration else "never"


def _describe_letters(old: Settings, new: Settings) -> list[str]:
    before, after = (
        {id: name_letter(index) for index, id in enumerate(one.problem_ids)} for one in (old, new)
    )
    sentences = []
    for id, letter in before.items():
        if id not in after:
            sentences.append(f"{letter}, {id}, is removed, and its submissions are hidden.")
        elif after[id] != letter:
            sentences.append(f"{letter}, {id}, becomes {after[id]}.")
    return sentences + [f"{id} is added as {after[id]}." for id in after if id not in before]
