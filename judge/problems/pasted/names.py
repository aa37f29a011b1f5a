"""Tells from a file's name whether it is a pasted input or answer, and of which test."""

import re
from enum import IntEnum
from typing import NamedTuple

from judge.files.compression import drop_gz


class Role(IntEnum):
    INPUT = 0
    ANSWER = 1
    OUTPUT = 2
    """An answer, unless it is what the contestant's own program wrote."""


class SampleName(NamedTuple):
    role: Role
    test: str
    """What the files of one test have in common: `1` for in1.txt, and nothing for input.txt."""


_WORDS = {
    Role.INPUT: ("inputs", "inputf", "input", "inp", "in"),
    Role.ANSWER: (
        *("expected_output", "expected-output", "expectedf", "expected", "exp"),
        *("answers", "answer", "ans", "correct"),
    ),
    Role.OUTPUT: ("outputs", "outputf", "output", "out"),
}
ROLES = {word: role for role, words in _WORDS.items() for word in words}

_WORD = "|".join(ROLES)
_NUMBER = r"[-_. ]?[0-9]+"
_PATTERNS = (
    # input, in1, output_2, and also output.in, which is no input.
    rf"(?P<before>)(?P<word>{_WORD})(?P<after>(?:{_NUMBER})?)(?:\.(?:in|out))?",
    # 1.in, sample-1.out, a.in2, a_input3, 1in.
    rf"(?P<before>.*?[-_. 0-9])(?P<word>{_WORD})(?P<after>(?:{_NUMBER})?)",
    # input_big, inputA.
    rf"(?P<before>)(?P<word>{_WORD})(?P<after>[-_][^.]+|(?<=put)[a-z][0-9]*)",
)
_BUILD_FILES = re.compile(
    r"(makefile|manifest|configure|.*requirements.*|.*\.(h|py|sh|pc|cmake))\.in"
)


def parse_sample_name(file_name: str) -> SampleName | None:
    """Letter case does not matter, nor the .txt that Notepad adds, even twice."""
    name = drop_gz(file_name).lower().removesuffix(".txt").removesuffix(".txt")
    if _BUILD_FILES.fullmatch(name):
        return None
    for pattern in _PATTERNS:
        if found := re.fullmatch(pattern, name):
            parts = (found[side].strip("-_. ") for side in ("before", "after"))
            return SampleName(ROLES[found["word"]], "-".join(filter(None, parts)))
    return None
