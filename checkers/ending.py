"""A comparison for beginners' programs, which print prompts and labels before the answer."""

import re
from collections import deque
from itertools import chain, count
from typing import BinaryIO

from checkers.reader import REAL, Rejected
from checkers.standard import Objection, allow_error, differs, reject_token, token_blocks
from checkers.wording import quoted

_MAX_PREAMBLE_TOKENS = 50
"""This many of the tokens before the answer are kept, to describe them."""
_AFTER_A_PROMPT = re.compile(r".*(?:[:=?>)\]!$：？]|\.\.\.)", re.DOTALL)
_AFTER_A_WORD = re.compile(r".*[^\W\d_]{2}[.,]?(?=-?[0-9])", re.DOTALL)


def ending(out: BinaryIO, ans: BinaryIO, tolerance: str = "") -> None:
    """Requires the output to end with the answer's tokens."""
    find_preamble(out, ans, tolerance)


def find_preamble(out: BinaryIO, ans: BinaryIO, tolerance: str = "") -> str:
    """Returns the last of what stands before the answer. Raises `Rejected` if there is none."""
    objection = allow_error(float(tolerance)) if tolerance else differs
    due = list(chain.from_iterable(token_blocks(ans)))
    numbered = zip(count(), chain.from_iterable(token_blocks(out)))
    last = list(deque(numbered, maxlen=len(due) + _MAX_PREAMBLE_TOKENS))
    if len(last) < len(due):
        state = "is too short" if last else "is empty"
        raise Rejected("output", f"the output {state}: it must end with {quoted(b' '.join(due))}")
    start = len(last) - len(due)
    preamble = [token for _, token in last[:start]]
    for position, ((index, token), expected) in enumerate(zip(last[start:], due, strict=True)):
        if token == expected or not (reason := objection(token, expected)):
            continue
        if position or not (prompt := _find_joined_prompt(token, expected, objection)):
            reject_token(out, index, token, expected, f"at the end of the output, {reason}")
        preamble.append(prompt)
    return b" ".join(preamble).decode(errors="replace")


def _find_joined_prompt(token: bytes, expected: bytes, objection: Objection) -> bytes:
    """`input("n:")` leaves no space before the answer. But 15, -5 and 1.5 do not end with 5."""
    if not REAL.fullmatch(expected):
        head = token.removesuffix(expected)
        is_prompt = head != token and _AFTER_A_PROMPT.fullmatch(head.decode(errors="replace"))
        return head if is_prompt else b""
    if re.fullmatch(rb"[0-9][0-9:]*", token):
        return b""  # 12:30 is a time
    for pattern in (_AFTER_A_PROMPT, _AFTER_A_WORD):
        if found := pattern.match(token.decode(errors="surrogateescape")):
            head = found[0].encode(errors="surrogateescape")
            if (number := token[len(head) :]) == expected or not objection(number, expected):
                return head
    return b""
