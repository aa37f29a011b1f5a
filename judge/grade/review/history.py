"""Remembers the last few gradings in the store, to tell whose marks a regrade has changed."""

from judge.grade.gradebook import MarkChange
from judge.model import Result
from judge.scores import round_score
from judge.standings.scoreboard import Scoreboard
from judge.store import Store, key_of

_MAX_REMEMBERED = 12

_Marks = dict[str, dict[str, float | None]]
"""By person, and then by problem. One that needs a look has no mark yet."""


class _History(Result, frozen=True):
    gradings: list[_Marks]
    """The latest comes first."""


def record_marks(store: Store, board: Scoreboard) -> list[MarkChange]:
    """Returns what differs from the last grading of mostly the same people on these problems.

    The files' place does not tell the class, since each download has a name of its own.
    """
    problems = [problem.id for problem in board.problems]
    marks = {
        ascii(row.contestant): {id: row.marks.get(id, 0) for id in problems if id not in row.doubts}
        for row in board.standings
    }
    key = key_of("marks")
    with store.lock(key):
        gradings = list(history.gradings) if (history := store.recall(key, _History)) else []
        before = next((old for old in gradings if _is_same_class(old, marks)), None)
        others = [old for old in gradings if old is not before]
        store.record(key, _History([marks, *others][:_MAX_REMEMBERED]))
    if not before:
        return []
    changes = []
    graded_before = {id for old in before.values() for id in old}
    for row in board.standings:
        old = before.get(ascii(row.contestant), {})
        changes += [
            MarkChange(row.contestant, id, old.get(id), points, is_new=id not in old)
            for id, points in marks[ascii(row.contestant)].items()
            if id in graded_before and round_score(old.get(id, 0)) != round_score(points)
        ]
    return changes


def _is_same_class(old: _Marks, new: _Marks) -> bool:
    shared = old.keys() & new.keys()
    shares_problem = any(old[name].keys() & new[name].keys() for name in shared)
    return shares_problem and 2 * len(shared) > min(len(old), len(new))
