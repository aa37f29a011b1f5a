"""Edits to the tokens of an input or an output."""

import re

TOKEN = re.compile(rb"\S+")
INTEGER = re.compile(rb"(?<!\S)-?[0-9]{1,18}(?!\S)")


def spread(pattern: re.Pattern[bytes], text: bytes) -> list[re.Match[bytes]]:
    """The first two matches, the middle one and the last."""
    found = list(pattern.finditer(text))
    places = {0, 1, len(found) // 2, len(found) - 1}
    return [found[at] for at in sorted(places) if 0 <= at < len(found)]


def replaced(token: re.Match[bytes], new: bytes) -> bytes:
    return token.string[: token.start()] + new + token.string[token.end() :]


def without_last_token(text: bytes) -> bytes:
    kept = b"".join(text.rstrip().rsplit(None, 1)[:-1])
    return kept + b"\n" * bool(kept)
