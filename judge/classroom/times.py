"""Reads a time as learning systems write it for people, in English or in digits."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_CLOCK = r",? (?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})(?: ?(?P<half>[ap])\.?m\.?)?"
_FORMS = (
    rf"{_MONTH} (?P<day>[0-9]{{1,2}}),? (?P<year>[0-9]{{4}}){_CLOCK}",
    rf"(?P<day>[0-9]{{1,2}})\.? {_MONTH},? (?P<year>[0-9]{{4}}){_CLOCK}",
    rf"(?P<year>[0-9]{{4}})-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}}){_CLOCK}",
)


def parse_written_time(text: str) -> datetime | None:
    """Reads `Oct 10, 2025 915 PM` and `Friday, 10 October 2025, 21:15`, but not `10/11/2025`."""
    plain = re.sub(r"^\w+day, ", "", " ".join(text.lower().split()))
    if not (found := next(filter(None, (re.fullmatch(form, plain) for form in _FORMS)), None)):
        return None
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    try:
        return datetime(int(found["year"]), month, int(found["day"]), hour, int(found["minute"]))
    except ValueError:
        return None
