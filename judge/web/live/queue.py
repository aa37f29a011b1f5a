"""Takes stored submissions to the judge, and their results back.

Each owner has one submission at the judge at a time, so a flood waits only for itself.
"""

import logging
import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import Error as DatabaseFailure
from django.db import close_old_connections

from judge.api import Judge
from judge.contest.fairness import Turns
from judge.contest.times import now
from judge.errors import Error, JudgeError
from judge.model import OUTPUTS, Judgement, Language, TestEvent, Verdict
from judge.web.data.models import Judging, Submission
from judge.web.live.details import make_judging
from judge.web.live.files import load_files, writing_out
from judge.web.live.problems import ServedProblem

SUBMISSION_PRIORITY, LONG_PRIORITY, TRIAL_PRIORITY, REJUDGE_PRIORITY = 0, -1, -2, -3

_LONG_MS = 3000
"""A submission whose tests have taken this long lets the others go first."""
_THREADS = 3
_RETRY_SECONDS = 2

_log = logging.getLogger(__name__)


@dataclass
class JudgingTask:
    """Says how a submission is to be judged, and what becomes of the result."""

    submission_id: int
    choose_problem: Callable[[Submission], ServedProblem | None]
    """Returns None if the judging is no longer wanted."""
    save: Callable[[Submission, Judging], None]
    """Is called again if the database fails."""
    priority: int = SUBMISSION_PRIORITY
    runs_again: bool = False
    """Whether stored results are ignored."""
    progress: tuple[int, int] | None = None
    """How many tests are done, and of how many."""


class JudgingQueue:
    def __init__(self, judge: Judge, languages: Mapping[str, Language]) -> None:
        self.failures: dict[object, str] = {}
        """The reason for each piece of work that is held up."""
        self.jobs = judge.jobs
        self._judge = judge
        self._languages = languages
        self._threads = ThreadPoolExecutor(_THREADS, "queue")
        self._turns: Turns[JudgingTask] = Turns(partial(self._schedule, self._begin))
        self._is_closed = threading.Event()

    def add(self, owner: Hashable, task: JudgingTask) -> None:
        self._turns.add(owner, task)

    def close(self) -> None:
        """What is left has no judging in the database, and is taken up by the next server."""
        self._is_closed.set()
        self._threads.shutdown(cancel_futures=True)

    def _schedule(self, work: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the queue has been closed
            self._threads.submit(self._attempt, partial(work, *arguments))

    def _attempt(self, work: Callable[[], None]) -> None:
        """Work that fails is tried again, since the disk may be full or the database away."""
        try:
            close_old_connections()
            work()
        except Exception as error:
            if str(error) not in list(self.failures.values()):
                is_our_fault = not isinstance(error, DatabaseFailure)
                _log.error("judging is held up: %s", error, exc_info=is_our_fault)
            self.failures[work] = str(error)
            self._is_closed.wait(_RETRY_SECONDS)
            with suppress(RuntimeError):
                self._threads.submit(self._attempt, work)
        else:
            self.failures.pop(work, None)

    def _begin(self, owner: Hashable, task: JudgingTask) -> None:
        submission = Submission.objects.get(id=task.submission_id)
        if not (problem := task.choose_problem(submission)):
            self._turns.finish(owner)
            return
        record = partial(self._record, owner, task, submission, problem, now())
        pending = self._submit(task, submission, problem)
        pending.add_done_callback(partial(self._schedule, record))

    def _submit(
        self, task: JudgingTask, submission: Submission, problem: ServedProblem
    ) -> Future[Judgement]:
        pending, spent_ms = None, 0.0

        def note_progress(event: TestEvent) -> None:
            nonlocal spent_ms
            task.progress = event.done, event.total
            spent_ms += event.test.wall_ms
            if pending and spent_ms > _LONG_MS:
                pending.priority = min(task.priority, LONG_PRIORITY)

        try:
            if problem.is_absent:
                raise JudgeError("the problem's files cannot be read")
            language = self._languages.get(submission.language)
            with writing_out(load_files(submission.id), language) as path:
                pending = self._judge.submit(
                    problem.prepared,
                    path,
                    language=None if language == OUTPUTS else submission.language,
                    priority=task.priority,
                    rejudge=task.runs_again,
                    on_event=note_progress,
                )
            return pending
        except DatabaseFailure:
            raise
        except Exception as error:
            # The submission was accepted, so whatever stops it now is not its author's doing.
            if not isinstance(error, Error | OSError):
                _log.exception("a fault in the judge itself")
            failed: Future[Judgement] = Future()
            full_score = problem.prepared.max_score
            failed.set_result(Judgement(problem.id, Verdict.JE, None, full_score, str(error)))
            return failed

    def _record(
        self,
        owner: Hashable,
        task: JudgingTask,
        submission: Submission,
        problem: ServedProblem,
        start: datetime,
        pending: Future[Judgement],
    ) -> None:
        if not pending.cancelled():
            judging = make_judging(self._judge, problem, submission.id, pending.result(), start)
            task.save(submission, judging)
        self._turns.finish(owner)
