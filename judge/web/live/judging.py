"""Has every submission judged, and makes exactly one result count for it."""

import logging
import sqlite3
import threading
from functools import partial

from django.db import Error as DatabaseFailure
from django.db import close_old_connections, transaction
from django.db.models import QuerySet

from judge.model import Verdict
from judge.web.data.models import Judging, Submission
from judge.web.live.contest import LiveContest
from judge.web.live.details import read_details
from judge.web.live.problems import ServedProblem
from judge.web.live.queue import JudgingTask

_SWEEP_SECONDS = 2
_LOST_DATA = (
    "the data in %s has been removed or replaced, so every request is refused: "
    "move it back, or stop the server and serve a backup"
)

_log = logging.getLogger(__name__)


def enqueue(contest: LiveContest, submission_id: int, account_id: int) -> None:
    task = JudgingTask(submission_id, partial(_choose_problem, contest), partial(_save, contest))
    if contest.queued.setdefault(submission_id, task) is task:
        contest.board.note_change(account_id)
        contest.queue.add(account_id, task)


def select_unjudged(contest: LiveContest) -> QuerySet[Submission]:
    return Submission.objects.filter(judging=None, problem__in=contest.problems).order_by("id")


def select_judge_errors(contest: LiveContest) -> QuerySet[Submission]:
    failed = Judging.objects.filter(verdict=Verdict.JE)
    return Submission.objects.filter(
        judging__in=failed, problem__in=contest.problems, is_ignored=False, ruling__isnull=True
    )


def describe_judge_error(judging: Judging) -> str:
    judgement = read_details(judging).judgement
    failed = (test for test in judgement.tests if test.verdict == Verdict.JE)
    return next((f"{test.name}: {test.message}" for test in failed), judgement.message)


def retry(contest: LiveContest, submissions: QuerySet[Submission]) -> int:
    """Judges them anew, and returns how many they are."""
    with contest.lock:
        count = submissions.update(judging=None)
        enqueue_unjudged(contest)
    return count


def enqueue_unjudged(contest: LiveContest) -> None:
    with contest.lock:
        for id, account_id in select_unjudged(contest).values_list("id", "account"):
            enqueue(contest, id, account_id)


def sweep(contest: LiveContest, is_closed: threading.Event) -> None:
    """Takes up what nobody has told of: a commit whose reply was lost, or another process's.

    It looks after the data's files too.
    """
    has_raised_alarm = False
    while not is_closed.wait(_SWEEP_SECONDS):
        if contest.data_files.check():
            if not has_raised_alarm:
                _log.error(_LOST_DATA, contest.data_folder)
            has_raised_alarm = True
            continue
        has_raised_alarm = False
        try:
            close_old_connections()
            enqueue_unjudged(contest)
            contest.board.note_new_accounts()
            contest.data_files.checkpoint()
        except (DatabaseFailure, sqlite3.Error, OSError) as error:
            _log.error("the database cannot be used: %s", error)


def _choose_problem(contest: LiveContest, submission: Submission) -> ServedProblem | None:
    """An edit of the spec may have removed it meanwhile."""
    if not (problem := contest.problems.get(submission.problem)):
        contest.queued.pop(submission.id, None)
    return problem


def _save(contest: LiveContest, submission: Submission, judging: Judging) -> None:
    with contest.lock:
        if not (problem := _choose_problem(contest, submission)):
            return
        if judging.problem_digest != problem.digest:
            # A rejudge was applied meanwhile.
            contest.queued.pop(submission.id, None)
            enqueue(contest, submission.id, submission.account_id)
            return
        with transaction.atomic():
            unjudged = Submission.objects.filter(id=submission.id, judging=None)
            if unjudged.exists():
                judging.save()
                unjudged.update(judging=judging)
        contest.queued.pop(submission.id, None)
        if rejudge := contest.rejudges.get(submission.problem):
            rejudge.include(submission.id)
    contest.board.note_change(submission.account_id)
    if judging.is_judge_error:
        cause = describe_judge_error(judging)
        _log.error("submission %d to %s is not judged: %s", submission.id, problem.id, cause)
