"""Moments and durations, as an organiser writes them and as a clock shows them."""

import re
from datetime import UTC, datetime, timedelta

LONGEST = timedelta(days=3650)

_SECONDS = {
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("s", "sec", "second", "seconds"), 1),
}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) *([a-z]+) *")
_CLOCK = re.compile(r"([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9]))?")
_MOMENT = re.compile(
    r"(?P<day>2[0-9]{3}-[0-9]{2}-[0-9]{2})[ T]+(?P<hour>[0-9]{1,2})"
    r"(?P<rest>:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,6})?)?)"
    r" *(?P<zone>Z|UTC|[-+][0-9]{2}(?::?[0-9]{2})?)?"
)


def now() -> datetime:
    return datetime.now(UTC)


def parse_duration(text: str) -> timedelta:
    """Reads `5h`, `1h 30min`, `14 days`, `2:30` and `2:30:00`."""
    plain = text.lower().strip()
    parts = _PART.findall(plain[:100])
    if clock := _CLOCK.fullmatch(plain):
        seconds: float = 3600 * int(clock[1]) + 60 * int(clock[2]) + int(clock[3] or 0)
    elif parts and not _PART.sub("", plain) and all(unit in _SECONDS for _, unit in parts):
        seconds = sum(float(count) * _SECONDS[unit] for count, unit in parts)
    elif plain == "0":
        seconds = 0
    else:
        raise ValueError(f"cannot read {text!r}: write it with a unit, like 5h, 90min or 14d")
    if seconds > LONGEST.total_seconds():
        raise ValueError(f"{text} is longer than the limit of {LONGEST.days:,} days")
    return timedelta(seconds=round(seconds))


def parse_moment(text: str) -> datetime:
    """A time with no zone is in this machine's."""
    if not (found := _MOMENT.fullmatch(text.strip().upper())):
        raise ValueError(f"cannot read {text!r}: write it like 2026-03-01 10:00 +01:00")
    zone = (found["zone"] or "").replace("UTC", "Z")
    moment = datetime.fromisoformat(f"{found['day']}T{found['hour']:0>2}{found['rest']}{zone}")
    return moment.astimezone(UTC)


def show_moment(moment: datetime) -> str:
    """Shows it in this machine's zone, in a form that `parse_moment` reads."""
    text = moment.astimezone().isoformat(" ", "seconds")
    return f"{text[:19].removesuffix(':00')} {text[19:]}"


def show_clock(duration: timedelta) -> str:
    """Shows hours, minutes and seconds, rounded down, as in 1:05:09."""
    minutes, seconds = divmod(int(abs(duration).total_seconds()), 60)
    sign = "-" if duration < timedelta() else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
