"""How a token and its place appear in a message."""

SHOWN_BYTES = 40


def quoted(token: bytes) -> str:
    """A token of any size and content, as a short printable string."""
    shown = repr(token[:SHOWN_BYTES].decode(errors="replace"))
    return shown if len(token) <= SHOWN_BYTES else f"{shown}... ({len(token):,} bytes)"


def place(stream: str, line: int, token: int) -> str:
    return f"{stream} line {line}, token {token}"
