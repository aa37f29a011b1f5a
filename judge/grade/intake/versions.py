"""Orders a person's files from first to last by their names, where no time tells."""

import re
from collections.abc import Sequence

from judge.files.reading import natural_sort_key

_EARLY = {"old", "older", "bak", "backup", "draft", "orig", "original", "first", "prev", "wrong"}
_LATE = {"new", "fix", "fixed", "corrected", "updated"}
_LAST = {"final", "last", "latest"}
_COPY = re.compile(r" ?\(([0-9]{1,4})\)")
"""A browser adds this to the name of a file that it saves again."""
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def order_by_name(path: Sequence[str]) -> tuple[object, ...]:
    """Returns a key that sorts a_old, a, a (1), a_v2, a_v10, a_new, a_final in this order."""
    text = re.sub(r"\.\w+$", "", "/".join(path))
    words = {word.lower() for word in _WORD.findall(text)}
    stage = -1 if words & _EARLY else 2 if words & _LAST else 1 if words & _LATE else 0
    copies = [int(number) for number in _COPY.findall(text)]
    return stage, natural_sort_key(_COPY.sub("", text).casefold()), copies
