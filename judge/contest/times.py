"""Moments and durations, as an organiser writes them and as a clock shows them."""

import re
from datetime import UTC, datetime, timedelta

from judge.files.dates import parse_date

MAX_DURATION = timedelta(days=3650)

_SECONDS = {
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86_400),
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) *([a-z]+)[., ]*(?:and )?")
_CLOCK = re.compile(r"([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]{1,9})?))?")


def now() -> datetime:
    return datetime.now(UTC)


def parse_duration(text: str) -> timedelta:
    """Reads `5h`, `1h 30min`, `14 days`, `2:30` and `2:30:00.000`."""
    plain = " ".join(text.lower().split())
    parts = _PART.findall(plain[:100])
    if clock := _CLOCK.fullmatch(plain):
        seconds = 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3] or 0)
    elif parts and not _PART.sub("", plain) and all(unit in _SECONDS for _, unit in parts):
        seconds = sum(float(count) * _SECONDS[unit] for count, unit in parts)
    elif plain == "0":
        seconds = 0
    else:
        raise ValueError(f"cannot read {text!r}: write it with a unit, like 5h, 90min or 14d")
    if seconds > MAX_DURATION.total_seconds():
        raise ValueError(f"{text} is longer than the limit of {MAX_DURATION.days:,} days")
    return timedelta(seconds=round(seconds))


def parse_moment(text: str) -> datetime:
    """A time with no zone is in this machine's, and a day with no time begins at midnight."""
    return parse_date(text).start.astimezone(UTC)


def show_moment(moment: datetime) -> str:
    """Shows it in this machine's zone, in a form that `parse_moment` reads."""
    text = moment.astimezone().isoformat(" ", "seconds")
    return f"{text[:19].removesuffix(':00')} {text[19:]}"


def show_clock(duration: timedelta) -> str:
    """Shows hours, minutes and seconds, rounded down, as in 1:05:09."""
    minutes, seconds = divmod(int(abs(duration).total_seconds()), 60)
    sign = "-" if duration < timedelta() else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
