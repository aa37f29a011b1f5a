"""Begins a rejudge, shows the organiser what it would change, and only then applies it."""

import logging
import threading
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from msgspec.structs import replace

from judge.contest.marking import Marking
from judge.contest.scoring import Ruling, ScoredAttempt
from judge.errors import Error
from judge.model import Verdict
from judge.standings.subtasks import Subtasks
from judge.store import key_of
from judge.units import counted, list_some
from judge.web.data.models import Account, Judging, Submission, write_log
from judge.web.live.changes import Move, list_moves, require_open_record
from judge.web.live.contest import LiveContest
from judge.web.live.judging import enqueue_unjudged
from judge.web.live.previews import Rejudge
from judge.web.live.problems import ServedProblem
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


def begin_rejudge(contest: LiveContest, id: str, only: int | None, runs_again: bool) -> None:
    """It takes the place of the problem's earlier rejudge, if that was not applied."""
    with contest.lock:
        require_open_record(contest)
        discard_rejudge(contest, id)
        rejudge = contest.rejudges[id] = Rejudge(contest.queue, contest.lock, id, only, runs_again)
    threading.Thread(target=_prepare, args=(contest, rejudge), name="rejudge", daemon=True).start()


def preview_rejudge(contest: LiveContest, rejudge: Rejudge) -> Preview:
    previews = rejudge.select_previews().order_by("submission")
    previews = previews.select_related("submission__judging", "submission__account")
    changes = [
        new
        for new in previews.defer("details", "submission__judging__details")
        if not (old := new.submission.judging)
        or (old.verdict, old.score, old.parts) != (new.verdict, new.score, new.parts)
    ]
    by_submission = {judging.submission_id: judging for judging in changes}

    def change(attempt: ScoredAttempt) -> ScoredAttempt:
        ruling = attempt.ruling
        if new := by_submission.get(attempt.id):
            verdict = None if new.verdict == Verdict.JE else new.verdict
            attempt = ScoredAttempt(attempt.seconds, attempt.id, verdict, new.score or 0, new.parts)
        return attempt.overrule(_rescale(contest, rejudge, ruling)) if ruling else attempt

    with contest.lock:
        subtasks = _choose_subtasks(contest, rejudge)
        after = contest.board.suppose_attempts(rejudge.problem_id, subtasks, change)
        return Preview(changes, list_moves(contest.board.get_standings(is_live=True), after))


def apply_rejudge(contest: LiveContest, rejudge: Rejudge, author: Account, fingerprint: str) -> int:
    """Returns how many results changed. `fingerprint` is that of the preview that was seen."""
    id = rejudge.problem_id
    with contest.lock:
        if not rejudge.problem or not rejudge.is_ready or rejudge.is_closed:
            raise Refusal("The rejudge is not finished.", HTTPStatus.CONFLICT)
        require_open_record(contest)
        preview = preview_rejudge(contest, rejudge)
        if preview.fingerprint != fingerprint:
            message = "More would change than the page showed. Look again, and then apply."
            raise Refusal(message, HTTPStatus.CONFLICT)
        settings, previews = contest.settings, rejudge.select_previews()
        if not rejudge.only:
            markings = settings.markings | {id: Marking.of(rejudge.problem.problem)}
            settings = replace(settings, markings=markings)
        with transaction.atomic():
            save_settings(settings)
            for submission in Submission.objects.filter(problem=id, ruling__isnull=False):
                ruling = _rescale(contest, rejudge, msgspec.convert(submission.ruling, Ruling))
                submission.ruling = msgspec.to_builtins(ruling)
                submission.save(update_fields=["ruling"])
            # One that was judged a moment ago has no preview yet, and goes back in the queue.
            own_preview = previews.filter(submission=OuterRef("id")).values("id")
            rejudge.select_judged().update(judging=Subquery(own_preview))
            previews.filter(counts_for=None).delete()
            previews.update(is_preview=False)
            write_log(author, _describe(rejudge, preview))
        contest.rejudges.pop(id).is_closed = True
        contest.loaded_problems[id] = rejudge.problem
        contest.run_under(settings)
        enqueue_unjudged(contest)
    return len(preview.changes)


def discard_rejudge(contest: LiveContest, id: str) -> None:
    with contest.lock:
        if rejudge := contest.rejudges.get(id):
            rejudge.select_previews().delete()
            contest.rejudges.pop(id).is_closed = True


def _prepare(contest: LiveContest, rejudge: Rejudge) -> None:
    served = contest.problems[rejudge.problem_id]
    try:
        if rejudge.only:
            rejudge.has_newer_files = _has_newer_files(contest, served)
            rejudge.start(served)
        else:
            rejudge.start(contest.read_problem(served.prepared.origin))
    except Error as error:
        rejudge.error = error
    except Exception as error:
        _log.exception("the rejudge of %s failed", rejudge.problem_id)
        rejudge.error = Error(str(error))
    finally:
        connection.close()


def _has_newer_files(contest: LiveContest, served: ServedProblem) -> bool:
    try:
        return contest.judge.problem(served.prepared.origin).digest != served.digest
    except Error:  # they gave no error when they were read
        return True


def _choose_subtasks(contest: LiveContest, rejudge: Rejudge) -> Subtasks:
    """Only a rejudge of the whole problem brings in its new groups and points."""
    assert rejudge.problem
    return contest.board.subtasks[rejudge.problem_id] if rejudge.only else rejudge.problem.subtasks


def _rescale(contest: LiveContest, rejudge: Rejudge, ruling: Ruling) -> Ruling:
    old_full = contest.board.subtasks[rejudge.problem_id].full_score
    return ruling.rescale(old_full, _choose_subtasks(contest, rejudge).full_score)


def _describe(rejudge: Rejudge, preview: Preview) -> str:
    what = f"submission {rejudge.only}" if rejudge.only else rejudge.problem_id
    ids = list_some([str(judging.submission_id) for judging in preview.changes], 100)
    changed = f"{counted(len(preview.changes), 'result')} changed"
    return f"Apply a rejudge of {what}. {changed}: {ids}." if ids else f"Rejudge {what}."
