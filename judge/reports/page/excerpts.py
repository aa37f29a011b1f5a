"""Quotes a failed test's files, with a mark where the output goes wrong."""

from msgspec.structs import replace

from judge.model import TestResult, Verdict
from judge.quoting import printable
from judge.reports import failures
from judge.reports.page.faults import Span, find_fault
from judge.units import counted

Excerpt = tuple[str, ...]
"""A label and a text; or a label, and the texts before a mark, in it and after it."""

_LINES = 14
_LINES_AROUND = 6
_WIDTH = 100
_REACH = 300
"""How many bytes of the marked line are kept on each side. The page shows fewer until asked."""


def quote_failure(test: TestResult, read: failures.Read) -> list[Excerpt]:
    marked = _quote_fault(test, read)
    rest = replace(test, output=None, answer=None) if marked else test
    sections = failures.quote_test(rest, read, _WIDTH, _LINES)
    excerpts: list[Excerpt] = [(label, "\n".join(lines)) for label, lines in sections]
    after_input = 1 if test.input else 0
    return [*excerpts[:after_input], *marked, *excerpts[after_input:]]


def _quote_fault(test: TestResult, read: failures.Read) -> list[Excerpt]:
    is_wrong = test.verdict in (Verdict.WA, Verdict.PA) and not test.is_dialogue
    if not (is_wrong and test.output and test.answer):
        return []
    output, answer = read(test.output), read(test.answer)
    if not (output and answer and (fault := find_fault(output, answer, test.position))):
        return []
    return [_quote_around("output", output, fault[0]), _quote_around("answer", answer, fault[1])]


def _quote_around(label: str, data: bytes, mark: Span) -> Excerpt:
    start, end = mark
    before, after = _quote_before(data, start), _quote_after(data, end)
    return label, "\n".join(before), _decode(data[start:end]), "\n".join(after)


def _quote_before(data: bytes, end: int) -> list[str]:
    start = data.rfind(b"\n", 0, end) + 1
    cut = max(start, end - _REACH)
    lines = [("..." if cut > start else "") + _decode(data[cut:end])]
    while start and len(lines) <= _LINES_AROUND:
        end = start - 1
        start = data.rfind(b"\n", 0, end) + 1
        lines.append(_quote_line(data, start, end, _WIDTH))
    if skipped := data.count(b"\n", 0, start):
        lines.append(f"(from line {skipped + 1:,})")
    return lines[::-1]


def _quote_after(data: bytes, start: int) -> list[str]:
    lines: list[str] = []
    while start < len(data) and len(lines) <= _LINES_AROUND:
        found = data.find(b"\n", start)
        end = len(data) if found < 0 else found
        lines.append(_quote_line(data, start, end, _WIDTH if lines else _REACH))
        start = end + 1
    if start < len(data):
        left = data.count(b"\n", start, len(data) - 1) + 1
        lines.append(f"({counted(left, 'more line')})")
    return lines


def _quote_line(data: bytes, start: int, end: int, width: int) -> str:
    if end - start > width:
        return f"{_decode(data[start : start + width])}..."
    return _decode(data[start:end].removesuffix(b"\r"))


def _decode(data: bytes) -> str:
    return printable(data.decode(errors="replace"))
