"""Reads the JSON that Competitive Companion sends for a problem."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from judge.errors import UsageError

MAX_SAMPLES = 1000

_Line = Annotated[str, Meta(max_length=2000)]


class SentSample(Struct, frozen=True):
    input: str
    output: str


class SentStream(Struct, frozen=True, rename="camel"):
    type: str = ""
    """`stdin`, `stdout`, `file`, or `regex` for a file that is known only by a pattern."""
    file_name: _Line | None = None


class SentProblem(Struct, frozen=True):
    """A limit is null where the extension could not read it from the page."""

    name: _Line
    samples: Annotated[list[SentSample], Meta(max_length=MAX_SAMPLES)] = field(name="tests")
    url: _Line = ""
    time_ms: float | None = field(default=None, name="timeLimit")
    memory_mib: float | None = field(default=None, name="memoryLimit")
    is_interactive: bool = field(default=False, name="interactive")
    input: SentStream = SentStream()
    output: SentStream = SentStream()


def parse_problem(body: bytes) -> SentProblem:
    try:
        return msgspec.json.decode(body, type=SentProblem)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UsageError(f"it is not a problem from Competitive Companion: {error}") from None
