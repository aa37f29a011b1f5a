"""What there is to say about a failure, for any report to lay out."""

from collections.abc import Callable

from judge.model import Case, Digest, Outcome, Solution, Submission, Verdict
from judge.reports.safe import excerpt, line_named, printable, printable_lines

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


def surprise(submission: Submission) -> str:
    """What was expected, and what came."""
    return "; ".join(dict.fromkeys(each.text for each in submission.missed)) or submission.verdict


def telling_failure(submission: Submission) -> tuple[Case, Outcome] | None:
    """A judge error, else the first failure that surprised, else the first."""
    names = {each.test for each in submission.missed}
    return min(
        submission.failures,
        key=lambda failure: (failure[1].verdict != Verdict.JE, failure[0].test.name not in names),
        default=None,
    )


def test_sections(
    case: Case, outcome: Outcome, read: Read, width: int = 100, lines: int = 6
) -> list[Section]:
    """The test's origin, and excerpts from around the place that the checker names."""
    line = line_named(outcome.message, "output")
    origin = "made by" if case.test.is_generated else "file"
    sections = [
        (origin, [printable(case.test.origin)]),
        ("input", excerpt(read(case.input), 1, lines, width)),
    ]
    if outcome.is_dialogue and outcome.output:
        text = read(outcome.output)
        sections.append(("dialogue", excerpt(text, text.count(b"\n"), 2 * lines, width)))
    else:
        named = (("output", outcome.output), ("answer", case.answer))
        sections += [
            (label, excerpt(read(file), line, lines, width)) for label, file in named if file
        ]
    if stderr := outcome.stderr.strip():
        # A traceback ends with its point; a stack trace, and most else, begins with it.
        around = stderr.count("\n") + 1 if "Traceback (most recent" in stderr else 1
        sections.append(("stderr", excerpt(stderr.encode(), around, lines + 2, width)))
    return sections


def compiler_lines(log: str, solution: Solution, most: int = _LOG_LINES) -> list[str]:
    """With the file's own name back in place of the one that it was compiled under."""
    program = solution.program
    if program and len(program.files) == 1:
        log = log.replace(f"./{program.entry}", solution.name)
    lines = [line[:200] for line in printable_lines(log)] if log.strip() else []
    return lines if len(lines) <= most else [*lines[:most], f"({len(lines) - most:,} more lines)"]
