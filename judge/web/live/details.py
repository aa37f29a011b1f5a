"""What is kept of a judgement, so that pages need nothing from the store, which is only a cache."""

import json
import zlib
from datetime import datetime

import msgspec
from msgspec.structs import replace

from judge.api import Judge
from judge.contest.times import now
from judge.core.judging.objective import is_better
from judge.model import Digest, Judgement, TestResult, Verdict, contestant_view
from judge.reports.failures import Section, quote_test
from judge.web.data.models import Judging
from judge.web.live.problems import ServedProblem

_MAX_QUOTED = 5
"""Of the failed samples, and again of the other failed tests."""
_QUOTED_LINES, _QUOTED_WIDTH = 20, 200
_JURYS_SECTIONS = ("input", "answer")


class JudgingDetails(msgspec.Struct, frozen=True):
    """It is stored as compressed JSON, so a field that is added later needs a default."""

    judgement: Judgement
    quotes: dict[int, list[Section]] = {}
    """Excerpts of failed tests, by their numbers from 1."""


def make_judging(
    judge: Judge, problem: ServedProblem, submission_id: int, result: Judgement, start: datetime
) -> Judging:
    """Returns the row, unsaved."""
    quotes = {}
    for is_public in (True, False):
        failed = [
            (number, test)
            for number, test in enumerate(result.tests, 1)
            if test.is_public == is_public and test.verdict not in (Verdict.AC, Verdict.SKIP)
        ]
        for number, test in failed[:_MAX_QUOTED]:
            quotes[number] = quote_test(
                test, lambda digest: read_or_say(judge, digest), _QUOTED_WIDTH, _QUOTED_LINES
            )
    # msgspec's own encoder refuses a test's name that is not UTF-8.
    text = json.dumps(msgspec.to_builtins(JudgingDetails(result, quotes), str_keys=True))
    is_our_failure = result.has_judge_error or result.score is None
    return Judging(
        submission_id=submission_id,
        started_at=start,
        ended_at=now(),
        verdict=Verdict.JE if is_our_failure else result.verdict,
        score=None if is_our_failure else result.score,
        parts={} if is_our_failure else problem.subtasks.split(result),
        cpu_ms=max((test.cpu_ms for test in result.tests), default=0),
        beats_jury=_beats_jury(problem, result),
        problem_digest=problem.digest,
        details=zlib.compress(text.encode()),
    )


def read_details(judging: Judging) -> JudgingDetails:
    return msgspec.convert(
        json.loads(zlib.decompress(judging.details)), JudgingDetails, str_keys=True
    )


def read_or_say(judge: Judge, digest: Digest) -> bytes:
    try:
        return judge.read(digest)
    except (KeyError, OSError):
        return b"(it is no longer in the store)"


def hide_secrets(details: JudgingDetails, problem: ServedProblem) -> JudgingDetails:
    """Returns what the submission's author may see, which is less than a student's feedback has.

    A contestant can submit again and again, and so could read a test out through the choice of
    messages or hints.
    """
    # The grader may have been made secret since the submission was judged.
    is_secret = details.judgement.has_secret_grader or problem.problem.has_secret_grader
    view = contestant_view(replace(details.judgement, has_secret_grader=is_secret))
    tests = tuple(map(_hide_message, view.tests))
    is_input_public = problem.problem.handout.interactor
    quotes = {
        number: [
            (label, lines)
            for label, lines in sections
            if (label != "input" or is_input_public or not tests[number - 1].is_dialogue)
            and (label in _JURYS_SECTIONS or not is_secret)
        ]
        for number, sections in details.quotes.items()
        if tests[number - 1].is_public
    }
    secret_hints = {test.hint for test in details.judgement.tests} - {test.hint for test in tests}
    notes = tuple(note for note in view.notes if note not in secret_hints)
    message = "" if tests else view.message
    return JudgingDetails(replace(view, tests=tests, message=message, notes=notes), quotes)


def _beats_jury(problem: ServedProblem, result: Judgement) -> bool:
    best = problem.prepared.best_values
    return any(
        is_better(problem.problem, test.value, best[test.name])
        for test in result.tests
        if test.value is not None and test.name in best
    )


def _hide_message(test: TestResult) -> TestResult:
    return test if test.is_public or test.public_name else replace(test, message="")
