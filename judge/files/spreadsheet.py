"""Writes a table as CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable

from judge.quoting import printable

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads the file in the system's code page."""


def render_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    for row in rows:
        table.writerow(_escape_formula(cell) if isinstance(cell, str) else cell for cell in row)
    return _BYTE_ORDER_MARK + text.getvalue()


def _escape_formula(name: str) -> str:
    """Keeps a name from being read as a formula, even if cells are split at semicolons or tabs."""
    return re.sub(r"(^|[;\t])(?=[\s\"]*[-=+@])", r"\1'", printable(name))
