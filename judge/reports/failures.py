"""Gathers what there is to say about a failure, for any report to lay out."""

from collections.abc import Callable

from judge.model import Digest, JudgedSolution, Solution, TestResult, Verdict
from judge.quoting import excerpt, printable

Read = Callable[[Digest], bytes]
Section = tuple[str, list[str]]

MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.PA: "partly right",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "over the time limit",
    Verdict.MLE: "over the memory limit",
    Verdict.OLE: "over the output limit",
    Verdict.RE: "run-time error",
    Verdict.CE: "does not compile",
    Verdict.JE: "judge error",
    Verdict.SKIP: "not run",
}

_LOG_LINES = 20


def describe_misses(judged: JudgedSolution) -> str:
    """Says what was expected, and what came."""
    return "; ".join(dict.fromkeys(miss.text for miss in judged.missed)) or judged.verdict


def describe_origin(test: TestResult) -> Section:
    label = "made by" if test.is_generated else "file"
    return label, [printable(test.origin)]


def quote_test(test: TestResult, read: Read, width: int = 100, lines: int = 6) -> list[Section]:
    """Returns excerpts of the test's files, from around the place that the checker names."""
    sections = []
    if test.input:
        sections.append(("input", excerpt(read(test.input), 1, lines, width)))
    if test.is_dialogue and test.output:
        text = read(test.output)
        sections.append(("dialogue", excerpt(text, text.count(b"\n"), 2 * lines, width)))
    else:
        line = test.position.line if test.position else 1
        for label, file in (("output", test.output), ("answer", test.answer)):
            if file:
                sections.append((label, excerpt(read(file), line, lines, width)))
    if stderr := test.stderr.strip():
        # A traceback ends with its point; a stack trace, and most else, begins with it.
        around = stderr.count("\n") + 1 if "Traceback (most recent" in stderr else 1
        sections.append(("stderr", excerpt(stderr.encode(), around, lines + 2, width)))
    return sections


def compiler_lines(log: str, solution: Solution, max_lines: int = _LOG_LINES) -> list[str]:
    """Returns the log's first lines, with the file's own name in place of its compiled name."""
    program = solution.program
    if program and (program.submitted or len(program.files) == 1):
        log = log.replace(f"./{program.submitted or program.entry}", solution.name)
    return excerpt(log.rstrip().encode(errors="replace"), 1, max_lines, 200) if log.strip() else []
