"""How tokens appear in a message or a line."""

from collections.abc import Iterable

SHOWN_BYTES = 40


def quoted(token: bytes) -> str:
    """A token of any size and content, as a short printable string."""
    shown = repr(token[:SHOWN_BYTES].decode(errors="replace"))
    return shown if len(token) <= SHOWN_BYTES else f"{shown}... ({len(token):,} bytes)"


def place(stream: str, line: int, token: int) -> str:
    return f"{stream} line {line}, token {token}"


def spelled(value: object) -> str:
    """A line of a test or a dialogue: the items of a list or tuple, with spaces between."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return " ".join(
        [spelled(item) if isinstance(item, list | tuple) else str(item) for item in value]
    )
