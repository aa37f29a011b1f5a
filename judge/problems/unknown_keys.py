"""Decides what becomes of a key, in another judge's settings, that we do not know."""

import difflib
import re
from collections.abc import Collection

_ABOUT_JUDGING = re.compile(
    r"limit|time|mem|stack|scor|point|weight|grad|valid|check|compar|toler|eps|precision|interact"
    r"|communic|manager|judg|verdict|accept|reject|pass|subtask|group|batch|depend|requir|case"
    r"|input|output|file|std(in|out|io)|(?<![a-z])(io|run|args?|flags?|tests?|type)(?![a-z])"
    r"|compil|process|percent|partial",
    re.IGNORECASE,
)
_LIKENESS = 0.8


def may_bear_on_verdicts(key: str, judging_keys: Collection[str]) -> bool:
    """It may if its name speaks of judging, or is a slip for that of a key which does."""
    is_slip = difflib.get_close_matches(key.lower(), list(judging_keys), 1, _LIKENESS)
    return bool(is_slip or _ABOUT_JUDGING.search(key))
