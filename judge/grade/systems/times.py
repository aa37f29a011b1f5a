"""Reads a time as learning systems write it for people."""

from datetime import datetime, timedelta

from judge.files.dates import parse_date


def parse_time_of_day(text: str) -> datetime:
    """Reads `Oct 10, 2025 915 PM` and `Friday, 10 October 2025, 21:15`, but not `10/11/2025`."""
    written = parse_date(text)
    if written.length == timedelta(days=1):
        raise ValueError(f"{text!r} has no time of day")
    return written.start
