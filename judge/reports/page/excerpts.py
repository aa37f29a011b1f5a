"""Quotes a failed test's files, with a mark where the output goes wrong."""

from msgspec.structs import replace

from judge.model import TestResult, Verdict
from judge.quoting import excerpt, printable
from judge.reports import failures
from judge.reports.page.faults import Span, find_fault

Excerpt = tuple[str, ...]
"""A label and a text; or a label, and the texts before a mark, in it and after it."""

_LINES = 14
_LINES_AROUND = 6
_REACH = 300
"""How many bytes of the marked line are kept on each side. The page shows fewer until asked."""


def quote_failure(test: TestResult, read: failures.Read) -> list[Excerpt]:
    marked = _quote_fault(test, read)
    rest = replace(test, output=None, answer=None) if marked else test
    sections = failures.quote_test(rest, read, lines=_LINES)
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
    earlier, newline, head = data[:start].rpartition(b"\n")
    tail, _, later = data[end:].partition(b"\n")
    before = [("..." if len(head) > _REACH else "") + _decode(head[-_REACH:])]
    after = [_decode(tail[:_REACH].removesuffix(b"\r")) + ("..." if len(tail) > _REACH else "")]
    if newline:
        before[:0] = excerpt(earlier + newline, earlier.count(b"\n") + 1, _LINES_AROUND)
    if later:
        after += excerpt(later, 1, _LINES_AROUND)
    return label, "\n".join(before), _decode(data[start:end]), "\n".join(after)


def _decode(data: bytes) -> str:
    return printable(data.decode(errors="replace"))
