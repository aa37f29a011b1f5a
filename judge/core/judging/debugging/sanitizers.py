"""Reads the reports of the sanitizers and of the checked C++ library."""

import re

from judge.core.judging.debugging.faults import STACK_OVERFLOW, CrashReport, find_frames
from judge.model import SourceLine
from judge.units import counted

_FRAME = r"^ +#\d+ (?P<path>.+):(?P<line>\d{1,9})$"
"""languages.yaml asks for this format."""
_UNDEFINED = re.compile(r"^(.*?):(\d{1,9}):\d+: runtime error: (.*)", re.MULTILINE)
_ADDRESS = re.compile(r"(?:ERROR|SUMMARY): AddressSanitizer: (?:attempting )?([\w-]+)")
_OTHER_STACK = re.compile(
    r"^(freed by|(?:previously )?allocated by|Address \S+ is located in stack|Thread T).*",
    re.MULTILINE,
)
_MEANINGS = {"freed by": "freed at", "allocated by": "allocated at"}

_BAD_INDEX = "index out of range"
_NULL = "null pointer"

_UNDEFINED_KINDS = {
    "^signed integer overflow|^negation of|^division of": "signed integer overflow",
    "^division by zero": "division by zero",
    "out of bounds": _BAD_INDEX,
    "insufficient space": "access out of bounds",
    "without returning a value": "missing return",
    "shift": "invalid shift",
    "null pointer": _NULL,
    "outside the range of representable": "conversion overflow",
    "variable length array": "invalid array size",
}
_ADDRESS_KINDS = {
    "overflow$|underflow$": "access out of bounds",
    "use-after-free": "use after free",
    "use-after": "dangling reference",
    "free$|mismatch$": "invalid free",
    "SEGV|BUS": "invalid memory access",
    "FPE": "division by zero",
    "ABRT": "abort",
    "ILL": "illegal instruction",
    "too-big|out-of-memory": "allocation too large",
}
_LIBRARY_KINDS = {
    r"out-of-bounds index|__n < (this->)?size|__n < _Nm": _BAD_INDEX,
    "empty": "empty container",
    "irreflexive": "invalid comparison",
    "not sorted|not partitioned": "unsorted range",
    "iterator": "invalid iterator",
}


def read_sanitizer_report(stderr: str) -> CrashReport | None:
    if found := _UNDEFINED.search(stderr):
        path, line, detail = found.groups()
        frames = find_frames(_FRAME, stderr[found.end() :]) or [SourceLine(path, int(line))]
        detail = re.sub(r" 0x[0-9a-f]+", "", detail)
        return CrashReport(
            _classify(detail, _UNDEFINED_KINDS, "undefined behaviour"), detail, frames
        )
    if found := _ADDRESS.search(stderr):
        return _read_address_report(found[1], stderr)
    return None


def _read_address_report(name: str, stderr: str) -> CrashReport:
    """The start of a long report may have been cut out, so nothing relies on it."""
    own_words, _, report = stderr.rpartition("ERROR: AddressSanitizer")
    first, *others = _OTHER_STACK.split(report)
    frames = find_frames(_FRAME, first)
    if name == "ABRT" and (cause := _explain_abort(own_words)):
        return CrashReport(*cause, frames)
    if name == "SEGV" and "points to the zero page" in report:
        return CrashReport(_NULL, "the program uses an address at or near 0", frames)
    if name == "stack-overflow":
        return CrashReport(
            STACK_OVERFLOW, "a recursion is too deep, or a local array too large", frames
        )
    related = tuple(
        (meaning, find_frames(_FRAME, stack))
        for heading, stack in zip(others[::2], others[1::2], strict=True)
        if (meaning := _MEANINGS.get(heading.removeprefix("previously ")))
    )
    kind = _classify(name, _ADDRESS_KINDS, name.replace("-", " "))
    return CrashReport(kind, _describe_access(report), frames, related)


def _explain_abort(stderr: str) -> tuple[str, str] | None:
    """Returns the kind and the detail, from what the library printed before it gave up."""
    _, heading, failure = stderr.rpartition("In function:")
    if heading and (found := re.search(r"(?ms)^Error: (.+?)\.?\n(?:\n|\Z)", failure)):
        detail = " ".join(found[1].split())
        kind = _classify(detail, _LIBRARY_KINDS, "misuse of the library")
        return kind, detail.replace("singular", "singular (invalidated or never set)")
    if found := re.search(r"Assertion '(.*)' failed", stderr):
        kind = _classify(found[1], _LIBRARY_KINDS, "misuse of the library")
        if "__pos <" in found[1]:
            kind = _BAD_INDEX
        return kind, f"the library requires {found[1]}"
    if found := re.search(r"Assertion `(.*)' failed", stderr):
        return "failed assertion", found[1]
    if found := re.search(r"throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?", stderr):
        return "uncaught exception", ": ".join(filter(None, found.groups()))
    return None


def _describe_access(report: str) -> str:
    """Returns words such as `a write of 4 bytes past the end of a`."""
    if not (access := re.search(r"^(READ|WRITE) of size (\d+)", report, re.MULTILINE)):
        return ""
    action = f"a {access[1].lower()} of {counted(int(access[2]), 'byte')}"
    if found := re.search(r"'([^'\n]+)'[^\n]* <== Memory access [^\n]* (over|under)flows", report):
        side = "past the end" if found[2] == "over" else "before the start"
        return f"{action} {side} of {found[1]}"
    found = re.search(
        r"is located \d+ bytes (to the right of|after|to the left of|before) "
        r"(?:global variable '([^']+)'|(\d+)-byte region)",
        report,
    )
    if not found:
        return action
    if (found[2] or "").startswith("__"):  # the library's own variable, next to the user's array
        return f"{action} just outside a global array"
    side = "past the end" if found[1] in ("to the right of", "after") else "before the start"
    return f"{action} {side} of {found[2] or f'a block of {found[3]} bytes'}"


def _classify(text: str, kinds: dict[str, str], otherwise: str) -> str:
    return next((kind for pattern, kind in kinds.items() if re.search(pattern, text)), otherwise)
