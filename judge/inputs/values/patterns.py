"""Makes words that match a regular expression."""

import re
import string
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from re import _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

_PRINTABLE = f"{string.ascii_lowercase}{string.digits}{string.ascii_uppercase}{string.punctuation} "
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_MAX_LETTERS = 200

Node = tuple[Any, Any]

_parse = lru_cache(maxsize=256)(_parser.parse)


class LetterRun(NamedTuple):
    """A pattern such as `[a-z]{1,100}`, which nearly every validator uses."""

    letters: str
    shortest: int
    longest: int | None


@lru_cache(maxsize=256)
def parse_letter_run(pattern: str) -> LetterRun | None:
    nodes = [node for node in _parse(pattern) if node[0].name != "AT"]
    if len(nodes) != 1 or nodes[0][0].name not in _REPEATS:
        return None
    shortest, longest, inner = nodes[0][1]
    if len(inner) != 1 or not (letters := _list_choices(inner[0])):
        return None
    return LetterRun(letters, shortest, None if longest == _parser.MAXREPEAT else longest)


@lru_cache(maxsize=256)
def list_letters(pattern: str) -> str:
    """Returns those that a match may hold."""

    def walk(nodes: Any) -> Iterator[str]:
        for node in nodes:
            yield _list_choices(node)
            for part in _list_parts(node):
                yield from walk(part)

    return "".join(dict.fromkeys("".join(walk(_parse(pattern)))))


def make_match(pattern: str, length: int, rng: Random, pick: Callable[[str, int], str]) -> str:
    """Returns a word that nearly always matches: lookaheads and the like are not heeded.

    `length` is about the most times that a part is repeated. `pick` chooses so many letters.
    """

    def make(nodes: Any, length: int) -> str:
        return "".join([make_node(node, length) for node in nodes])

    def make_node(node: Node, length: int) -> str:
        if letters := _list_choices(node):
            return pick(letters, 1)
        if node[0].name not in _REPEATS:
            parts = _list_parts(node)
            return make(rng.choice(parts), length) if parts else ""
        minimum, maximum, inner = node[1]
        maximum = min(maximum, minimum + length)
        count = rng.choice((maximum, rng.randint(minimum, maximum)))
        if len(inner) == 1 and (letters := _list_choices(inner[0])):
            return pick(letters, count)
        return "".join([make(inner, min(length, 5)) for _ in range(count)])

    return make(_parse(pattern), length)


def _list_parts(node: Node) -> list[Any]:
    kind, value = node[0].name, node[1]
    if kind == "BRANCH":
        return list(value[1])
    if kind == "SUBPATTERN" or kind in _REPEATS:
        return [value[-1]]
    return [value] if kind == "ATOMIC_GROUP" else []


def _list_choices(node: Node) -> str:
    """Returns the letters that the node matches, if it matches exactly one."""
    kind, value = node[0].name, node[1]
    if kind == "LITERAL":
        return chr(value)
    if kind == "RANGE":
        return "".join(map(chr, range(value[0], min(value[1] + 1, value[0] + _MAX_LETTERS))))
    if kind in ("ANY", "NOT_LITERAL"):
        return _PRINTABLE.replace(chr(value), "") if value else _PRINTABLE
    if kind == "CATEGORY":
        pattern = _CATEGORIES[value.name.rpartition("_")[2]]
        return "".join(re.findall(pattern.upper() if "NOT" in value.name else pattern, _PRINTABLE))
    if kind != "IN":
        return ""
    listed = "".join(dict.fromkeys("".join(map(_list_choices, value))))
    if value[0][0].name == "NEGATE":
        return "".join(letter for letter in _PRINTABLE if letter not in listed)
    return listed
