"""A class list as a learning system gives it, which goes back there with the marks filled in."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from judge.errors import UsageError, suggest_spelling
from judge.files.table import Table
from judge.grade.roster.readers import find_layout
from judge.grade.systems.rosters import Column
from judge.scores import as_fraction

_NEW_HEADING = "mark"


class Roster:
    def __init__(self, path: Path, encoding: str = "") -> None:
        self.table = table = Table(path, encoding)
        self._layout = layout = find_layout(table)
        self.system, self.entries = layout.system, layout.entries
        self.group_columns = layout.group_columns
        if not layout.entries:
            raise UsageError("the roster lists nobody", table.place)

    def choose_column(self, wanted: str | None, titles: Sequence[str]) -> Column:
        """Without `wanted`, takes the only column for marks, or the one with one of `titles`."""
        columns = self._layout.columns
        if wanted:
            exact = [one for one in columns if _plain(one.heading) == _plain(wanted)]
            fitting = exact or [one for one in columns if _plain(one.title) == _plain(wanted)]
        else:
            fitting = [one for one in columns if one.is_usual]
            named = [one for one in fitting if _plain(one.title) in map(_plain, titles)]
            fitting = named or fitting
        if len(fitting) == 1:
            column = fitting[0]
            if (written := column.written_maximum) and column.maximum is None:
                message = f"the maximum of {column.title} is {written}, which is not one number"
                raise UsageError(
                    message, self.table.place, "correct it, or download the file again"
                )
            return column
        if not fitting and not self.system:
            heading = wanted or _NEW_HEADING
            if same := [one for one in columns if _plain(one.heading) == _plain(heading)]:
                return same[0]
            return Column(max(len(row.cells) for row in self.table.rows), heading, heading)
        if fitting:
            message = "several columns could take the marks"
            hint = f"choose with --column: {', '.join(one.heading for one in fitting[:30])}"
        else:
            message = f"there is no column {wanted}" if wanted else "no column can take the marks"
            hint = suggest_spelling(wanted or "", [one.title for one in columns])
        hint = (
            hint or f"give the assignment a number of points in {self.system}, and download again"
        )
        raise UsageError(message, self.table.place, hint)

    def require_readable_times(self) -> None:
        """One that is passed over would spare someone a penalty, or cost them an extension."""
        if fault := self._layout.time_fault:
            raise UsageError(fault, self.table.place, "or download the worksheet again")

    def fill(self, column: Column, marks: Mapping[int, float], full: float) -> bytes:
        """`marks` are by row, and out of `full`. They are scaled to the column's maximum."""
        texts = self.format_marks(column, marks, full)
        changes = {(row, column.number): text for row, text in texts.items()}
        heading_row = self._layout.heading_row
        if heading_row is not None and column not in self._layout.columns:
            changes[heading_row, column.number] = column.heading
        return self.table.write(changes)

    def format_marks(
        self, column: Column, marks: Mapping[int, float], full: float
    ) -> dict[int, str]:
        maximum = Fraction(column.maximum or as_fraction(full))
        point = self._find_decimal_point(column)
        return {row: _scale(mark, full, maximum).replace(".", point) for row, mark in marks.items()}

    def _find_decimal_point(self, column: Column) -> str:
        """Follows the maximum, or else the marks that are there."""
        texts = [
            column.written_maximum,
            *(self.table.rows[one.row][column.number] for one in self.entries),
        ]
        points = (re.fullmatch(r"[0-9]+([.,])[0-9]{1,2}", text) for text in texts)
        return next((found[1] for found in points if found), ".")


def _scale(mark: float, full: float, maximum: Fraction) -> str:
    """Rounds to two places, but never up to full marks."""
    exact = as_fraction(mark) * maximum / as_fraction(full) if full else Fraction(0)
    hundredths = math.floor(exact * 100 + Fraction(1, 2))
    if exact < maximum <= Fraction(hundredths, 100):
        hundredths -= 1
    return f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
