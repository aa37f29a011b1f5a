"""Reads the trace that a language's own runtime prints when a program fails."""

import re

from judge.core.judging.debugging.faults import STACK_OVERFLOW, CrashReport, find_frames
from judge.core.judging.debugging.sanitizers import read_sanitizer_report

_PASCAL_ERRORS = {
    "200": "division by zero",
    "201": "range check error",
    "202": STACK_OVERFLOW,
    "215": "arithmetic overflow",
    "216": "invalid memory access",
}


def find_fault(stderr: str) -> CrashReport | None:
    """A trace is known by its form, so a language that a workspace adds may be understood too."""
    readers = (
        *(read_sanitizer_report, _read_python, _read_jvm, _read_rust),
        *(_read_go, _read_pascal, _read_dotnet, _read_node),
    )
    return next(filter(None, (read(stderr) for read in readers)), None)


def _read_python(stderr: str) -> CrashReport | None:
    """Of chained exceptions, the last one ended the program."""
    _, heading, trace = stderr.rpartition("Traceback (most recent call last):\n")
    found = re.search(r"^([A-Za-z_][\w.]*)(?:: (.*))?$", trace, re.MULTILINE)
    if not (heading and found):
        return None
    frames = find_frames(r'^  File "(?P<path>.+)", line (?P<line>\d{1,9})', trace)
    return CrashReport(found[1], found[2] or "", frames[::-1])


def _read_jvm(stderr: str) -> CrashReport | None:
    """Of chained exceptions, the last one is the first cause."""
    heading = r'(?:Exception in thread ".*" |^Caused by: )(?:[\w$]+\.)*([\w$]+)(?:: (.*))?$'
    if not (exceptions := list(re.finditer(heading, stderr, re.MULTILINE))):
        return None
    found = exceptions[-1]
    # A class of the library has its module before it, as in java.base/java.util.Scanner.
    frame = r"^\tat [^/(\n]+\((?P<path>.+):(?P<line>\d{1,9})\)"
    frames = find_frames(frame, stderr[found.end() :]) or find_frames(frame, stderr)
    return CrashReport(found[1], found[2] or "", frames)


def _read_rust(stderr: str) -> CrashReport | None:
    if "has overflowed its stack" in stderr:
        return CrashReport(STACK_OVERFLOW, "", [])
    place = r"(?P<path>[^\s']+\.rs):(?P<line>\d{1,9})"
    # Before Rust 1.73, the message came first.
    found = re.search(r"panicked at (?:'(.*)', \S+|.*:\n(.*))", stderr)
    if not found:
        return None
    frames = find_frames(rf"^ +at {place}", stderr[found.end() :]) or find_frames(place, found[0])
    return CrashReport("panic", found[1] or found[2] or "", frames)


def _read_go(stderr: str) -> CrashReport | None:
    found = re.search(r"^(panic|fatal error): (?:runtime error: )?(.*)", stderr, re.MULTILINE)
    if not found:
        return None
    frames = find_frames(r"^\t(?P<path>.+\.go):(?P<line>\d{1,9})", stderr[found.end() :])
    return CrashReport(found[1], found[2], frames)


def _read_pascal(stderr: str) -> CrashReport | None:
    frames = find_frames(r"line (?P<line>\d{1,9}) of (?P<path>.+)$", stderr)
    if found := re.search(r"^Runtime error (\d+) at", stderr, re.MULTILINE):
        detail = f"run-time error {found[1]}"
        return CrashReport(_PASCAL_ERRORS.get(found[1], detail), detail, frames)
    if found := re.search(r"An unhandled exception occurred at .*\n(\w+): (.*)", stderr):
        return CrashReport(found[1], found[2], frames)
    return None


def _read_dotnet(stderr: str) -> CrashReport | None:
    found = re.search(r"(?i)^Unhandled exception[.:]\s(?:\w+\.)*(\w+)(?:: (.*))?", stderr, re.M)
    if not found:
        return None
    frames = find_frames(r" in (?P<path>.+\.cs):(?:line )?(?P<line>\d{1,9})", stderr)
    return CrashReport(found[1], found[2] or "", frames)


def _read_node(stderr: str) -> CrashReport | None:
    found = re.search(r"^(\w*Error)(?: \[\w+\])?(?:: (.*))?\n(?:.*\n){0,20}?    at ", stderr, re.M)
    if not found:
        return None
    frame = r"^    at (?:.* \()?(?:file://)?(?P<path>.+):(?P<line>\d{1,9}):\d+"
    return CrashReport(found[1], found[2] or "", find_frames(frame, stderr[found.start() :]))
