"""Finds which of an input's test cases a solution gets wrong."""

from bisect import bisect_left
from contextlib import suppress

from judge.core.execution.jobs import FindCases
from judge.errors import Error
from judge.model import Program, Verdict
from judge.stress.results import FailingCase
from judge.stress.sources import InputSources
from judge.stress.tester import Failure, Tester

_MAX_BYTES = 200_000


def find_failing_case(
    tester: Tester, sources: InputSources, suspect: Program, failure: Failure
) -> FailingCase | None:
    """It is the last case of the shortest beginning of the input on which the suspect fails.

    The earlier cases stay, since what they leave behind may be the cause.
    """
    stress_input = failure.stress_input._replace(is_auto=True)
    lines = stress_input.text.splitlines(keepends=True)
    answer_lines = len(tester.runner.store.read(failure.case.answer).splitlines())
    if failure.outcome.verdict != Verdict.WA or len(stress_input.text) > _MAX_BYTES:
        return None
    if not (lines and lines[0].strip().isdigit() and 1 < int(lines[0][:20]) <= answer_lines):
        return None
    with suppress(Error):  # the validator may want more cases, say
        rows = tester.runner.run(FindCases(sources.format_tool, stress_input.text)).first_rows

        def fails_within(count: int) -> bool:
            text = b"%d\n%s" % (count, b"".join(lines[1 : rows[count]]))
            return any(tester.find_failures(stress_input._replace(text=text), [suspect]))

        if rows:
            index = bisect_left(range(1, len(rows)), True, key=fails_within)
            return FailingCase(index + 1, len(rows), rows[index] + 1)
    return None
