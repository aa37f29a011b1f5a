"""Finds the people and the columns for marks in a roster: a learning system's, or any table."""

from judge.files.headings import (
    NumberedRows,
    find_column,
    find_heading_row,
    find_name_columns,
    list_rows_below,
)
from judge.files.table import MAX_ROWS_ABOVE, Row, Table
from judge.grade.people import Identity
from judge.grade.systems import SYSTEMS
from judge.grade.systems.rosters import (
    Column,
    GroupColumn,
    RosterEntry,
    RosterLayout,
    read_entry,
)

_MAX_TRIED_ROWS = 5


def find_layout(table: Table) -> RosterLayout:
    named = find_heading_row(table)
    for number in _list_possible_headings(table, named):
        below = list_rows_below(table, number)
        for system in sorted(SYSTEMS, key=lambda one: one.has_vague_roster):
            if layout := system.read_roster(table.rows[number], below):
                return layout._replace(system=system.name, heading_row=number)
    if named is None:
        return _read_list(table)
    layout = _read_named(table.rows[named], list_rows_below(table, named))
    return layout._replace(heading_row=named)


def _list_possible_headings(table: Table, named: int | None) -> list[int]:
    """Headings in another language are known only by filling more of their row than a title."""
    filled = [sum(map(bool, row.texts)) for row in table.rows[:MAX_ROWS_ABOVE]]
    wide = [number for number, count in enumerate(filled) if 2 * count >= max(filled)]
    others = [number for number in wide[:_MAX_TRIED_ROWS] if number != named]
    return others if named is None else [named, *others]


def _read_named(headings: Row, below: NumberedRows) -> RosterLayout:
    """Any other table will do, if a heading says where the names are."""
    names = find_name_columns(headings)
    entries = [read_entry(number, headings, row, names) for number, row in below]
    columns = [
        Column(number, text, text, is_usual=False)
        for number, text in enumerate(headings.texts)
        if number not in names
    ]
    groups = []
    if (group := find_column(headings, "group")) is not None:
        groups.append(GroupColumn({number: row[group] for number, row in below}, is_certain=True))
    return RosterLayout(entries, columns, group_columns=groups)


def _read_list(table: Table) -> RosterLayout:
    """Each line is a name, even one such as `Lee, Ann`."""
    entries = [
        RosterEntry(number, Identity(row.join(range(len(row.cells)))))
        for number, row in enumerate(table.rows)
    ]
    return RosterLayout(entries, [])
