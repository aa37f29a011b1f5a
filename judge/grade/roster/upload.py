"""Writes the roster again with the marks filled in, to be uploaded to its learning system."""

from collections.abc import Mapping
from pathlib import Path

from judge.files.destinations import has_content, require_writable
from judge.files.ownership import Ledger, refuse_replacing
from judge.files.writing import is_stream, write_file
from judge.grade.gradebook import FilledRoster
from judge.grade.roster.sheet import Roster
from judge.grade.systems import find_system
from judge.grade.systems.rosters import Column, parse_number
from judge.standings.scoreboard import Scoreboard
from judge.store import digest_of

_EXCUSED = "EX"
"""In Canvas a mark would end the excuse."""


class Upload:
    def __init__(self, roster: Roster, column: Column, path: Path) -> None:
        """Finds out whether the file can be written, and would replace nothing that is needed."""
        require_writable(path)
        if has_content(path) and not Ledger(path).has(path):
            raise refuse_replacing(path)
        self._roster = roster
        self._column = column
        self._path = path

    def write(self, board: Scoreboard, owners: Mapping[int, str]) -> tuple[FilledRoster, list[str]]:
        """Returns what was written, and warnings. A mark that is not settled is left as it was.

        `owners` leads from a row of the roster to the contestant whose mark it gets.
        """
        roster, column, system = self._roster, self._column, find_system(self._roster.system)
        totals = {row.contestant: row.total or 0 for row in board.standings if row.is_settled}
        old = [row[column.number] for row in roster.table.rows]
        marks, warnings = {}, []
        for row, name in owners.items():
            if name in totals and old[row].upper() == _EXCUSED:
                warnings.append(f"{name} is excused in the roster, and gets no mark")
            elif name in totals:
                marks[row] = totals[name]
        changes = "; ".join(
            f"{owners[row]} from {old[row]} to {new}"
            for row, new in roster.format_marks(column, marks, board.full_marks).items()
            if parse_number(old[row]) not in (None, parse_number(new))
        )
        if changes:
            warnings.append(f"marks that the roster has already are replaced: {changes}")
        if fault := system.find_upload_fault(roster.table):
            warnings.append(fault)
        if roster.system and not column.maximum:
            warnings.append(f"the roster gives no maximum for {column.title}, so no mark is scaled")
        content = roster.fill(column, marks, board.full_marks)
        if not is_stream(self._path):
            Ledger(self._path).add({self._path: digest_of(content)})
        write_file(self._path, content)
        filled = FilledRoster(
            column=column.heading,
            maximum=float(column.maximum) if column.maximum else None,
            rows_marked=len(marks),
            rows_left=len(roster.entries) - len(marks),
            feedback_hazard=system.feedback_hazard,
        )
        return filled, warnings
