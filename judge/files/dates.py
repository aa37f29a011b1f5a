"""Reads a date and a time as people write them, in English or in digits, and guesses nothing."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WRITTEN = re.compile(
    r"""
    (?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\ )?
    (?P<first>[0-9]{1,4}|[a-z]+) (?:st|nd|rd|th)? (?P<separator>[-/.,\ ]+)
    (?P<second>[0-9]{1,2}|[a-z]+) (?:st|nd|rd|th)? [-/.,\ ]+
    (?P<third>[0-9]{1,4})
    (?:
        (?:t|,?\ (?:at\ )?)
        (?P<hour>[0-9]{1,2})
        (?:[:_.]?(?P<minute>[0-5][0-9])|(?=\ ?[ap]))
        (?::(?P<seconds>[0-5][0-9](?:\.[0-9]+)?))?
        (?:\ ?(?P<half>[ap])\.?m\.?)?
    )?
    \ ?(?P<utc>z|utc|gmt)?
    \ ?(?:(?P<sign>[-+])(?P<zone_hours>[01]?[0-9])(?::?(?P<zone_minutes>[0-5][0-9]))?)?
    """,
    re.VERBOSE,
)
_MAX_CHARACTERS = 100
_YEARS = range(1970, 3000)
_ADVICE = "write it like 2026-03-01 23:59 or 1 Mar 2026 23:59, and a zone like +01:00"


class WrittenTime(NamedTuple):
    """The day, minute or second that a text names."""

    start: datetime
    """It has a zone only if the text gives one."""
    length: timedelta


def parse_date(text: str) -> WrittenTime:
    """Reads `2026-03-01 23:59 +01:00`, `1 Mar 2026`, `Sun, March 1, 2026 1159 PM` and the like."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    found = _WRITTEN.fullmatch(plain) if len(plain) <= _MAX_CHARACTERS else None
    try:
        if not found:
            raise ValueError("it is no date that is known")
        if not found["hour"] and found["sign"] == "-" and plain[found.start("sign") - 1].isdigit():
            raise ValueError("its end may be a time or a zone")
        start = _read_day(found) + _read_clock(found)
    except ValueError as error:
        raise ValueError(f"cannot read {text!r}, since {error}: {_ADVICE}") from None
    if found["seconds"]:
        length = timedelta(seconds=1)
    elif found["hour"]:
        length = timedelta(minutes=1)
    else:
        length = timedelta(days=1)
    return WrittenTime(start.replace(tzinfo=_read_zone(found)), length)


def _read_day(found: re.Match[str]) -> datetime:
    first, second, third = found.group("first", "second", "third")
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif len(third) != 4:
        raise ValueError("it has no year of four digits")
    elif _is_month_first(first, second, found["separator"]):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if not day.isdigit() or int(year) not in _YEARS:
        raise ValueError("there is no such day")
    return datetime(int(year), _parse_month(month), int(day))


def _is_month_first(first: str, second: str, separator: str) -> bool:
    """Whoever writes dots puts the day first. With other signs, countries differ."""
    if first.isalpha() or second.isalpha():
        return first.isalpha()
    if int(second) > len(_MONTHS):
        return True
    if int(first) > len(_MONTHS) or int(first) == int(second) or "." in separator:
        return False
    raise ValueError("either the day or the month may come first")


def _parse_month(text: str) -> int:
    if text.isdigit():
        return int(text)
    for number, name in enumerate(_MONTHS, 1):
        if len(text) >= 3 and name.startswith(text):
            return number
    raise ValueError(f"{text} is no month in English")


def _read_clock(found: re.Match[str]) -> timedelta:
    hour = int(found["hour"] or 0)
    if found["half"] == "p" and hour < 12:
        hour += 12
    elif found["half"] == "a" and hour == 12:
        hour = 0
    clock = timedelta(
        hours=hour, minutes=int(found["minute"] or 0), seconds=float(found["seconds"] or 0)
    )
    if clock > timedelta(days=1):
        raise ValueError("there is no such time of day")
    return clock


def _read_zone(found: re.Match[str]) -> timezone | None:
    if not (found["utc"] or found["sign"]):
        return None
    hours, minutes = (int(found[part] or 0) for part in ("zone_hours", "zone_minutes"))
    offset = timedelta(hours=hours, minutes=minutes)
    return timezone(-offset if found["sign"] == "-" else offset)
