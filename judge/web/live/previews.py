"""Judges a problem's submissions again on the side. The results wait as previews."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet

from judge.errors import Error
from judge.web.data.models import Judging, Submission
from judge.web.live.problems import ServedProblem
from judge.web.live.queue import REJUDGE_PRIORITY, JudgingQueue, JudgingTask


@dataclass
class Rejudge:
    """It lives in memory, so a restart drops it, and nothing has changed."""

    queue: JudgingQueue
    lock: AbstractContextManager[object]
    """The contest's."""
    problem_id: str
    only: int | None
    """One submission, which is then judged on the problem as it is being served."""
    runs_again: bool
    problem: ServedProblem | None = None
    """None while its files are being read."""
    error: Error | None = None
    has_newer_files: bool = False
    """Whether its files give other tests than those that `only` is judged on."""
    wanted: set[int] = field(default_factory=set)
    done: set[int] = field(default_factory=set)
    is_ready: bool = False
    """Whether all that was there at its beginning is done. More may be on the way."""
    is_closed: bool = False
    """Whether it has been applied or discarded."""

    def start(self, problem: ServedProblem) -> None:
        with self.lock:
            self.problem = problem
            for id in self.select_judged().order_by("id").values_list("id", flat=True):
                self.include(id)
            self.is_ready = not self.wanted

    def include(self, id: int) -> None:
        """Queues a submission that has been judged. The caller holds the lock."""
        if self.problem and self.only in (None, id) and id not in self.wanted:
            self.wanted.add(id)
            task = JudgingTask(
                id, self._choose_problem, self._save, REJUDGE_PRIORITY, self.runs_again
            )
            # It takes as many places in the queue as there are cores.
            self.queue.add((self.problem_id, len(self.wanted) % self.queue.jobs), task)

    def select_judged(self) -> QuerySet[Submission]:
        judged = Submission.objects.filter(problem=self.problem_id).exclude(judging=None)
        return judged.filter(id=self.only) if self.only else judged

    def select_previews(self) -> QuerySet[Judging]:
        return Judging.objects.filter(is_preview=True, submission__problem=self.problem_id)

    def _choose_problem(self, submission: Submission) -> ServedProblem | None:
        return None if self.is_closed else self.problem

    def _save(self, submission: Submission, judging: Judging) -> None:
        with self.lock:
            if self.is_closed:
                return
            with transaction.atomic():
                self.select_previews().filter(submission=submission).delete()
                judging.is_preview = True
                judging.save()
            self.done.add(submission.id)
            self.is_ready = self.is_ready or self.done == self.wanted
