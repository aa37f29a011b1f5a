"""Keeps rows in the order of merit, so that one changed row does not cost a sort of them all."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.standings.scoreboard import Standing

_ORDER = attrgetter("merit", "sort_key", "contestant")
_MERIT = attrgetter("merit")


class BoardCell(NamedTuple):
    """One contestant's result on one problem."""

    score: float = 0
    """Under ICPC scoring, 1 for a solved problem."""
    judged: int = 0
    rejected: int = 0
    """How many of those cost penalty time, once the problem is solved."""
    pending: int = 0
    solved_at: float | None = None
    improved_at: float | None = None
    first_pending_at: float = math.inf
    best_id: int | None = None
    """The submission with the best score of its own."""
    is_outdated: bool = False
    """Whether a rejudge that is due could change it."""

    @property
    def is_solved(self) -> bool:
        return self.solved_at is not None

    @property
    def minute(self) -> int:
        """When it got its score, rounded down."""
        return int((self.improved_at or 0) // 60)


EMPTY_CELL = BoardCell()


class BoardRow(NamedTuple):
    contestant: int
    merit: tuple[float, ...]
    """The lower ranks first, and equals share a rank."""
    is_guest: bool = False
    name: str = ""
    cells: tuple[BoardCell, ...] = ()
    total: float = 0
    penalty_minutes: int = 0
    sort_key: str = ""
    """It puts equals in the order of their names."""


class RankedRows(Struct, frozen=True, eq=False):
    """The standings at one moment. They never change, so what is made of them can be kept."""

    rows: list[BoardRow]
    ranked_rows: list[BoardRow]
    """All but the guests'."""
    by_contestant: dict[int, BoardRow]
    first_solves: tuple[float | None, ...]
    """For each problem, when it was first solved. None while an earlier attempt is pending."""
    solved_counts: tuple[int, ...]

    def find_rank(self, row: BoardRow) -> int | None:
        return None if row.is_guest else bisect_left(self.ranked_rows, row.merit, key=_MERIT) + 1


class Ranking:
    def __init__(self, problem_count: int, rows: Iterable[BoardRow] = ()) -> None:
        self._rows: list[BoardRow] = []
        self._ranked_rows: list[BoardRow] = []
        self._by_contestant: dict[int, BoardRow] = {}
        # For each problem, in order, when each contestant solved it or began to wait for a result.
        self._solved_at: list[list[float]] = [[] for _ in range(problem_count)]
        self._pending_at: list[list[float]] = [[] for _ in range(problem_count)]
        self._standings: RankedRows | None = None
        for row in rows:
            self.put(row)

    def put(self, row: BoardRow) -> None:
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

    def get_standings(self) -> RankedRows:
        """Later changes do not reach them, so they can be read without a lock."""
        if not self._standings:
            first_solves = tuple(map(_find_first_solve, self._solved_at, self._pending_at))
            counts = tuple(map(len, self._solved_at))
            rows, ranked_rows = self._rows.copy(), self._ranked_rows.copy()
            by_contestant = self._by_contestant.copy()
            self._standings = RankedRows(rows, ranked_rows, by_contestant, first_solves, counts)
        return self._standings

    def _find_lists(self, row: BoardRow) -> list[list[BoardRow]]:
        return [self._rows] if row.is_guest else [self._rows, self._ranked_rows]

    def _list_times(self, row: BoardRow) -> Iterator[tuple[list[float], float]]:
        """Yields each time that the row holds, with the list in which it belongs."""
        if row.is_guest:
            return
        for column, cell in enumerate(row.cells):
            if cell.solved_at is not None:
                yield self._solved_at[column], cell.solved_at
            if cell.pending:
                yield self._pending_at[column], cell.first_pending_at


def rank_standings(standings: Sequence[Standing]) -> list[Standing]:
    """Returns the best first, and those with no total last. Equals keep the given order."""
    rows = (
        BoardRow(number, merit=(-one.total, *one.tie_break), is_guest=one.is_guest)
        for number, one in enumerate(standings)
        if one.total is not None
    )
    board = Ranking(0, rows).get_standings()
    ranked = [replace(standings[row.contestant], rank=board.find_rank(row)) for row in board.rows]
    return ranked + [standing for standing in standings if standing.total is None]


def _find_first_solve(solved_at: list[float], pending_at: list[float]) -> float | None:
    if not solved_at or (pending_at and pending_at[0] < solved_at[0]):
        return None
    return solved_at[0]
