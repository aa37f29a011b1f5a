"""Keeps rows in the order of merit, so that one changed row does not cost a sort of them all."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from judge.contest.scoring import Row

_ORDER = attrgetter("merit", "sort_key", "contestant")
_MERIT = attrgetter("merit")


class Standings(NamedTuple):
    rows: list[Row]
    ranked_rows: list[Row]
    """All but the guests'."""
    by_contestant: dict[int, Row]
    first_solves: tuple[float | None, ...]
    """For each problem, when it was first solved. None while an earlier attempt is pending."""
    solved_counts: tuple[int, ...]

    def find_rank(self, row: Row) -> int | None:
        return None if row.is_guest else bisect_left(self.ranked_rows, row.merit, key=_MERIT) + 1


class Ranking:
    def __init__(self, problem_count: int, rows: Iterable[Row] = ()) -> None:
        self._rows: list[Row] = []
        self._ranked_rows: list[Row] = []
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
        for rows in self._find_lists(row):
            insort(rows, row, key=_ORDER)
        for times, seconds in self._list_times(row):
            insort(times, seconds)
        self._standings = None

    def discard(self, contestant: int) -> None:
        if row := self._by_contestant.pop(contestant, None):
            for rows in self._find_lists(row):
                del rows[bisect_left(rows, _ORDER(row), key=_ORDER)]
            for times, seconds in self._list_times(row):
                del times[bisect_left(times, seconds)]
            self._standings = None

    def get_standings(self) -> Standings:
        """Later changes do not reach them, so they can be read without a lock."""
        if not self._standings:
            first_solves = tuple(map(_find_first_solve, self._solved_at, self._pending_at))
            counts = tuple(map(len, self._solved_at))
            rows, ranked_rows = self._rows.copy(), self._ranked_rows.copy()
            by_contestant = self._by_contestant.copy()
            self._standings = Standings(rows, ranked_rows, by_contestant, first_solves, counts)
        return self._standings

    def _find_lists(self, row: Row) -> list[list[Row]]:
        return [self._rows] if row.is_guest else [self._rows, self._ranked_rows]

    def _list_times(self, row: Row) -> Iterator[tuple[list[float], float]]:
        """Yields each time that the row holds, with the list in which it belongs."""
        if row.is_guest:
            return
        for column, cell in enumerate(row.cells):
            if cell.solved_at is not None:
                yield self._solved_at[column], cell.solved_at
            if cell.pending:
                yield self._pending_at[column], cell.first_pending_at


def _find_first_solve(solved_at: list[float], pending_at: list[float]) -> float | None:
    if not solved_at or (pending_at and pending_at[0] < solved_at[0]):
        return None
    return solved_at[0]
