"""Reads the trace that a language's own runtime prints when a program fails."""

import re
from typing import NamedTuple

from judge.core.judging.debugging.faults import STACK_OVERFLOW, CrashReport, find_frames
from judge.core.judging.debugging.sanitizers import read_sanitizer_report


class _TraceForm(NamedTuple):
    error: str
    """A pattern whose two groups are the kind of error and its detail."""
    frame: str


_PASCAL_FRAME = r"line (?P<line>\d{1,9}) of (?P<path>.+)$"
_RUST_FRAME = r"(?P<path>[^\s']+\.rs):(?P<line>\d{1,9})"
_FORMS = (
    _TraceForm(
        # On the JVM, the last of chained exceptions is the first cause.
        r'(?:Exception in thread ".*" |^Caused by: )(?:[\w$]+\.)*([\w$]+)(?:: (.*))?$'
        r"(?![\s\S]*^Caused by: )",
        # A class of the library has its module before it, as in java.base/java.util.Scanner.
        r"^\tat [^/(\n]+\((?P<path>.+):(?P<line>\d{1,9})\)",
    ),
    _TraceForm(r"has (overflowed its stack)()", _RUST_FRAME),
    # Before Rust 1.73, the message came first, in quotes.
    _TraceForm(r"(panic)ked at (?:'|.*:\n)(.*?)(?:', \S+)?$", _RUST_FRAME),
    _TraceForm(
        r"^(panic|fatal error): (?:runtime error: )?(.*)",
        r"^\t(?P<path>.+\.go):(?P<line>\d{1,9})",
    ),
    _TraceForm(r"^(Runtime error \d+) at()", _PASCAL_FRAME),
    _TraceForm(r"An unhandled exception occurred at .*\n(\w+): (.*)", _PASCAL_FRAME),
    _TraceForm(
        r"(?i)^Unhandled exception[.:]\s(?:\w+\.)*(\w+)(?:: (.*))?",
        r" in (?P<path>.+\.cs):(?:line )?(?P<line>\d{1,9})",
    ),
    _TraceForm(
        r"^(\w*Error)(?: \[\w+\])?(?:: (.*))?\n(?:.*\n){0,20}?    at ",  # Node.js
        r"^    at (?:.* \()?(?:file://)?(?P<path>.+):(?P<line>\d{1,9}):\d+",
    ),
)
_PLAINER_KINDS = {
    "overflowed its stack": STACK_OVERFLOW,
    "Runtime error 200": "division by zero",
    "Runtime error 201": "range check error",
    "Runtime error 202": STACK_OVERFLOW,
    "Runtime error 215": "arithmetic overflow",
    "Runtime error 216": "invalid memory access",
}


def find_fault(stderr: str) -> CrashReport | None:
    """A trace is known by its form, so a language that a workspace adds may be understood too."""
    if fault := read_sanitizer_report(stderr) or _read_python(stderr):
        return fault
    for error, frame in _FORMS:
        if found := re.search(error, stderr, re.MULTILINE):
            kind, detail = found.groups("")
            frames = find_frames(frame, stderr[found.start() :]) or find_frames(frame, stderr)
            return CrashReport(_PLAINER_KINDS.get(kind, kind), detail, frames)
    return None


def _read_python(stderr: str) -> CrashReport | None:
    """Of chained exceptions, the last one ended the program."""
    _, heading, trace = stderr.rpartition("Traceback (most recent call last):\n")
    found = re.search(r"^([A-Za-z_][\w.]*)(?:: (.*))?$", trace, re.MULTILINE)
    if not (heading and found):
        return None
    frames = find_frames(r'^  File "(?P<path>.+)", line (?P<line>\d{1,9})', trace)
    return CrashReport(found[1], found[2] or "", frames[::-1])
