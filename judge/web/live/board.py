"""Keeps the scoreboard in memory. The database is the truth, and only changes are read again."""

import math
import threading
from collections.abc import Callable, Mapping
from datetime import datetime

from django.db.models import QuerySet

from judge.contest.ranking import Ranking, Standings
from judge.contest.schedule import Schedule
from judge.contest.scoring import EMPTY, Attempt, Row, Rules
from judge.contest.subtasks import Subtasks
from judge.model import Verdict
from judge.web.data.models import Account, Submission

_Attempts = dict[str, list[Attempt]]
"""One contestant's, by problem."""
_MOST_READ_SINGLY = 500


class Board:
    def __init__(self, rules: Rules, problems: Mapping[str, Subtasks], schedule: Schedule) -> None:
        self.rules = rules
        self._problems = dict(problems)
        self._schedule = schedule
        self._names: dict[int, str] = {}
        self._attempts: dict[int, _Attempts] = {}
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
        contestants = _select_contestants()
        if contestants.count() != len(self._names):
            for id in set(contestants.values_list("id", flat=True)) - set(self._names):
                self.note_change(id)

    def set_schedule(self, schedule: Schedule) -> None:
        with self._lock:
            if (schedule.start, schedule.end) != (self._schedule.start, self._schedule.end):
                self._note_change_of_all()
            self._schedule = schedule
            self._rankings.clear()

    def set_problem(self, id: str, subtasks: Subtasks) -> None:
        with self._lock:
            self._problems[id] = subtasks
            self._note_change_of_all()

    def get_standings(self, is_live: bool) -> Standings:
        """Unless it `is_live`, the freeze applies."""
        with self._lock:
            self._catch_up()
            hidden_from = self._count_seconds(None if is_live else self._schedule.hidden_from)
            if hidden_from not in self._rankings:
                rows = (self._make_row(id, hidden_from) for id in self._names)
                self._rankings[hidden_from] = Ranking(len(self._problems), rows)
            return self._rankings[hidden_from].get_standings()

    def get_own_row(self, account_id: int) -> Row:
        """People see their own results during the freeze too."""
        with self._lock:
            self._catch_up()
            if account_id not in self._names:
                return self.rules.make_row(account_id, "", [EMPTY] * len(self._problems))
            return self._make_row(account_id)

    def suppose(
        self, problem: str, subtasks: Subtasks, change: Callable[[Attempt], Attempt]
    ) -> Standings:
        """Returns the live standings as they would be if a problem's attempts were changed."""
        rows = self.get_standings(is_live=True).by_contestant.copy()
        column = list(self._problems).index(problem)
        for id, row in rows.items():
            if attempts := self._attempts.get(id, {}).get(problem):
                cells = list(row.cells)
                cells[column] = self.rules.score_cell(map(change, attempts), subtasks)
                rows[id] = self.rules.make_row(id, row.name, cells)
        return Ranking(len(self._problems), rows.values()).get_standings()

    def _note_change_of_all(self) -> None:
        with self._noting:
            self._changed = None

    def _catch_up(self) -> None:
        with self._noting:
            changed, self._changed = self._changed, set()
        if changed == set():
            return
        try:
            self._read(changed if changed and len(changed) <= _MOST_READ_SINGLY else None)
        except BaseException:
            self._note_change_of_all()
            raise

    def _read(self, ids: set[int] | None) -> None:
        contestants = _select_contestants()
        submissions = Submission.objects.filter(is_ignored=False)
        if ids:
            contestants = contestants.filter(id__in=ids)
            submissions = submissions.filter(account__in=ids)
        people = list(contestants.values_list("id", "name", "extra_minutes"))
        attempts = self._read_attempts(submissions, {id: extra for id, _, extra in people})
        if not ids:
            self._rankings.clear()
        for id in ids or list(self._names):
            self._names.pop(id, None)
            self._attempts.pop(id, None)
            for ranking in self._rankings.values():
                ranking.discard(id)
        self._attempts |= attempts
        self._names |= {id: name for id, name, _ in people}
        for hidden_from, ranking in self._rankings.items():
            for id in attempts:
                ranking.put(self._make_row(id, hidden_from))

    def _read_attempts(
        self, submissions: QuerySet[Submission], extra_minutes: Mapping[int, int]
    ) -> dict[int, _Attempts]:
        """What was sent in a rehearsal before the contest, or in practice after it, is left out."""
        attempts: dict[int, _Attempts] = {id: {} for id in extra_minutes}
        if not (start := self._schedule.start):
            return attempts
        fields = ["account", "problem", "sent_at", "id", "judging__verdict", "judging__score"]
        if self.rules.scoring == "subtasks":
            fields.append("judging__parts")
        rows = submissions.order_by("sent_at", "id").values_list(*fields)
        for account, problem, sent_at, id, verdict, *scores in rows.iterator():
            if account in attempts and self._schedule.includes(sent_at, extra_minutes[account]):
                attempt = Attempt((sent_at - start).total_seconds(), id)
                if verdict not in (None, Verdict.JE):
                    attempt = Attempt(attempt.seconds, id, Verdict(verdict), *scores)
                attempts[account].setdefault(problem, []).append(attempt)
        return attempts

    def _make_row(self, id: int, hidden_from: float = math.inf) -> Row:
        attempts, score_cell = self._attempts[id], self.rules.score_cell
        cells = [
            score_cell(attempts[problem], subtasks, hidden_from) if problem in attempts else EMPTY
            for problem, subtasks in self._problems.items()
        ]
        return self.rules.make_row(id, self._names[id], cells)

    def _count_seconds(self, moment: datetime | None) -> float:
        start = self._schedule.start
        return (moment - start).total_seconds() if moment and start else math.inf


def _select_contestants() -> QuerySet[Account]:
    return Account.objects.filter(is_organiser=False, is_active=True)
