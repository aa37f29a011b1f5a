"""Keeps the scoreboard in memory. The database is the truth, and only changes are read again."""

import math
import threading
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet
from pyuca import Collator

from judge.contest.people import MAX_PEOPLE
from judge.contest.scoring import Ruling, ScoredAttempt
from judge.contest.settings import Settings
from judge.model import Verdict
from judge.standings.ranking import EMPTY_CELL, BoardRow, RankedRows, Ranking
from judge.standings.subtasks import Subtasks
from judge.web.data.models import Account, Submission
from judge.web.live.problems import ServedProblem

Attempts = dict[str, list[ScoredAttempt]]
"""One contestant's that count, by problem."""
_MAX_READ_SINGLY = 500


class _Entrant(NamedTuple):
    name: str
    is_guest: bool
    attempts: Attempts


class Board:
    """It is made for one set of settings and problems, and replaced when those change."""

    def __init__(self, settings: Settings, problems: Mapping[str, ServedProblem]) -> None:
        self._settings = settings
        self._rules = settings.rules
        self._problems = dict(problems)
        self.subtasks = {id: settings.markings[id].make_subtasks() for id in problems}
        self._entrants: dict[int, _Entrant] = {}
        self._rankings: dict[float, Ranking] = {}
        """By the time from which they hide results."""
        self._changed: set[int] | None = None
        """The accounts to read again. None stands for all."""
        self._lock = threading.Lock()
        self._noting = threading.Lock()

    def note_change(self, account_id: int) -> None:
        """Is called after each commit that bears on an account's row. It never waits long."""
        with self._noting:
            if self._changed is not None:
                self._changed.add(account_id)

    def note_new_accounts(self) -> None:
        """`judge accounts` adds them from another process."""
        contestants = self._select_contestants()
        if contestants.count() != len(self._entrants):
            for id in set(contestants.values_list("id", flat=True)) - set(self._entrants):
                self.note_change(id)

    def get_standings(self, is_live: bool) -> RankedRows:
        """Unless it `is_live`, the freeze applies."""
        with self._lock:
            self._catch_up()
            hidden_from = self._count_seconds(self._settings.schedule.hidden_from)
            if is_live:
                hidden_from = math.inf
            if hidden_from not in self._rankings:
                rows = (self._make_row(*one, hidden_from) for one in self._entrants.items())
                self._rankings[hidden_from] = Ranking(len(self._problems), rows)
            return self._rankings[hidden_from].get_standings()

    def get_own_row(self, account_id: int) -> BoardRow:
        """People see their own results during the freeze too."""
        with self._lock:
            self._catch_up()
            return self._make_row(account_id, self._entrants.get(account_id, _NOBODY))

    def get_own_attempts(self, account_id: int) -> Attempts:
        with self._lock:
            self._catch_up()
            return self._entrants.get(account_id, _NOBODY).attempts

    def get_attempts(self) -> dict[int, Attempts]:
        """Returns all that counts, by account."""
        with self._lock:
            self._catch_up()
            return {id: entrant.attempts for id, entrant in self._entrants.items()}

    def suppose_account(self, standings: RankedRows, account_id: int) -> RankedRows:
        """Returns live standings with one row read anew, as inside a transaction that is undone."""
        rows = [row for row in standings.rows if row.contestant != account_id]
        rows += [self._make_row(*one) for one in self._read_entrants([account_id]).items()]
        return Ranking(len(self._problems), rows).get_standings()

    def suppose_attempts(
        self, problem: str, subtasks: Subtasks, change: Callable[[ScoredAttempt], ScoredAttempt]
    ) -> RankedRows:
        """Returns the live standings as they would be if a problem's attempts were changed."""
        attempts, column, rows = self.get_attempts(), list(self._problems).index(problem), []
        for row in self.get_standings(is_live=True).rows:
            cells = list(row.cells)
            if own := attempts.get(row.contestant, {}).get(problem):
                cells[column] = self._rules.score_cell(map(change, own), subtasks)
            rows.append(
                self._rules.make_row(row.contestant, row.name, cells, row.is_guest, row.sort_key)
            )
        return Ranking(len(self._problems), rows).get_standings()

    def _catch_up(self) -> None:
        with self._noting:
            changed, self._changed = self._changed, set()
        if changed == set():
            return
        try:
            if changed and len(changed) <= _MAX_READ_SINGLY:
                self._read_again(changed)
            else:
                self._entrants = self._read_entrants(None)
                self._rankings.clear()
        except BaseException:
            with self._noting:
                self._changed = None
            raise

    def _read_again(self, ids: set[int]) -> None:
        entrants = self._read_entrants(ids)
        for id in ids - entrants.keys():
            self._entrants.pop(id, None)
            for ranking in self._rankings.values():
                ranking.discard(id)
        self._entrants |= entrants
        for hidden_from, ranking in self._rankings.items():
            for id, entrant in entrants.items():
                ranking.put(self._make_row(id, entrant, hidden_from))

    def _read_entrants(self, ids: Collection[int] | None) -> dict[int, _Entrant]:
        """What was sent in a rehearsal before the contest, or in practice after it, is left out."""
        schedule, contestants = self._settings.schedule, self._select_contestants()
        counting = self._problems.keys() - self._settings.withdrawn
        submissions = Submission.objects.filter(is_ignored=False, problem__in=counting)
        if ids:
            contestants = contestants.filter(id__in=ids)
            submissions = submissions.filter(account__in=ids)
        people = list(contestants.values_list("id", "name", "is_guest", "extra_minutes"))
        entrants = {id: _Entrant(name, is_guest, {}) for id, name, is_guest, _ in people}
        extra_minutes = {id: minutes for id, _, _, minutes in people}
        fields = ["account", "problem", "sent_at", "id", "ruling", "judging__problem_digest"]
        fields += ["judging__verdict", "judging__score"]
        if self._rules.scoring == "subtasks":
            fields.append("judging__parts")
        rows = submissions.order_by("sent_at", "id").values_list(*fields)
        for account, problem, sent_at, id, ruling, digest, verdict, *scores in rows.iterator():
            if account not in entrants or not schedule.includes(sent_at, extra_minutes[account]):
                continue
            attempt = ScoredAttempt(self._count_seconds(sent_at), id)
            if verdict not in (None, Verdict.JE):
                attempt = ScoredAttempt(attempt.seconds, id, Verdict(verdict), *scores)
                if digest != self._problems[problem].digest and not self._settings.finalized_at:
                    attempt = attempt._replace(is_outdated=True)
            if ruling:
                attempt = attempt.overrule(msgspec.convert(ruling, Ruling))
            entrants[account].attempts.setdefault(problem, []).append(attempt)
        return entrants

    def _make_row(self, id: int, entrant: _Entrant, hidden_from: float = math.inf) -> BoardRow:
        name, is_guest, attempts = entrant
        cells = [
            self._rules.score_cell(attempts[problem], subtasks, hidden_from)
            if problem in attempts
            else EMPTY_CELL
            for problem, subtasks in self.subtasks.items()
        ]
        return self._rules.make_row(id, name, cells, is_guest, _make_sort_key(name))

    def _select_contestants(self) -> QuerySet[Account]:
        contestants = Account.objects.filter(is_organiser=False, is_active=True)
        if self._settings.finalized_at:
            return contestants.filter(id__lte=self._settings.last_final_account)
        return contestants

    def _count_seconds(self, moment: datetime | None) -> float:
        start = self._settings.schedule.start
        return (moment - start).total_seconds() if moment and start else math.inf


_NOBODY = _Entrant("", False, {})
_load_collator = cache(Collator)


@lru_cache(maxsize=MAX_PEOPLE)
def _make_sort_key(name: str) -> str:
    """CLICS lists equals in Unicode's order. A text is quicker to compare than a tuple."""
    return "".join(map(chr, _load_collator().sort_key(name)))
