"""Renders the gradebook as CSV, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from judge.model import Gradebook, Standing
from judge.reports.json_report import plain_number
from judge.reports.safe import printable

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads the file in the system's code page."""


def render(book: Gradebook) -> Iterator[str]:
    text = io.StringIO()
    ids = [problem.id for problem in book.problems]
    table = csv.writer(text)
    table.writerow(["contestant", *map(_escape_formula, ids), "total"])
    for row in book.standings:
        cells = [_score_cell(row, id) for id in ids]
        unknown = (cell for cell in cells if isinstance(cell, str))
        table.writerow(
            [_escape_formula(row.contestant), *cells, next(unknown, plain_number(row.total))]
        )
    yield _BYTE_ORDER_MARK + text.getvalue()


def _score_cell(row: Standing, id: str) -> float | str | None:
    """Returns the score, or a verdict if that is unknown, so that nobody takes it for a zero."""
    if (points := row.points_for(id)) is None:
        return row.counted[id].shown_verdict
    return plain_number(points)


def _escape_formula(name: str) -> str:
    """Keeps a name from being read as a formula, even if cells are split at semicolons or tabs."""
    return re.sub(r"(^|[;\t])(?=[\s\"]*[-=+@])", r"\1'", printable(name))
