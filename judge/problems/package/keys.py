"""Decides what becomes of a key, in another judge's settings, that we do not know."""

import re
from collections.abc import Collection

from judge.errors import Place, UsageError

_ABOUT_JUDGING = re.compile(
    r"limit|time|mem|stack|scor|point|weight|grad|valid|check|compar|toler|eps|precision|interact"
    r"|communic|manager|judg|verdict|accept|reject|pass|subtask|group|batch|depend|requir|case"
    r"|input|output|file|std(in|out|io)|(?<![a-z])(io|run|args?|flags?|tests?|type)(?![a-z])"
    r"|compil|process|percent|partial",
    re.IGNORECASE,
)
_LIKENESS = 0.8


def require_harmless(
    what: str, key: str, place: Place, judging: Collection[str], is_all_judging: bool
) -> None:
    """Refuses a key that speaks of judging, or is a slip for one of `judging`."""
    import difflib

    is_slip = difflib.get_close_matches(key.lower(), list(judging), 1, _LIKENESS)
    if is_all_judging or is_slip or _ABOUT_JUDGING.search(key):
        near = difflib.get_close_matches(key.lower(), list(judging), 1)
        hint = f"did you mean {near[0]}?" if near else "remove it if it does not"
        raise UsageError(f"{what} is unknown, and may change verdicts or scores", place, hint)
