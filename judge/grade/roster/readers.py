"""Finds the people and the columns for marks in a roster: a learning system's, or any table."""

from judge.files.headings import find_heading_row, list_rows_below
from judge.files.table import MAX_ROWS_ABOVE, Table
from judge.grade.people import Identity
from judge.grade.systems import SYSTEMS
from judge.grade.systems.rosters import Column, GroupColumn, HeadedRows, RosterEntry, RosterLayout

_MAX_TRIED_ROWS = 5


def find_layout(table: Table) -> RosterLayout:
    named = find_heading_row(table)
    for number in _list_possible_headings(table, named):
        rows = HeadedRows(table.rows[number], list_rows_below(table, number))
        for system in sorted(SYSTEMS, key=lambda one: one.has_vague_roster):
            if layout := system.read_roster(rows):
                return layout._replace(system=system.name, heading_row=number)
    if named is None:
        return _read_list(table)
    layout = _read_named(HeadedRows(table.rows[named], list_rows_below(table, named)))
    return layout._replace(heading_row=named)


def _list_possible_headings(table: Table, named: int | None) -> list[int]:
    """Headings in another language are known only by filling more of their row than a title."""
    filled = [sum(map(bool, row.texts)) for row in table.rows[:MAX_ROWS_ABOVE]]
    wide = [number for number, count in enumerate(filled) if 2 * count >= max(filled)]
    others = [number for number in wide[:_MAX_TRIED_ROWS] if number != named]
    return others if named is None else [named, *others]


def _read_named(rows: HeadedRows) -> RosterLayout:
    """Any other table will do, if a heading says where the names are."""
    names, group = rows.find_name_columns(), rows.find_column("group")
    columns = [
        Column(number, text, text, is_usual=False)
        for number, text in enumerate(rows.headings.texts)
        if number not in names
    ]
    groups = [] if group is None else [GroupColumn(rows, group)]
    return RosterLayout(rows.read_entries(names), columns, groups)


def _read_list(table: Table) -> RosterLayout:
    """Each line is a name, even one such as `Lee, Ann`."""
    entries = [
        RosterEntry(number, Identity(row.join(range(len(row.cells)))))
        for number, row in enumerate(table.rows)
    ]
    return RosterLayout(entries, [])
