"""Builds the scoreboard's rows and cells."""

from collections.abc import Iterator

from msgspec import Struct

from judge.model import Gradebook, JudgedSolution, Standing
from judge.reports.page.chips import Chip, Chips
from judge.units import show_score


class Cell(Struct, frozen=True):
    chip: Chip | None = None
    value: float | None = None
    """What the column is sorted by. Cells without one come last."""


class Row(Struct, frozen=True):
    name: str
    rank: int | None
    total: float | None
    total_text: str
    percent: int
    """The total as a share of full marks."""
    cells: list[Cell]


def build_rows(book: Gradebook, chips: Chips) -> Iterator[Row]:
    full_score = sum(problem.full_score for problem in book.problems)
    for standing in book.standings:
        cells = [_build_cell(standing.counted.get(problem.id), chips) for problem in book.problems]
        yield _build_row(standing, cells, full_score)


def _build_row(standing: Standing, cells: list[Cell], full_score: float) -> Row:
    return Row(
        name=standing.contestant,
        rank=standing.rank,
        total=standing.total,
        total_text=show_score(standing.total),
        percent=round(100 * (standing.total or 0) / (full_score or 1)),
        cells=cells,
    )


def _build_cell(judged: JudgedSolution | None, chips: Chips) -> Cell:
    return Cell(chips.build(judged), judged.score) if judged else Cell()
