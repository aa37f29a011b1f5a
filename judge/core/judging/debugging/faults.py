"""What a crash report says, whichever tool wrote it."""

import re
from typing import NamedTuple

from judge.model import SourceLine


class CrashReport(NamedTuple):
    kind: str
    detail: str
    frames: list[SourceLine]
    """The innermost call comes first. Frames in libraries are among them."""
    related: tuple[tuple[str, list[SourceLine]], ...] = ()
    """Other stacks, each with its meaning, such as where the memory was freed."""


STACK_OVERFLOW = "stack overflow"


def find_frames(pattern: str, text: str) -> list[SourceLine]:
    """The pattern has the groups `path` and `line`."""
    matches = re.finditer(pattern, text, re.MULTILINE)
    return [SourceLine(found["path"], int(found["line"])) for found in matches]
