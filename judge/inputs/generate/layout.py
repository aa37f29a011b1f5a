"""Lays out in rows what a validator does not read by lines, for the solutions that do."""

from collections.abc import Sequence

from judge.inputs.structure import Field, Reading, Row, list_reads

_LOOKS_BACK = 4


def learn_row_widths(known: Sequence[Reading]) -> None:
    """Finds the integer that says how many of a field's values stand in one row, as in a table."""
    backs: dict[Field, set[int]] = {}
    for reading in known:
        recent: list[int] = []
        for read in list_reads(reading):
            field, width = read.field, len(read.values)
            if field.wraps:
                latest_first = reversed(recent[-_LOOKS_BACK:])
                own = {back for back, value in enumerate(latest_first, 1) if value == width}
                backs[field] = backs.get(field, own) & own
                field.row_width = width
            elif read.kind == "int" and not field.repeats and width <= _LOOKS_BACK:
                recent += read.values
    for field, own in backs.items():
        field.row_width_from = min(own) if own and field.row_width > 1 else 0


def find_row_width(field: Field, recent: Sequence[int]) -> int:
    if 0 < field.row_width_from <= len(recent):
        return max(1, recent[-field.row_width_from])
    return max(1, field.row_width)


def starts_row(field: Field, count: int, row: Row, recent: Sequence[int]) -> bool:
    """Follows the known inputs. Without them, each line of the validator is taken for a row."""
    if not row:
        return False
    before = row[-1].field
    if field is before and field.wraps:
        return len(row[-1].values) >= find_row_width(field, recent)
    if seen := field.starts_row_after.get(before):
        return True in seen
    if field is before:
        return count > 1 or row[-1].kind == "word"
    return field.source_line != before.source_line or field is row[0].field
