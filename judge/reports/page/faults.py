"""Finds where an output goes wrong, and the same place in the answer."""

import re
from itertools import islice, zip_longest

from judge.model import FaultPosition

Span = tuple[int, int]
"""From one byte up to another. It is empty where something is missing."""

_TOKEN = re.compile(rb"\S+")
_LINE_END = re.compile(rb"\n")
_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{1,3}|.")
_MAX_MARKED_BYTES = 20
"""Of a longer one only the first wrong character is marked, since it may be far along."""
_BLOCK = 4096


def find_fault(
    output: bytes, answer: bytes, position: FaultPosition | None
) -> tuple[Span, Span] | None:
    """Goes by the position that the checker gives, or else by the first token that differs."""
    if not position:
        tokens = _find_first_difference(output, answer)
        return tokens and _narrow(output, answer, *tokens)
    start = _find_line(output, position.line)
    if position.byte:
        before = position.byte - 1
        in_answer = _find_line(answer, position.line) + before
        return _find_character(output, start + before), _find_character(answer, in_answer)
    if position.token:
        wrong = _find_token(output, start, position.token - 1)
        return _narrow(output, answer, wrong, _find_counterpart(output, answer, wrong[0]))
    return None  # the whole line is at fault


def _find_line(data: bytes, number: int) -> int:
    if number <= 1:
        return 0
    found = next(islice(_LINE_END.finditer(data), number - 2, None), None)
    return found.end() if found else len(data)


def _find_token(data: bytes, start: int, skipped: int) -> Span:
    found = next(islice(_TOKEN.finditer(data, start), skipped, None), None)
    return found.span() if found else _find_end(data)


def _find_end(data: bytes) -> Span:
    end = len(data.rstrip())
    return end, end


def _find_character(data: bytes, at: int) -> Span:
    """Takes in the whole of a character that has several bytes."""
    if at >= len(data):
        return _find_end(data)
    if data[at] in b"\r\n":
        return at, at
    return next(one.span() for one in _CHARACTER.finditer(data, max(0, at - 3)) if one.end() > at)


def _find_counterpart(output: bytes, answer: bytes, at: int) -> Span:
    """Counts tokens, since the answer may be spaced in another way."""
    start = _skip_same_tokens(output[:at], answer)
    return _find_token(answer, start, sum(1 for _ in _TOKEN.finditer(output, start, at)))


def _find_first_difference(output: bytes, answer: bytes) -> tuple[Span, Span] | None:
    start = _skip_same_tokens(output, answer)
    for got, due in zip_longest(_TOKEN.finditer(output, start), _TOKEN.finditer(answer, start)):
        if not got or not due or got[0] != due[0]:
            wrong = got.span() if got else _find_end(output)
            right = due.span() if due else _find_end(answer)
            return wrong, right
    return None


def _skip_same_tokens(output: bytes, answer: bytes) -> int:
    """Returns a place between two tokens, up to which the files have the same bytes."""
    same = _count_same_bytes(output, answer)
    return max(output.rfind(b" ", 0, same), output.rfind(b"\n", 0, same)) + 1


def _count_same_bytes(one: bytes, other: bytes) -> int:
    same, length = 0, min(len(one), len(other))
    for step in (_BLOCK, 64, 1):
        while same + step <= length and one[same : same + step] == other[same : same + step]:
            same += step
    return same


def _narrow(output: bytes, answer: bytes, wrong: Span, right: Span) -> tuple[Span, Span]:
    got, due = output[slice(*wrong)], answer[slice(*right)]
    if max(len(got), len(due)) <= _MAX_MARKED_BYTES:
        return wrong, right
    same = 0 if got == due else _count_same_bytes(got, due)
    return _find_character(output, wrong[0] + same), _find_character(answer, right[0] + same)
