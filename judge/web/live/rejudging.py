"""A rejudge: judged on the side, shown to the organiser, and only then applied."""

import logging
import threading
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from django.db import close_old_connections, connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery
from msgspec.structs import replace

from judge.contest.scoring import Attempt, Ruling
from judge.contest.subtasks import Marking, Subtasks
from judge.errors import Error
from judge.model import Verdict
from judge.store import key_of
from judge.units import counted, list_some
from judge.web.data.models import Account, Judging, Submission
from judge.web.live.changes import Move, list_moves, require_open_record
from judge.web.live.contest import LiveContest
from judge.web.live.judging import enqueue_unjudged
from judge.web.live.log import write_log
from judge.web.live.problems import ServedProblem
from judge.web.live.queue import REJUDGE_PRIORITY, Order
from judge.web.live.refusal import Refusal
from judge.web.live.state import save_settings

_log = logging.getLogger(__name__)


class Preview(NamedTuple):
    changes: list[Judging]
    """The new judgings that differ from those that count."""
    moves: list[Move]

    @property
    def fingerprint(self) -> str:
        return key_of([judging.id for judging in self.changes])


class Rejudge:
    """It lives in memory, so a restart drops it, and nothing has changed."""

    def __init__(self, contest: LiveContest, id: str, only: int | None, runs_again: bool) -> None:
        """With `only`, one submission is judged, on the problem as it is being served."""
        self.problem_id = id
        self.only = only
        self.runs_again = runs_again
        self.problem: ServedProblem | None = None
        """None while its files are being read."""
        self.error: Error | None = None
        self.has_newer_files = False
        """Whether its files give other tests than those that `only` is judged on."""
        self.wanted: set[int] = set()
        self.done: set[int] = set()
        self.is_ready = False
        """Whether all that was there at its beginning is done. More may be on the way."""
        self._contest = contest

    @property
    def is_current(self) -> bool:
        return self._contest.rejudges.get(self.problem_id) is self

    def prepare(self) -> None:
        contest, served = self._contest, self._contest.problems[self.problem_id]
        try:
            close_old_connections()
            problem = served
            if self.only:
                self.has_newer_files = _has_newer_files(contest, served)
            else:
                problem = contest.read_problem(served.prepared.origin)
            with contest.lock:
                self.problem = problem
                for id in self._select_judged().order_by("id").values_list("id", flat=True):
                    self.include(id)
                self.is_ready = not self.wanted
        except Error as error:
            self.error = error
        except Exception as error:
            _log.exception("the rejudge of %s failed", self.problem_id)
            self.error = Error(str(error))
        finally:
            connection.close()

    def include(self, submission_id: int) -> None:
        """The caller holds the contest's lock."""
        if self.problem and self.only in (None, submission_id) and submission_id not in self.wanted:
            self.wanted.add(submission_id)
            line = self.problem_id, len(self.wanted) % self._contest.judge.jobs
            self._contest.queue.add(line, _PreviewOrder(self, submission_id))

    def save(self, judging: Judging) -> None:
        with self._contest.lock:
            if self.is_current:
                with transaction.atomic():
                    self._select_previews().filter(submission=judging.submission_id).delete()
                    judging.is_preview = True
                    judging.save()
                self.done.add(judging.submission_id)
                self.is_ready = self.is_ready or self.done == self.wanted

    def make_preview(self) -> Preview:
        assert self.problem
        previews = self._select_previews().order_by("submission")
        previews = previews.select_related("submission__judging", "submission__account")
        changes = [
            new
            for new in previews.defer("details", "submission__judging__details")
            if not (old := new.submission.judging)
            or (old.verdict, old.score, old.parts) != (new.verdict, new.score, new.parts)
        ]
        by_submission = {judging.submission_id: judging for judging in changes}

        def change(attempt: Attempt) -> Attempt:
            ruling = attempt.ruling
            if new := by_submission.get(attempt.id):
                verdict = None if new.verdict == Verdict.JE else new.verdict
                attempt = Attempt(attempt.seconds, attempt.id, verdict, new.score or 0, new.parts)
            return attempt.overrule(self._rescale(ruling)) if ruling else attempt

        with self._contest.lock:
            board = self._contest.board
            after = board.suppose_attempts(self.problem_id, self._choose_subtasks(), change)
            return Preview(changes, list_moves(board.get_standings(is_live=True), after))

    def apply(self, author: Account, fingerprint: str) -> int:
        """Returns how many results changed. `fingerprint` is that of the preview that was seen."""
        contest = self._contest
        with contest.lock:
            if not (self.problem and self.is_ready and self.is_current):
                raise Refusal("The rejudge is not finished.", HTTPStatus.CONFLICT)
            require_open_record(contest)
            preview = self.make_preview()
            if preview.fingerprint != fingerprint:
                message = "More would change than the page showed. Look again, and then apply."
                raise Refusal(message, HTTPStatus.CONFLICT)
            own_preview = self._select_previews().filter(submission=OuterRef("id"))
            settings = contest.settings
            if not self.only:
                markings = settings.markings | {self.problem_id: Marking.of(self.problem.problem)}
                settings = replace(settings, markings=markings)
            with transaction.atomic():
                save_settings(settings)
                self._rescale_rulings()
                # One that was judged a moment ago has no preview yet, and goes back in the queue.
                self._select_judged().update(judging=Subquery(own_preview.values("id")))
                self._select_previews().filter(counts_for=None).delete()
                self._select_previews().update(is_preview=False)
                write_log(author, self._describe(preview))
            del contest.rejudges[self.problem_id]
            contest.replace_problem(self.problem, settings)
            enqueue_unjudged(contest)
        return len(preview.changes)

    def discard(self) -> None:
        with self._contest.lock:
            if self.is_current:
                self._select_previews().delete()
                del self._contest.rejudges[self.problem_id]

    def _choose_subtasks(self) -> Subtasks:
        """Only a rejudge of the whole problem brings in its new groups and points."""
        assert self.problem
        return self._contest.board.subtasks[self.problem_id] if self.only else self.problem.subtasks

    def _rescale(self, ruling: Ruling) -> Ruling:
        old_full = self._contest.board.subtasks[self.problem_id].full_score
        return ruling.rescale(old_full, self._choose_subtasks().full_score)

    def _rescale_rulings(self) -> None:
        for submission in Submission.objects.filter(problem=self.problem_id, ruling__isnull=False):
            ruling = self._rescale(msgspec.convert(submission.ruling, Ruling))
            submission.ruling = msgspec.to_builtins(ruling)
            submission.save(update_fields=["ruling"])

    def _describe(self, preview: Preview) -> str:
        what = f"submission {self.only}" if self.only else self.problem_id
        ids = list_some([str(judging.submission_id) for judging in preview.changes], 100)
        changed = f"{counted(len(preview.changes), 'result')} changed"
        return f"Apply a rejudge of {what}. {changed}: {ids}." if ids else f"Rejudge {what}."

    def _select_judged(self) -> QuerySet[Submission]:
        judged = Submission.objects.filter(problem=self.problem_id).exclude(judging=None)
        return judged.filter(id=self.only) if self.only else judged

    def _select_previews(self) -> QuerySet[Judging]:
        return Judging.objects.filter(is_preview=True, submission__problem=self.problem_id)


class _PreviewOrder(Order):
    priority = REJUDGE_PRIORITY

    def __init__(self, rejudge: Rejudge, submission_id: int) -> None:
        super().__init__(submission_id)
        self.runs_again = rejudge.runs_again
        self._rejudge = rejudge

    def choose_problem(self, submission: Submission) -> ServedProblem | None:
        return self._rejudge.problem if self._rejudge.is_current else None

    def save(self, submission: Submission, judging: Judging) -> None:
        self._rejudge.save(judging)


def begin_rejudge(contest: LiveContest, id: str, only: int | None, runs_again: bool) -> None:
    """It takes the place of the problem's earlier rejudge, if that was not applied."""
    with contest.lock:
        require_open_record(contest)
        if earlier := contest.rejudges.get(id):
            earlier.discard()
        rejudge = contest.rejudges[id] = Rejudge(contest, id, only, runs_again)
    threading.Thread(target=rejudge.prepare, name="rejudge", daemon=True).start()


def _has_newer_files(contest: LiveContest, served: ServedProblem) -> bool:
    try:
        return contest.judge.problem(served.prepared.origin).digest != served.digest
    except Error:  # they gave no error when they were read
        return True
