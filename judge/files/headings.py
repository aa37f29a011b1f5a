"""Finds the headings of a table of people, among the titles and totals that a spreadsheet adds."""

import unicodedata

from judge.files.table import MAX_ROWS_ABOVE, Row, Table

NumberedRows = list[tuple[int, Row]]

_WHOLE_NAMES = ("name", "fullname", "student", "studentname")
_FIRST_NAMES = ("firstname", "givenname", "forename")
_LAST_NAMES = ("lastname", "familyname", "surname")
NAME_HEADINGS = (*_WHOLE_NAMES, *_FIRST_NAMES, *_LAST_NAMES)
_KNOWN = (
    *NAME_HEADINGS,
    "id",
    "identifier",
    "username",
    "password",
    "email",
    "emailaddress",
    "group",
)
_SUMMARIES = ("total", "totals", "grandtotal", "subtotal", "average", "mean", "median")


def fold_heading(text: str) -> str:
    """`User name:` and `username` are one heading."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def find_column(headings: Row, *names: str) -> int | None:
    """Returns the first column that has one of these headings."""
    wanted = set(map(fold_heading, names))
    fitting = (one for one, text in enumerate(headings.texts) if fold_heading(text) in wanted)
    return next(fitting, None)


def find_name_columns(headings: Row) -> list[int]:
    """Returns the columns that together hold a person's name, once."""
    first, last = find_column(headings, *_FIRST_NAMES), find_column(headings, *_LAST_NAMES)
    if first is not None and last is not None:
        return sorted((first, last))
    if (full := find_column(headings, "full name")) is not None:
        return [full]
    return [one for one, text in enumerate(headings.texts) if fold_heading(text) in NAME_HEADINGS]


def find_heading_row(table: Table) -> int | None:
    """Returns the row that says where the names are. A title such as `Name,Lab 1` says less."""

    def weigh(number: int) -> tuple[int, int]:
        texts = [fold_heading(text) for text in table.rows[number].texts]
        return sum(text in _KNOWN for text in texts), sum(map(bool, texts))

    top = enumerate(table.rows[:MAX_ROWS_ABOVE])
    return max((number for number, row in top if find_name_columns(row)), key=weigh, default=None)


def list_rows_below(table: Table, heading_row: int) -> NumberedRows:
    """Leaves out totals, lines with no words or numbers, and the headings if they come again."""
    headings = table.rows[heading_row].texts
    return [
        (number, row)
        for number, row in enumerate(table.rows)
        if number > heading_row and row.texts != headings and not _is_decoration(row)
    ]


def _is_decoration(row: Row) -> bool:
    """A team may be called Total, but then it has more words beside it, or stands alone."""
    if not any(text.strip("-=_`") for text in row.texts):
        return True
    words = [text for text in row.texts if any(map(str.isalpha, text))]
    return len(row.cells) > 1 and len(words) == 1 and fold_heading(words[0]) in _SUMMARIES
