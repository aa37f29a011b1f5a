"""Reads a time as learning systems write it for people."""

from datetime import datetime, timedelta

from judge.formats.reading.dates import parse_date


def parse_written_time(text: str) -> datetime | None:
    """Reads `Oct 10, 2025 915 PM` and `Friday, 10 October 2025, 21:15`, but not `10/11/2025`."""
    try:
        written = parse_date(text)
    except ValueError:
        return None
    return written.start if written.length < timedelta(days=1) else None
