"""Renders the gradebook as CSV, for a spreadsheet."""

from collections.abc import Iterator

from judge.files.spreadsheet import render_csv
from judge.grade.gradebook import Gradebook
from judge.scores import round_score
from judge.standings.scoreboard import Standing


def render(book: Gradebook) -> Iterator[str]:
    ids = [problem.id for problem in book.problems]
    rows: list[list[object]] = [["contestant", *ids, "total"]]
    for row in book.standings:
        cells = [_score_cell(row, id) for id in ids]
        unknown = (cell for cell in cells if isinstance(cell, str))
        rows.append([row.contestant, *cells, next(unknown, round_score(row.total))])
    yield render_csv(rows)


def _score_cell(row: Standing, id: str) -> float | str | None:
    """Returns the score, or a verdict if that is unknown, so that nobody takes it for a zero."""
    if (points := row.marks.get(id, 0)) is None:
        return row.counted[id].shown_verdict
    return round_score(points)
