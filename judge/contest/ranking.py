"""Keeps rows in the order of merit, so that one changed row does not cost a sort of them all."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from judge.contest.scoring import Row

_ORDER = attrgetter("merit", "sort_name", "contestant")
_MERIT = attrgetter("merit")


class Standings(NamedTuple):
    rows: list[Row]
    by_contestant: dict[int, Row]
    first_solves: tuple[float | None, ...]
    """For each problem, when it was first solved. None while an earlier attempt is pending."""
    solved_counts: tuple[int, ...]

    def find_rank(self, row: Row) -> int:
        return bisect_left(self.rows, row.merit, key=_MERIT) + 1


class Ranking:
    def __init__(self, problem_count: int, rows: Iterable[Row] = ()) -> None:
        self._rows: list[Row] = []
        self._by_contestant: dict[int, Row] = {}
        # For each problem, in order, when each contestant solved it or began to wait for a result.
        self._solved_at: list[list[float]] = [[] for _ in range(problem_count)]
        self._pending_at: list[list[float]] = [[] for _ in range(problem_count)]
        self._standings: Standings | None = None
        for row in rows:
            self.put(row)

    def put(self, row: Row) -> None:
        self.discard(row.contestant)
        self._by_contestant[row.contestant] = row
        insort(self._rows, row, key=_ORDER)
        for times, seconds in self._list_times(row):
            insort(times, seconds)
        self._standings = None

    def discard(self, contestant: int) -> None:
        if row := self._by_contestant.pop(contestant, None):
            del self._rows[bisect_left(self._rows, _ORDER(row), key=_ORDER)]
            for times, seconds in self._list_times(row):
                del times[bisect_left(times, seconds)]
            self._standings = None

    def get_standings(self) -> Standings:
        """Later changes do not reach them, so they can be read without a lock."""
        if not self._standings:
            first_solves = tuple(map(_find_first_solve, self._solved_at, self._pending_at))
            counts = tuple(map(len, self._solved_at))
            rows, by_contestant = self._rows.copy(), self._by_contestant.copy()
            self._standings = Standings(rows, by_contestant, first_solves, counts)
        return self._standings

    def _list_times(self, row: Row) -> Iterator[tuple[list[float], float]]:
        """Yields each time that the row holds, with the list in which it belongs."""
        for column, cell in enumerate(row.cells):
            if cell.solved_at is not None:
                yield self._solved_at[column], cell.solved_at
            if cell.pending:
                yield self._pending_at[column], cell.first_pending_at


def _find_first_solve(solved_at: list[float], pending_at: list[float]) -> float | None:
    if not solved_at or (pending_at and pending_at[0] < solved_at[0]):
        return None
    return solved_at[0]
