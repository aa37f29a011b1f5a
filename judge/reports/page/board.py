"""Builds the scoreboard's rows and cells."""

from collections.abc import Iterator

from msgspec import Struct

from judge.model.classes import Gradebook, Standing
from judge.reports.class_notes import describe_systems, describe_worth, show_mark, show_total
from judge.reports.page.chips import Chip, Chips


class Cell(Struct, frozen=True):
    chip: Chip | None
    text: str
    """The mark, for a cell that has no chip."""
    value: float | None
    """What the column is sorted by. Cells without one come last."""
    note: str
    needs_look: bool


class Row(Struct, frozen=True):
    name: str
    rank: int | None
    total: float | None
    total_text: str
    penalty_minutes: int | None
    percent: int
    """The total as a share of full marks."""
    cells: list[Cell]
    needs_look: bool


def build_rows(book: Gradebook, chips: Chips) -> Iterator[Row]:
    for standing in book.standings:
        cells = [_build_cell(standing, problem.id, chips) for problem in book.problems]
        yield _build_row(standing, cells, book.full_marks)


def list_keys(book: Gradebook) -> list[str]:
    """Returns the lines under the table."""
    worths = ((problem.id, describe_worth(book, problem)) for problem in book.problems)
    origin = f"In this contest {book.rule}." if book.contest else describe_systems(book.systems)
    return [*(f"{id}: {worth}" for id, worth in worths if worth), origin]


def _build_row(standing: Standing, cells: list[Cell], full_marks: float) -> Row:
    return Row(
        name=standing.contestant,
        rank=standing.rank,
        total=standing.total,
        total_text=show_total(standing),
        penalty_minutes=standing.penalty_minutes,
        percent=round(100 * (standing.total or 0) / (full_marks or 1)),
        cells=cells,
        needs_look=bool(standing.doubts),
    )


def _build_cell(standing: Standing, problem: str, chips: Chips) -> Cell:
    judged, mark = standing.counted.get(problem), standing.marks.get(problem)
    text = show_mark(mark) if mark else ""
    return Cell(
        chip=chips.build(judged, text) if judged else None,
        text=text,
        value=mark.points if mark else None,
        note=mark.note if mark else "",
        needs_look=problem in standing.doubts,
    )
