"""Small pieces of a validator's source."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from judge.guess.expressions import Relation

Lines = Iterator[str]

_OPPOSITES = {"<=": ">", "<": ">=", "!=": "==", "==": "!="}


def indent(lines: Iterable[str]) -> Lines:
    return (f"    {line}" for line in lines)


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def quote_choices(words: Sequence[str]) -> str:
    """Returns the pattern of any of these words. `re.escape` would escape more than is needed."""
    return quote("|".join(re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", word) for word in words))


def write_if(condition: str, message: str) -> Lines:
    yield f"if {condition}:"
    yield from indent([f"inp.reject({quote(message)})"])


def write_check(check: Relation) -> Lines:
    """With `within`, a generator can tell by how much a size was too large."""
    left, operator, right = check
    if operator == "<=" and not right.terms:
        yield f'inp.within({left}, None, {right}, "{left}")'
    else:
        yield from write_if(f"{left} {_OPPOSITES[operator]} {right}", f"expected {check}")


def write_unseen(value: str, seen: str) -> Lines:
    yield from write_if(f"{value} in {seen}", f"{value} is repeated")
    yield f"{seen}.add({value})"
