"""An organiser's change to the record: what it would do to the standings, and carrying it out."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction

from judge.contest.settings import Settings
from judge.contest.times import now
from judge.scores import add_scores
from judge.standings.ranking import BoardRow, RankedRows
from judge.store import key_of
from judge.web.data.models import Account, write_log
from judge.web.live.contest import LiveContest
from judge.web.live.refusal import Refusal
from judge.web.live.state import save_settings


class RecordChange(NamedTuple):
    """It has new `settings`, or else a `save` that bears on one account's row."""

    title: str
    """What to do, as in "Withdraw B". The log has it too, and so has the notice of it."""
    details: Sequence[str] = ()
    settings: Settings | None = None
    account_id: int = 0
    save: Callable[[], object] = lambda: None
    is_routine: bool = False
    """Whether it is done without asking, unless it changes the standings."""
    may_follow_finalizing: bool = False
    applies_edits: bool = False


class Move(NamedTuple):
    """How a row would change. It may join the scoreboard, or leave it."""

    name: str
    username: str
    before: BoardRow | None
    after: BoardRow | None
    rank_before: int | None
    rank_after: int | None


def preview_change(contest: LiveContest, change: RecordChange) -> list[Move]:
    """The caller holds the contest's lock, so that no new result is taken for the change's."""
    if not change.may_follow_finalizing:
        require_open_record(contest)
    before = contest.board.get_standings(is_live=True)
    if change.settings:
        return list_moves(before, contest.make_board(change.settings).get_standings(is_live=True))
    with transaction.atomic():
        change.save()
        after = contest.board.suppose_account(before, change.account_id)
        transaction.set_rollback(True)
    return list_moves(before, after)


def make_fingerprint(contest: LiveContest, change: RecordChange, moves: Sequence[Move]) -> str:
    """Stands for what a preview has shown. In a running contest ranks move all the time, so there
    it holds only what each row itself gains or loses."""
    is_running = contest.schedule.find_phase(now(), contest.find_max_extra_minutes()) == "running"
    effects: dict[str, object] = {}
    for move in moves:
        if not is_running:
            effects[move.username] = move.rank_before, move.rank_after, _find_gain(move)
        elif any(gain := _find_gain(move)):
            effects[move.username] = gain
    return key_of(change.title, change.details, sorted(effects.items()))


def _find_gain(move: Move) -> tuple[float, int]:
    before, after = move.before, move.after
    if not before or not after:
        return 0, 0
    return add_scores([after.total, -before.total]), after.penalty_minutes - before.penalty_minutes


def carry_out(contest: LiveContest, author: Account, change: RecordChange) -> None:
    with transaction.atomic():
        change.save()
        if change.settings:
            save_settings(change.settings)
        write_log(author, " ".join([f"{change.title}.", *change.details]))
    if change.applies_edits:
        contest.has_waiting_edits = False
    if change.settings:
        contest.run_under(change.settings)
    else:
        contest.board.note_change(change.account_id)


def require_open_record(contest: LiveContest) -> None:
    if contest.settings.finalized_at:
        message = "The results are final. To change them, reopen them under Organise."
        raise Refusal(message, HTTPStatus.CONFLICT)


def list_moves(before: RankedRows, after: RankedRows) -> list[Move]:
    """Returns each row whose rank or result differs, in the new order."""
    usernames = dict(Account.objects.values_list("id", "username"))
    moves = []
    for id, row in {row.contestant: row for row in (*after.rows, *before.rows)}.items():
        old, new = before.by_contestant.get(id), after.by_contestant.get(id)
        ranks = old and before.find_rank(old), new and after.find_rank(new)
        if not old or not new or old.merit != new.merit or ranks[0] != ranks[1]:
            moves.append(Move(row.name, usernames.get(id, ""), old, new, *ranks))
    return moves
