"""Formats tokens for a message or a line."""

from collections.abc import Iterable

SHOWN_BYTES = 40
_NESTED = (list, tuple)


def quoted(token: bytes) -> str:
    """Returns a token of any size and content as a short printable string."""
    shown = repr(token[:SHOWN_BYTES].decode(errors="replace"))
    return shown if len(token) <= SHOWN_BYTES else f"{shown}... ({len(token):,} bytes)"


def format_line(value: object) -> str:
    """Formats a line of a test or a dialogue, with spaces between the items of a list or tuple."""
    if not isinstance(value, _NESTED) and (
        isinstance(value, str) or not isinstance(value, Iterable)
    ):
        return str(value)
    return " ".join(
        [format_line(item) if isinstance(item, _NESTED) else str(item) for item in value]
    )
